// The time of day in the game's own world, which heads its reports.
import { refuse } from '../../report/refusal.ts';
import { code, optionName, plural, quoted } from '../../report/text.ts';
import type { Game } from '../game.ts';
import type { GameClock } from './desk.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MINUTES = { week: 7 * 24 * 60, day: 24 * 60, hour: 60, minute: 1 };
const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MINUTE = 60_000;
const LONGEST_TURN = 366 * MINUTES.day;

const TIME = /(?:^|\s)(?:at )?(\d{1,2})(?:[:.](\d\d) ?([ap]m)?| ?([ap]m))$/;
const DATE = /^(?:(\d{1,2})(?:st|nd|rd|th)? ([a-z]{3,})|([a-z]{3,}) (\d{1,2})(?:st|nd|rd|th)?)(?: (\d{3,4}))?$/;
const LENGTH = /^(\d+(?:\.\d+)?|[a-z]+ )\s*([a-z]+?)s?(?: (?:a|per) turn)?$/;

function refuseTime(typed: string): never {
  const examples = ['24 May, 06:00', '24 May 1941, 06:00', '06:00'].map(code).join(' or ');
  refuse(`${quoted(typed)} is not a time that the clock can read. Write it as ${examples}.`);
}

export function readTime(typed: string): Pick<GameClock, 'time' | 'shows'> {
  const words = typed.toLowerCase().replace(/[,\s]+/g, ' ');
  const [, hours = '0', minutes = '0', half1, half2] = TIME.exec(words) ?? [];
  const half = half1 ?? half2;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) refuseTime(typed);
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const ofDay = (hour * 60 + Number(minutes)) * MINUTE;
  const date = words.replace(TIME, '').trim();
  if (!date && TIME.test(words)) return { time: ofDay, shows: 'day' };
  const [, day1, month1, month2, day2, year] = DATE.exec(date) ?? refuseTime(typed);
  const month = MONTHS.findIndex((name) => name.toLowerCase().startsWith(String(month1 ?? month2)));
  const day = Number(day1 ?? day2);
  // With no year given, February has 29 days only for a clock that starts on the 29th.
  const midnight = Date.UTC(Number(year ?? (month === 1 && day === 29 ? 2000 : 2001)), month, day);
  // With no other time, 0600 could be either.
  if (month < 0 || new Date(midnight).getUTCDate() !== day || year?.startsWith('0')) refuseTime(typed);
  return { time: midnight + ofDay, shows: year ? 'year' : 'date' };
}

/** In minutes. */
export function readLength(typed: string): number {
  const [, count = '', unit = '?'] = LENGTH.exec(typed.toLowerCase()) ?? [];
  const each = Object.entries(MINUTES).find(([name]) => name.startsWith(unit === 'hr' ? 'hour' : unit))?.[1] ?? 0;
  const minutes = each * (Number(count) || NUMBERS.indexOf(count.trim().replace(/^an?$/, 'one')) + 1);
  if (Number.isInteger(minutes) && minutes >= 1 && minutes <= LONGEST_TURN) return minutes;
  return refuse(
    `${optionName('turn')} must be from a minute to a year, such as ${code('4 hours')} or ${code('1 day')}, not ${quoted(typed)}.`,
  );
}

export function lengthText(minutes: number): string {
  const [name, each] = Object.entries(MINUTES).find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  return plural(minutes / each, name);
}

/** Such as `24 May, 06:00`, if the game has a clock. */
export function gameTime({ desk, board }: Game, turn = board.turn): string | undefined {
  if (!desk?.clock) return undefined;
  const { time, minutesATurn, shows } = desk.clock;
  const now = new Date(time + (turn - desk.clock.turn) * minutesATurn * MINUTE);
  const date =
    shows === 'day'
      ? `Day ${Math.floor(now.getTime() / (MINUTES.day * MINUTE)) + 1}`
      : `${now.getUTCDate()} ${MONTHS[now.getUTCMonth()]}${shows === 'year' ? ` ${now.getUTCFullYear()}` : ''}`;
  const ofDay = [now.getUTCHours(), now.getUTCMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
  return ofDay === '00:00' && minutesATurn % MINUTES.day === 0 ? date : `${date}, ${ofDay}`;
}

export const dated = (game: Game, headline: string): string => [gameTime(game) ?? [], headline].flat().join(' · ');
