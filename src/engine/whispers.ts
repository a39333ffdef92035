import { refuse } from '../report/refusal.ts';
import { findNamed } from './names.ts';
import type { Session } from './session.ts';

export function whisper(session: Session, typedSeat: string, words: string): void {
  if (!session.viewer.umpire) refuse('Only the umpire can whisper.');
  const { name } = findNamed(session.game.seats, typedSeat, 'seat');
  const headline = `The umpire whispers to ${name}`;
  session.tell('everyone', { headline, choices: [{ label: 'Read my log', command: 'game log', input: {} }] });
  session.tell([name], { headline, reasons: [words], tone: 'secret' });
}
