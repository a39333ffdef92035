import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import type { Member } from '../members/members.ts';
import { MINUTE } from './durations.ts';

/** Every time zone's hours begin on a quarter of an hour. */
const QUARTER = 15 * MINUTE;

const clocks = new Map<string, Intl.DateTimeFormat>();

function clockIn(zone: string): Intl.DateTimeFormat {
  const clock =
    clocks.get(zone) ?? new Intl.DateTimeFormat('en', { timeZone: zone, hour: 'numeric', hourCycle: 'h23' });
  clocks.set(zone, clock);
  return clock;
}

export function checkedZone(typed: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: typed.replaceAll(' ', '_') }).resolvedOptions().timeZone;
  } catch {
    return refuse(
      `${quoted(typed)} is not a time zone. Type your nearest city and pick from the list, such as Europe/London.`,
    );
  }
}

function isQuiet({ from, to, zone }: NonNullable<Member['quiet']>, time: number): boolean {
  const hour = Number(clockIn(zone).format(time));
  return from <= to ? hour >= from && hour < to : hour >= from || hour < to;
}

/** The first moment from `time` at which the user is neither away nor in their quiet hours. */
export function whenAwake({ quiet, awayUntil }: Member, time: number): number {
  let awake = Math.max(time, awayUntil);
  while (quiet && isQuiet(quiet, awake)) awake += QUARTER - (awake % QUARTER);
  return awake;
}

/** Why the user cannot be expected to play at `time`, if there is a reason, and how long that is sure to hold. */
export function restAt({ quiet, awayUntil }: Member, time: number): { rest?: 'away' | 'quiet'; lasts: number } {
  if (time < awayUntil) return { rest: 'away', lasts: awayUntil - time };
  if (!quiet) return { lasts: Infinity };
  return { rest: isQuiet(quiet, time) ? 'quiet' : undefined, lasts: QUARTER - (time % QUARTER) };
}
