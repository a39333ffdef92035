import type { SeatId } from '../../engine/facts.ts';
import { SECRET_ORDERS } from '../../engine/orders/prompts.ts';
import type { Section } from '../../report/report.ts';
import { dateAndTime, listed } from '../../report/text.ts';
import type { Members } from '../members/members.ts';
import type { OpenGame } from '../storage/records.ts';
import { dutyFor } from './duty.ts';
import type { Wait } from './records.ts';
import { deadlineOf } from './stopwatch.ts';
import { isMove, isPaused, termsOf } from './waits.ts';

/** When each seat's secret orders are due, allowing for its absence and quiet hours. The waits are counted up to now. */
export async function ordersDue(
  open: OpenGame,
  waits: readonly Wait[],
  members: Members,
): Promise<Map<SeatId, number>> {
  const { head, game } = open;
  const due = new Map<SeatId, number>();
  for (const wait of waits.filter(isMove)) {
    if (isPaused(game, wait) || game.waiting.find(({ id }) => id === wait.prompt)?.kind !== SECRET_ORDERS) continue;
    const [first] = await dutyFor({ ...head, game }, wait, members);
    // A player who is resting is told as they wake, which is when their time would start anyway.
    const time = deadlineOf({ ...wait, told: true }, termsOf(open, wait, first?.member));
    if (time < Infinity) due.set(wait.seat, time);
  }
  return due;
}

export function dueSections(due: ReadonlyMap<SeatId, number>): Section[] {
  const lines = [...new Set(due.values())].map((time) => {
    const seats = [...due.keys()].filter((seat) => due.get(seat) === time);
    return `${listed(seats)}: ${dateAndTime(time)}`;
  });
  return lines.length > 0 ? [{ title: 'Orders are due', lines }] : [];
}
