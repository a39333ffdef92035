// The time that a player has had. The manual's "Reminders and deadlines" gives the same rules in words.

import type { TableOptions } from '../../engine/contract/options.ts';
import type { Member } from '../members/members.ts';
import { DAY, HOUR, MINUTE } from './durations.ts';
import { restAt, whenAwake } from './quiet-hours.ts';
import type { Outage, Stopwatch } from './records.ts';

export interface Terms {
  /** How much may be spent; Infinity for no limit. */
  allowance: number;
  /** Quiet hours stop the watch once this much is spent. */
  quietAfter: number;
  /** A moment's grace in the rules, which runs whoever is asleep. */
  brief: boolean;
  pace: TableOptions['pace'];
  member: Member | undefined;
}

export interface Times {
  pingAt: number;
  endsAt: number;
}

/** The gap before each reminder. After the last there are no more. */
const REMINDER_GAPS = { live: [5 * MINUTE, 15 * MINUTE, 45 * MINUTE], post: [DAY, 2 * DAY, 4 * DAY] };
/** Room for the longest absence and the nights around it. Without a limit, a player could stall for ever. */
const MOST_REST = 45 * DAY;
/** A deadline that slips by more than this is announced again. */
const MOST_SLIP = 15 * MINUTE;

export function newStopwatch(now: number): Stopwatch {
  return { told: false, countedTo: now, waited: 0, spent: 0, rested: 0, reminders: 0, pingedAfter: 0, promised: 0 };
}

/** The time since it was last counted does not count. */
export const skippedTo = <Watch extends Stopwatch>(watch: Watch, now: number): Watch => ({
  ...watch,
  countedTo: Math.max(watch.countedTo, now),
});

/** Runs until a moment, or until `target` is spent. */
function run<Watch extends Stopwatch>(start: Watch, terms: Terms, until: number, target = Infinity): Watch {
  const { allowance, brief, member } = terms;
  const watch = { ...start };
  const limited = allowance < Infinity;
  while (watch.countedTo < until && watch.spent < target) {
    const excusable = limited && !brief && member && watch.rested < MOST_REST;
    const { rest, lasts } = excusable ? restAt(member, watch.countedTo) : { rest: undefined, lasts: Infinity };
    const untilQuietCounts = watch.told ? terms.quietAfter - watch.spent : 0;
    const resting = rest === 'away' || (rest === 'quiet' && untilQuietCounts <= 0);
    const room = resting
      ? MOST_REST - watch.rested
      : Math.min(target - watch.spent, rest ? untilQuietCounts : Infinity);
    const step = Math.min(lasts, room, until - watch.countedTo);
    watch.countedTo += step;
    watch.waited += step;
    if (resting) watch.rested += step;
    else if (limited && (watch.told || brief)) watch.spent += step;
  }
  return watch;
}

export function countedTo<Watch extends Stopwatch>(
  start: Watch,
  now: number,
  terms: Terms,
  outages: readonly Outage[],
): Watch {
  let watch = start;
  for (const { from, to } of outages)
    if (to > watch.countedTo && from < now) watch = skippedTo(run(watch, terms, from), Math.min(to, now));
  return run(watch, terms, now);
}

// What follows looks ahead from a watch that has been counted up to now.

const whenSpent = (watch: Stopwatch, terms: Terms, amount: number): number =>
  amount < Infinity ? run(watch, terms, Infinity, Math.ceil(amount)).countedTo : Infinity;

function awakeFrom({ countedTo, rested }: Stopwatch, { allowance, member }: Terms, time: number): number {
  if (!member || time === Infinity) return time;
  const restEnds = allowance < Infinity ? countedTo + MOST_REST - rested : Infinity;
  return Math.max(time, Math.min(whenAwake(member, time), restEnds));
}

export const deadlineOf = (watch: Stopwatch, terms: Terms): number =>
  awakeFrom(watch, terms, Math.max(whenSpent(watch, terms, terms.allowance), watch.promised));

/** The least time that a warning leaves. */
const noticeIn = ({ allowance }: Terms): number => Math.min(HOUR, allowance / 2);

export function timesOf(watch: Stopwatch, terms: Terms): Times {
  const { countedTo: now, reminders, promised } = watch;
  const { allowance, member } = terms;
  const firstPing = member && !watch.told ? awakeFrom(watch, terms, now) : Infinity;
  if (terms.brief) return { pingAt: firstPing, endsAt: whenSpent(watch, terms, allowance) };
  if (!watch.told) return { pingAt: firstPing, endsAt: Infinity };
  const deadline = deadlineOf(watch, terms);
  if (!member || member.reminders === 'off') return { pingAt: Infinity, endsAt: deadline };

  const afterGap = (gap = Infinity): number => now + Math.max(0, watch.pingedAfter + gap - watch.waited);
  const slipped = promised > 0 && deadline < Infinity && deadline - promised > MOST_SLIP;
  const ping = Math.min(
    afterGap(REMINDER_GAPS[terms.pace][reminders]),
    reminders === 0 ? whenSpent(watch, terms, allowance / 2) : Infinity,
    slipped ? Math.max(promised, afterGap(noticeIn(terms))) : Infinity,
  );
  const unwarned = slipped || reminders === 0;
  return { pingAt: awakeFrom(watch, terms, ping), endsAt: unwarned ? Infinity : deadline };
}

/** Its player is told that they are waited on, for the first time or after a pause. */
export function told<Watch extends Stopwatch>(watch: Watch, terms: Terms): Watch {
  const overtaken = watch.promised > 0 && watch.countedTo - watch.promised > MOST_SLIP;
  const promised = overtaken ? watch.countedTo + noticeIn(terms) : watch.promised;
  // Once there is a time to keep to, pausing again and again must not put off the reminder that corrects it.
  return { ...watch, told: true, pingedAfter: promised > 0 ? watch.pingedAfter : watch.waited, promised };
}

/** A reminder announces the deadline, and puts it back if that would leave too little time. */
export function reminded<Watch extends Stopwatch>(watch: Watch, terms: Terms): Watch {
  const next = { ...watch, reminders: watch.reminders + 1, pingedAfter: watch.waited };
  if (terms.allowance === Infinity) return next;
  const missedWhileAway = watch.promised > 0 && (terms.member?.awayUntil ?? 0) > watch.promised;
  const notice = missedWhileAway && watch.rested < MOST_REST ? Math.min(DAY, terms.allowance) : noticeIn(terms);
  const promised = Math.max(watch.promised, whenSpent(watch, terms, watch.spent + notice));
  return { ...next, promised: deadlineOf({ ...watch, promised }, terms) };
}
