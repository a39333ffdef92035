import { defineRuleSet } from '../../engine/contract/rule-set.ts';
import { aim, bomb, fall, holdBombs, score } from './actions/bombing.ts';
import { fire, flak, spot } from './actions/combat.ts';
import { addJu88, addLancaster, chit, crew, test } from './actions/crews.ts';
import { dodge } from './actions/dodge.ts';
import { deploy, leave, logMove } from './actions/moving.ts';
import { change, land, stall } from './actions/piloting.ts';
import { card } from './actions/umpire.ts';
import { dealOwed, playCard } from './cards.ts';
import { readEffects } from './effects.ts';
import { OPTIONS } from './options.ts';
import { measure, places } from './raid/destinations.ts';
import { fly, flyQueued } from './raid/orders.ts';
import { schema, seats } from './raid/scenario.ts';
import { sequence } from './raid/sequence.ts';
import { setUp } from './raid/set-up.ts';
import { botOrder, standing } from './raid/standing.ts';
import { autopilot, pursue, standBy, standingOrders } from './raid/standing-orders.ts';
import { records } from './records/index.ts';
import { log } from './roster.ts';
import { mapScene } from './scenes/map.ts';
import { type BomberKit, newState, view } from './state.ts';

export const bomber = defineRuleSet<BomberKit>({
  name: 'bomber',
  title: 'Bomber',
  description: 'Bomber: Lancasters, flak and night fighters, by General Whiskers',
  options: OPTIONS,
  actions: [
    ...[fly, autopilot, pursue, standingOrders, log, flyQueued, standBy, holdBombs],
    ...[addLancaster, addJu88, crew, test, chit, change, stall, logMove, land, deploy, leave],
    ...[flak, spot, dodge, fire, aim, bomb, fall, score, card],
  ],
  newState,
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
  map: { schema, seats, setUp, scene: mapScene, measure, places, bot: botOrder, standing },
});
