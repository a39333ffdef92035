import { actingSeat, ONLOOKER, type Question, refuse, speaksFor } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { aircraftDue, decisionFor, holdingText } from '../map/decisions.ts';
import { passQuestion } from '../own-table/passing.ts';
import { questionsNow, refuseNow } from '../own-table/timing.ts';
import { sortieOf } from '../records/sorties.ts';
import type { Decision } from '../state.ts';
import { move } from './inputs.ts';

const DEEDS: Readonly<Record<string, string>> = {
  smoke: 'asks for no smoke',
  'call-fire': 'calls no fire',
  fire: 'has no more ground fire to enter',
};

function declinable(table: CdtobTable, typed: string | undefined): Question {
  const named = typed === undefined ? undefined : actingSeat(table, typed);
  const isTheirs = ({ seat, owedTo }: Question): boolean =>
    !owedTo && speaksFor(table.viewer, seat) && seat === (named ?? seat);
  return questionsNow(table).find(isTheirs) ?? refuseNow(table);
}

export const passAction = move('pass', {
  description: 'End your step: hold, or send aircraft home',
  gather(input, table): Decision | Question {
    if (!table.scenario) return declinable(table, input.seat);
    const decision = decisionFor(table, 'spot', 'smoke', 'move', 'fighters', 'attack', 'fire');
    const seat = actingSeat(table, input.seat ?? decision.seat);
    return seat === decision.seat ? decision : refuse(`It is ${decision.seat}’s go, not ${seat}’s.`);
  },
  apply(step, play) {
    const deed = DEEDS[step.kind] ?? (play.scenario ? 'sends the aircraft home' : 'places no more aircraft');
    const headline = step.kind === 'move' ? holdingText(play.state, step.seat) : `${step.seat} ${deed}`;
    play.tell('everyone', { headline }, 'routine');
    if ('question' in step) return passQuestion(play, step);
    for (const { id } of aircraftDue(play.seenBy(ONLOOKER), step)) sortieOf(play.state, id, 'home').mission = 'home';
    play.state.agenda.shift();
  },
});
