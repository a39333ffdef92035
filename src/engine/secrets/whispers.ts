import type { Report } from '../../report/report.ts';
import { findNamed } from '../names.ts';
import * as powers from '../people/powers.ts';
import type { Session } from '../session.ts';

/** The table is told nothing: in a double-blind game, that there was a whisper gives away a contact. */
export function whisper(session: Session, typedSeat: string, words: string): void {
  powers.umpire(session, 'whisper');
  const { name } = findNamed(session.game.seats, typedSeat, 'seat');
  const report: Report = { headline: `The umpire whispers to ${name}`, reasons: [words], tone: 'secret' };
  session.facts.push({ audience: [name], report, unannounced: true, kept: true });
}
