import type { Report } from '../report/report.ts';
import type { Fact, SeatId } from './facts.ts';
import type { QueuedOrder } from './game.ts';
import type { Session } from './session.ts';

/** Cancels a seat's queued moves, so that the game asks its player instead. */
export function wake(session: Session, seat: SeatId, why: string): void {
  session.game.queued = session.game.queued.filter((queued) => queued.seat !== seat);
  const report: Report = { headline: `${seat}’s queued moves are cancelled`, reasons: [why], tone: 'secret' };
  session.facts.push({ audience: [seat], report, unannounced: true });
}

/** What the seat was told that its player would want to see before the move is played. */
function alarm({ game, facts, role }: Session, { seat, wake: when }: QueuedOrder, moved: boolean): Fact | undefined {
  if (when === 'never' || (!moved && role === seat)) return undefined;
  const names = game.board.state.units.filter((unit) => unit.seat === seat).map(({ name }) => name);
  return facts.find(({ audience, report, routine }) => {
    if (audience !== 'everyone') return !routine && audience.includes(seat);
    return moved && role !== seat && (when === 'any-move' || names.some((name) => report.headline.includes(name)));
  });
}

export function wakeQueues(session: Session, moved: boolean): void {
  for (const queued of session.game.queued) {
    const fact = session.game.queued.includes(queued) ? alarm(session, queued, moved) : undefined;
    if (fact) wake(session, queued.seat, fact.report.headline);
  }
}
