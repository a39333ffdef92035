import { seededRandom } from '../dice/random.ts';
import { hasAutomaticMove } from '../engine/automatic.ts';
import type { SeatId } from '../engine/facts.ts';
import type { Game } from '../engine/game.ts';
import type { Occasion } from './commit.ts';
import type { Member } from './members.ts';
import { minderOf } from './outbox.ts';
import type { Letter, OpenGame } from './records.ts';
import { whenAwake } from './rest.ts';
import { nextWaits, type Wait } from './waits.ts';

interface Pings {
  waits: Wait[];
  ping: SeatId[];
  nudges: Letter[];
  /** No bot or standing order moves next, so the game is really waiting. */
  settled: boolean;
}

/** The DM that goes with a ping, for a user who has asked for one. */
export function nudge(game: Game, seat: SeatId, { reminders }: Member, stem: string): Letter[] {
  if (reminders !== 'dm') return [];
  const reasons = game.waiting
    .filter((prompt) => prompt.seat === seat)
    .map(({ question }) => `The game waits for you to ${question}.`);
  const id = `${stem}.n${game.seats.findIndex(({ name }) => name === seat)}`;
  return [{ id, to: seat, facts: [{ report: { headline: 'Your move', reasons } }], asked: true }];
}

/** Each player is pinged once as the game turns to them, unless they have just moved or are resting. */
export async function pingsFor(
  open: OpenGame,
  game: Game,
  announced: boolean,
  { at, nonce, user, members, overdue }: Occasion,
): Promise<Pings> {
  const { head } = open;
  let waits = nextWaits(head.waits, head.game, game, at, overdue);
  const settled = !hasAutomaticMove({ ...open, game }, seededRandom(0));
  const pings: Pings = { waits, ping: [], nudges: [], settled };
  if (!settled || !announced) return pings;
  for (const seat of new Set(waits.filter(({ told }) => !told).map((wait) => wait.seat))) {
    const holder = minderOf(game, seat);
    if (holder !== null && holder !== user && !waits.some((wait) => wait.seat === seat && wait.told)) {
      const member = await members.read(head.guild, holder);
      if (whenAwake(member, at) > at) continue;
      pings.ping.push(seat);
      pings.nudges.push(...nudge(game, seat, member, nonce));
    }
    waits = waits.map((wait) =>
      wait.seat === seat && !wait.told ? { ...wait, told: true, since: at, remindedAt: at } : wait,
    );
  }
  return { ...pings, waits };
}
