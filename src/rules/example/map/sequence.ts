import type { Play, SeatId, Sequence, Tally } from '../../toolkit.ts';
import { deployed, finishGame, holderOf, ONLOOKER, objectivesOf, plural, pointOf, scenarioOf } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import { addSquad, endTurn } from '../records/squads.ts';
import { FULL_STRENGTH, readySquads } from '../state.ts';
import { choices } from './choices.ts';
import { open } from './layout.ts';
import type { Scenario } from './scenario.ts';

const FLAG_REACH = 3;

function beginTurn(play: Play<ExampleKit>): void {
  play.state.agenda = [...play.seats.map((seat) => ({ kind: 'go' as const, seat })), { kind: 'end-turn' }];
}

export function setUp(play: Play<ExampleKit>, scenario: Scenario): void {
  for (const squad of scenario.squads) addSquad(play, { ...squad, at: pointOf(deployed(scenario, squad)) });
  beginTurn(play);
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
  steps: {
    go: {
      asks({ view }, { seat }) {
        const [next] = readySquads(view, seat);
        return next ? [{ seat, kind: 'order', question: `give ${next.name} an order`, unit: next.id, open: true }] : [];
      },
    },
    'end-turn': {
      run(play) {
        if (play.turn < scenarioOf(play).turns) {
          endTurn(play, play.seats);
          play.nextTurn();
          beginTurn(play);
        } else {
          const tallies = play.seats.map((seat) => tally(play, seat));
          finishGame(play, tallies, `${plural(play.turn, 'turn')} played`);
        }
      },
    },
  },
  decisions: { order: choices },
};
