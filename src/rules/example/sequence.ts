import { deployed, finishGame, type Play, plural, pointOf, type Sequence, UMPIRE } from '../toolkit.ts';
import { button } from './actions/inputs.ts';
import type { ExampleKit } from './kit.ts';
import { choices } from './map/choices.ts';
import type { Scenario } from './map/scenario.ts';
import { tally } from './map/scoring.ts';
import { addSquad } from './records/squads.ts';
import { readySquads, type State } from './state.ts';

function turnSteps({ seats }: Play<ExampleKit>): State['agenda'] {
  return [{ kind: 'muster' }, ...seats.map((seat) => ({ kind: 'go' as const, seat })), { kind: 'end-turn' }];
}

export function setUp(play: Play<ExampleKit>, scenario: Scenario): void {
  for (const squad of scenario.squads) addSquad(play, { ...squad, at: pointOf(deployed(scenario, squad)) });
  play.state.agenda = turnSteps(play);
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
