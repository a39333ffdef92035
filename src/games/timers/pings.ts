import { seededRandom } from '../../dice/random.ts';
import { type SeatId, UMPIRE } from '../../engine/facts.ts';
import { type Game, holdersOf, isUmpire, seatOf, type UserId } from '../../engine/game.ts';
import { hasAutomaticMove } from '../../engine/orders/automatic.ts';
import type { Change } from '../../engine/session.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { dutyFor, type OnDuty, toPing, withCalled } from './duty.ts';
import { whenAwake } from './quiet-hours.ts';
import type { Wait } from './records.ts';
import { told } from './stopwatch.ts';
import type { Attendance } from './waits.ts';
import { countedWaits, isMove, isPaused, nextWaits, termsOf } from './waits.ts';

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
export function nudge(game: Game, wait: Wait, pinged: readonly OnDuty[], stem: string): OwedMessage[] {
  const to = isMove(wait) ? wait.seat : isUmpire(game, wait.user) ? UMPIRE : seatOf(game, wait.user)?.name;
  const only = pinged.filter(({ member }) => member.reminders === 'dm').map(({ user }) => user);
  if (only.length === 0 || to === undefined) return [];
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
  const message = { id, to, facts: [{ report }], asked: true };
  const holders = holdersOf(game, to);
  return holders.length > 1
    ? only.map((user) => ({ ...message, id: `${id}.${holders.indexOf(user)}`, only: [user] }))
    : [message];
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
    const duty = toPing(await dutyFor({ ...head, game }, wait, attendance.members), wait);
    const mover = duty.filter((one) => isMove(wait) && one.user === user);
    const toldAlready = waits.filter(isMove).filter((other) => isMove(wait) && other.seat === wait.seat && other.told);
    const fresh = duty.filter((one) => !toldAlready.some(({ called = [one.user] }) => called.includes(one.user)));
    const pinged = mover.length > 0 ? [] : fresh;
    const member = pinged[0]?.member;
    if (member && whenAwake(member, at) > at) continue;
    if (member && isMove(wait) && !pings.ping.includes(wait.seat)) pings.ping.push(wait.seat);
    pings.nudges.push(...nudge(game, wait, pinged, message));
    const called = (mover.length > 0 ? mover : duty).map((one) => one.user);
    waits[index] = told(
      isMove(wait) ? withCalled(game, wait, called) : { ...wait, message },
      termsOf(after, wait, member),
    );
  }
  return pings;
}
