import { roleName } from '../../engine/facts.ts';
import type { Request } from '../../engine/game.ts';
import { awaited, voteButtons } from '../../engine/people/requests.ts';
import { moment } from '../../report/text.ts';
import type { OwedMessage } from '../storage/records.ts';
import type { MoveWait } from './records.ts';

/** `waits` holds one for each seat. `again` is false for a first ping that was held back. */
export function moveReminder(id: string, waits: readonly MoveWait[], again: boolean): OwedMessage {
  const reasons = waits.map(({ seat, since, promised, countedTo }) => {
    const deadline = again && promised > countedTo ? ` The default is played ${moment(promised)}.` : '';
    return `It turned to ${roleName(seat)} ${moment(since)}.${deadline}`;
  });
  const headline = again ? 'Reminder: the game is waiting' : 'The game is waiting';
  const ping = waits.map(({ seat }) => seat);
  return { id, to: null, facts: [{ report: { headline, reasons } }], ping, closing: 'waiting', go: {} };
}

/** `silenceAt` is the soonest that any of those pinged will be taken to agree; Infinity for never. */
export function voteReminder(id: string, request: Request, silenceAt: number, again: boolean): OwedMessage {
  const report = {
    headline: again ? `Reminder: ${request.summary}` : request.summary,
    reasons:
      silenceAt < Infinity ? [`A player who neither answers nor plays is taken to agree ${moment(silenceAt)}.`] : [],
    next: `It needs ${awaited(request)} to agree.`,
    choices: voteButtons(request),
  };
  return { id, to: null, facts: [{ report }], request: request.id };
}
