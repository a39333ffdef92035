import { defineRuleSet } from '../toolkit.ts';
import { aim, bomb, fall, holdBombs, score } from './actions/bombing.ts';
import { coast } from './actions/coast.ts';
import { addJu88, addLancaster, chit, crew, test } from './actions/crews.ts';
import { deploy, leave } from './actions/deploying.ts';
import { dodge } from './actions/dodge.ts';
import { flak, noFlak } from './actions/flak.ts';
import { fire, openFire } from './actions/gunnery.ts';
import { logMove } from './actions/moving.ts';
import { change, land, stall } from './actions/piloting.ts';
import { noFighter, spot } from './actions/spotting.ts';
import { card } from './actions/umpire.ts';
import type { BomberKit } from './kit.ts';
import { botOrder, standing } from './map/autopilot.ts';
import { drop } from './map/bomb-preview.ts';
import { measure, places, strays } from './map/destinations.ts';
import { scramble } from './map/entry-preview.ts';
import { fly, flyQueued } from './map/orders.ts';
import { scenarioSchema, seats } from './map/scenario.ts';
import { mapScene } from './map/scenes/map.ts';
import { setUp } from './map/set-up.ts';
import { autopilot, pursue, standBy, standingOrders } from './map/standing-orders.ts';
import { OPTIONS } from './options.ts';
import { dealOwed, playCard } from './records/cards.ts';
import { log } from './records/describe.ts';
import { readEffects } from './records/effects.ts';
import { records } from './records/index.ts';
import { sequence } from './sequence.ts';
import { shapes } from './shapes.ts';
import { newState, view } from './state.ts';

export const bomber = defineRuleSet<BomberKit>({
  name: 'bomber',
  title: 'Bomber',
  description: 'Bomber: Lancasters, flak and night fighters, by General Whiskers',
  turnName: 'round',
  options: OPTIONS,
  actions: [
    ...[fly, autopilot, pursue, standingOrders, log, flyQueued, standBy, holdBombs, drop, scramble],
    ...[addLancaster, addJu88, crew, test, chit, change, stall, logMove, land, deploy, leave],
    ...[flak, noFlak, spot, noFighter, dodge, fire, openFire, aim, bomb, fall, score, coast, card],
  ],
  newState,
  shapes,
  view,
  records,
  decks: {
    roles: ['damage', 'gremlin'],
    checkEffect: (role, effect) => void readEffects(role, effect),
    onCard(play, role, dealt, { id }) {
      playCard(play, { deck: role === 'gremlin' ? role : 'damage', count: 0, to: id }, dealt);
      dealOwed(play);
    },
  },
  sequence,
  map: { schema: scenarioSchema, seats, setUp, scene: mapScene, measure, places, strays, bot: botOrder, standing },
});
