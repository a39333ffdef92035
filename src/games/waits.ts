import type { SeatId } from '../engine/facts.ts';
import type { Game } from '../engine/game.ts';
import type { TableOptions } from '../engine/options.ts';
import type { Member } from './members.ts';
import { holderOf } from './outbox.ts';
import { DAY, HOUR, MINUTE, whenAwake } from './rest.ts';
import type { Outage } from './uptime.ts';

/** How long the game has waited on one prompt, and what has been said about it. */
export interface Wait {
  prompt: string;
  seat: SeatId;
  since: number;
  /** Its player has been told. The clock runs from then. */
  told: boolean;
  reminders: number;
  remindedAt: number;
}

/** The gap before each reminder. After the last there are no more. */
const REMINDER_GAPS = { live: [5 * MINUTE, 15 * MINUTE, 45 * MINUTE], post: [DAY, 2 * DAY, 4 * DAY] };

export function freshWait(prompt: string, seat: SeatId, now: number, told: boolean): Wait {
  return { prompt, seat, since: now, told, reminders: 0, remindedAt: now };
}

/** The waits after a change. A new player, or a new pace or deadline, starts the clock again. */
export function nextWaits(waits: readonly Wait[], before: Game, game: Game, now: number, overdue?: Wait): Wait[] {
  if (game.status !== 'playing') return [];
  const retimed = game.options.deadline !== before.options.deadline || game.options.pace !== before.options.pace;
  return game.waiting.map(({ id, seat }) => {
    const old = waits.find(
      (wait) => wait.prompt === id && wait.seat === seat && holderOf(before, seat) === holderOf(game, seat),
    );
    // One deadline covers the seat's whole go, not each small decision in it.
    if (!old && overdue?.seat === seat && game.board.turn === before.board.turn) return { ...overdue, prompt: id };
    return old && !retimed ? old : freshWait(id, seat, now, old?.told ?? false);
  });
}

/** When to ping: first to say that it is their move, and then to remind. */
export function pingTime(wait: Wait, { pace, deadline }: TableOptions, member: Member, now: number): number {
  if (!wait.told) return whenAwake(member, now);
  const gap = REMINDER_GAPS[pace][wait.reminders];
  if (gap === undefined || member.reminders === 'off') return Infinity;
  // A short deadline still gets a warning.
  const warning = deadline > 0 && wait.reminders === 0 ? (deadline * HOUR) / 2 : Infinity;
  return whenAwake(member, Math.max(now, wait.remindedAt + Math.min(gap, warning)));
}

/** When the default is played. It is put back for the player's rest and absence, and for the bot's own. */
export function deadlineTime(
  wait: Wait,
  { deadline }: TableOptions,
  member: Member | undefined,
  outage: Outage,
): number {
  if (deadline === 0 || !wait.told) return Infinity;
  const allowed = deadline * HOUR;
  let due = wait.since + allowed;
  if (outage.ended > wait.since) due = Math.max(due, outage.ended + Math.min(outage.length, allowed));
  if (!member) return due;
  if (member.awayUntil > wait.since) due = Math.max(due, member.awayUntil + Math.min(DAY, allowed));
  const awake = whenAwake(member, due);
  return awake === due ? due : awake + Math.min(HOUR, allowed);
}
