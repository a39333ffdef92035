import type { Play, SeatId, Sequence, Tally } from '../toolkit.ts';
import {
  deployed,
  finishGame,
  holderOf,
  ONLOOKER,
  objectivesOf,
  plural,
  pointOf,
  scenarioOf,
  UMPIRE,
} from '../toolkit.ts';
import { button } from './actions/inputs.ts';
import type { ExampleKit } from './kit.ts';
import { choices } from './map/choices.ts';
import { open } from './map/layout.ts';
import type { Scenario } from './map/scenario.ts';
import { addSquad } from './records/squads.ts';
import { FULL_STRENGTH, readySquads, type State } from './state.ts';

const FLAG_REACH = 3;

function turnSteps({ seats }: Play<ExampleKit>): State['agenda'] {
  return [{ kind: 'muster' }, ...seats.map((seat) => ({ kind: 'go' as const, seat })), { kind: 'end-turn' }];
}

export function setUp(play: Play<ExampleKit>, scenario: Scenario): void {
  for (const squad of scenario.squads) addSquad(play, { ...squad, at: pointOf(deployed(scenario, squad)) });
  play.state.agenda = turnSteps(play);
}

function tally(play: Play<ExampleKit>, seat: SeatId): Tally {
  const pieces = open.pieces(play.seenBy(ONLOOKER));
  const flags = objectivesOf(scenarioOf(play).table).filter((flag) => holderOf(flag, pieces, FLAG_REACH) === seat);
  const enemies = play.state.units.filter((squad) => squad.seat !== seat);
  const items = [
    { what: 'Flags held', count: flags.length, each: 3 },
    { what: 'Enemies down', count: enemies.reduce((sum, { men }) => sum + FULL_STRENGTH - men, 0) },
  ];
  return { seat, items };
}

export const sequence: Sequence<ExampleKit> = {
  opening: turnSteps,
  steps: {
    go: {
      asks({ view }, { seat }) {
        const [next] = readySquads(view, seat);
        return next ? [{ seat, kind: 'order', question: `give ${next.name} an order`, unit: next.id, open: true }] : [];
      },
    },
    // Each turn must ask something, even of an empty table.
    muster: {
      asks: ({ view, playing: [seat = UMPIRE] }) =>
        view.units.some(({ men }) => men > 0) ? [] : [{ seat, kind: 'add', question: 'add a squad', open: true }],
    },
    'end-turn': {
      run(play) {
        if (play.turn < (play.scenario?.turns ?? Infinity)) {
          for (const squad of play.state.units) squad.acted = false;
          play.nextTurn();
          play.state.agenda = turnSteps(play);
        } else {
          const tallies = play.seats.map((seat) => tally(play, seat));
          finishGame(play, tallies, `${plural(play.turn, 'turn')} played`);
        }
      },
    },
  },
  decisions: { order: choices, add: () => [button('Add a squad…', 'add', {}, { form: ['name'] })] },
};
