import type { Report } from '../../report/report.ts';
import type { Fact, SeatId } from '../facts.ts';
import type { Game, QueuedOrder } from '../game.ts';

/** The parts of a session that waking reads and changes. */
interface Waking {
  readonly game: Game;
  readonly facts: Fact[];
  readonly role: SeatId | null;
  readonly involved: ReadonlySet<string>;
}

/** Cancels a seat's queued moves, so that the game asks its player instead. */
export function wake(session: Waking, seat: SeatId, why: string): void {
  session.game.queued = session.game.queued.filter((queued) => queued.seat !== seat);
  const report: Report = { headline: `${seat}’s queued moves are cancelled`, reasons: [why], tone: 'secret' };
  session.facts.push({ audience: [seat], report, unannounced: true });
}

/** What has happened that the seat's player would want to see before the move is played. */
function alarm(session: Waking, { seat, wake: when }: QueuedOrder, moved: boolean): string | undefined {
  const { game, facts, role, involved } = session;
  if (when === 'never' || (!moved && role === seat)) return undefined;
  const secret = facts.find(({ audience, routine }) => audience !== 'everyone' && !routine && audience.includes(seat));
  if (secret || !moved || role === seat) return secret?.report.headline;
  if (when === 'any-move') return facts.find(({ audience }) => audience === 'everyone')?.report.headline;
  const unit = game.board.state.units.find((each) => each.seat === seat && involved.has(each.id));
  return unit && `${unit.name} is involved in what has just happened.`;
}

export function wakeQueues(session: Waking, moved: boolean): void {
  for (const queued of session.game.queued) {
    const why = session.game.queued.includes(queued) ? alarm(session, queued, moved) : undefined;
    if (why) wake(session, queued.seat, why);
  }
}
