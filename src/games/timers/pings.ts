import { seededRandom } from '../../dice/random.ts';
import { type SeatId, UMPIRE } from '../../engine/facts.ts';
import { type Game, isUmpire, seatOf, type UserId } from '../../engine/game.ts';
import { hasAutomaticMove } from '../../engine/orders/automatic.ts';
import type { Change } from '../../engine/session.ts';
import type { Member } from '../members/members.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { whenAwake } from './quiet-hours.ts';
import type { Wait } from './records.ts';
import { told } from './stopwatch.ts';
import type { Attendance } from './waits.ts';
import { countedWaits, isMove, isPaused, memberOf, nextWaits, termsOf, userOf } from './waits.ts';

export interface Occasion {
  nonce: string;
  at: number;
  /** Who gave the order just now. A bot, a standing order or a deadline has no buttons to follow it, and nobody watching. */
  user: UserId | undefined;
  /** The channel's newest message when they gave it. */
  below?: string;
  attendance: Attendance;
}

interface Pings {
  waits: Wait[];
  ping: SeatId[];
  nudges: OwedMessage[];
  /** The request that the change made. */
  request: string | undefined;
  /** No bot or standing order moves next, so the game is really waiting. */
  settled: boolean;
}

/** The DM that goes with a ping, for a user who has asked for one. DMs go to seats and the umpire. */
export function nudge(game: Game, wait: Wait, member: Member | undefined, stem: string): OwedMessage[] {
  const to = isMove(wait) ? wait.seat : isUmpire(game, wait.user) ? UMPIRE : seatOf(game, wait.user)?.name;
  if (member?.reminders !== 'dm' || to === undefined) return [];
  const report = isMove(wait)
    ? {
        headline: 'Your move',
        reasons: game.waiting
          .filter(({ seat }) => seat === to)
          .map(({ question }) => `The game waits for you to ${question}.`),
      }
    : {
        headline: 'Your answer is wanted',
        reasons: game.requests.filter(({ id }) => id === wait.request).map(({ summary }) => summary),
      };
  const id = `${stem}.${isMove(wait) ? 'n' : 'v'}${game.seats.findIndex(({ name }) => name === to)}`;
  return [{ id, to, facts: [{ report }], asked: true }];
}

/**
 * Each player is pinged once as the game turns to them or a request is put to them, unless they have just moved or are
 * resting. `message` is the one that tells the channel of the change, if there is one.
 */
export async function pingsFor(
  open: OpenGame,
  { game, by }: Change,
  message: string | undefined,
  { at, user, attendance }: Occasion,
): Promise<Pings> {
  const { head } = open;
  const after = { ...open, game };
  const waits = nextWaits(await countedWaits(open, at, attendance), head.game, after, at, by);
  const settled = !hasAutomaticMove(after, seededRandom(0));
  const request = game.serial.requests > head.game.serial.requests ? String(game.serial.requests) : undefined;
  const pings: Pings = { waits, ping: [], nudges: [], request, settled };
  if (message === undefined) return pings;
  for (const [index, wait] of waits.entries()) {
    const shown = isMove(wait) ? settled && !isPaused(game, wait) : wait.request === request;
    if (wait.told || !shown) continue;
    const knows =
      isMove(wait) &&
      (userOf(game, wait) === user || waits.some((other) => isMove(other) && other.seat === wait.seat && other.told));
    const member = knows ? undefined : await memberOf({ ...head, game }, wait, attendance.members);
    if (member && whenAwake(member, at) > at) continue;
    if (member && isMove(wait)) pings.ping.push(wait.seat);
    pings.nudges.push(...nudge(game, wait, member, message));
    waits[index] = told(isMove(wait) ? wait : { ...wait, message }, termsOf(after, wait, member));
  }
  return pings;
}
