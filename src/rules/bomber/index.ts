import { defineRuleSet } from '../../engine/rule-set.ts';
import { listed } from '../../report/text.ts';
import { aim, bomb, fall, holdBombs, score } from './actions/bombing.ts';
import { fire, flak, spot } from './actions/combat.ts';
import { addJu88, addLancaster, chit, crew, NEXT_CHIT, test } from './actions/crews.ts';
import { dodge } from './actions/dodge.ts';
import { deploy, leave, logMove } from './actions/moving.ts';
import { change, land, stall } from './actions/piloting.ts';
import { card, lookChoices, lookPrompt } from './actions/umpire.ts';
import { ability, isFlying } from './aircraft.ts';
import { dealOwed, playCard } from './cards.ts';
import { corrections } from './corrections.ts';
import { readEffects } from './effects.ts';
import { TYPES } from './flying.ts';
import { hasLog } from './lookup.ts';
import { OPTIONS } from './options.ts';
import { bot, raidChoices } from './raid/choices.ts';
import { measure, places } from './raid/destinations.ts';
import { fly, flyQueued } from './raid/orders.ts';
import { schema, seats } from './raid/scenario.ts';
import { advance, setUp } from './raid/sequence.ts';
import { standing } from './raid/standing.ts';
import { autopilot, pursue, standBy, standingOrders } from './raid/standing-orders.ts';
import { raidPrompts } from './raid/waiting.ts';
import { describe, log, secrets, status } from './roster.ts';
import { endRound } from './rounds.ts';
import { mapScene } from './scenes/map.ts';
import { type BomberKit, newState, view } from './state.ts';
import { veterans } from './veterans.ts';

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
  prompts: (table) => (table.view.looking ? lookPrompt(table) : table.scenario ? raidPrompts(table) : []),
  choices: (table, prompt) => (prompt.kind === 'card' ? lookChoices(table) : raidChoices(table, prompt)),
  decisions: ['fly', 'deploy', 'dodge', 'bomb'],
  describe,
  status,
  secrets,
  turns: 'table',
  endTurn(play) {
    const { units } = play.state;
    const unlogged = units.filter((unit) => isFlying(unit) && !unit.track.go.moved).map(({ name }) => name);
    if (unlogged.length > 0) {
      const names = unlogged.length > 6 ? `${unlogged.length} aircraft` : listed(unlogged);
      play.tell('everyone', { headline: `No move was logged for ${names}, so no fuel was taken off` }, 'routine');
    }
    endRound(play);
    if (units.some(isFlying)) play.tell('everyone', { headline: 'The chits go back in the cup', choices: [NEXT_CHIT] });
  },
  corrections,
  roster: {
    kinds: [
      { kind: 'lancaster', action: 'add lancaster' },
      { kind: 'ju88', action: 'add ju88' },
    ],
    rows: ({ view: { units } }) =>
      units.map((unit) => {
        const { name, seat, kind, track } = unit;
        const flight = isFlying(unit) && {
          speed: Math.max(track.speed, TYPES[kind].stallingSpeed),
          height: track.height,
        };
        const secret = hasLog(unit) && {
          fuel: unit.log.fuel || undefined,
          'top-speed': unit.log.topSpeed,
          ceiling: unit.log.ceiling,
          crew: TYPES[kind].roles.map((role) => ability(unit, role)).join(' '),
        };
        return { kind, input: { name, seat, ...flight, ...secret } };
      }),
  },
  decks: {
    roles: ['damage', 'gremlin'],
    checkEffect: (role, effect) => void readEffects(role, effect),
    onCard(play, role, dealt, { id }) {
      playCard(play, { deck: role === 'gremlin' ? role : 'damage', count: 0, to: id }, dealt);
      dealOwed(play);
    },
  },
  map: { schema, seats, setUp, advance, scene: mapScene, bot, standing, measure, places },
  veterans,
});
