import { HOUR } from '../timers/durations.ts';
import type { MoveWait, Pulse, Wait } from '../timers/records.ts';

type OldWait = Pick<MoveWait, 'prompt' | 'seat' | 'since' | 'told' | 'reminders'> & { remindedAt: number };

/** Time is counted from when the wait began. An open request gets its waits as soon as the timers look at it. */
export function waitsFromFormat1(waits: readonly Wait[], deadline: number): Wait[] {
  return (waits as unknown as OldWait[]).map(({ remindedAt, ...old }) => ({
    ...old,
    countedTo: old.since,
    waited: 0,
    spent: 0,
    rested: 0,
    pingedAfter: remindedAt - old.since,
    promised: old.reminders > 0 && deadline > 0 ? old.since + deadline * HOUR : 0,
  }));
}

/** Format 1 kept only the last outage, so no time before its end is known to count. */
export const pulseFromFormat1 = ({ at, outage }: { at: number; outage: { ended: number } }): Pulse => ({
  at,
  outages: [{ from: 0, to: outage.ended }],
});
