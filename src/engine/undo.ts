import { refuse } from '../report/refusal.ts';
import { plural } from '../report/text.ts';
import { hasConsent } from './consent.ts';
import type { Board } from './game.ts';
import { MOST_UNDO_STEPS, type Session } from './session.ts';

/** Takes back the last steps. Only the board returns: seats, dice counters and the log stay as they are. */
export async function undo(session: Session, count: number, snapshot: (id: number) => Promise<Board>): Promise<void> {
  const { game } = session;
  if (session.role === null && session.viewer.seats.length === 0) refuse('Only a player or the umpire can undo.');
  const steps = game.undo.slice(-count);
  const [earliest] = steps;
  if (!earliest) refuse('There is nothing to undo.');
  if (steps.length < count)
    refuse(`Only ${plural(steps.length, 'step')} can be taken back; a game keeps its last ${MOST_UNDO_STEPS}.`);
  const free = steps.every(({ free, by }) => free && by === session.user);
  const wish = `rewind ${plural(count, 'step')}, to before “${earliest.label}”`;
  if (!free && !session.viewer.umpire && !hasConsent(session, wish, { fleeting: true })) return;

  game.board = await snapshot(earliest.id);
  game.undo = game.undo.slice(0, -count);
  session.skipUndo();
  session.tell('everyone', {
    headline: `${session.actorName} ${free ? 'takes back' : 'rewinds'} ${plural(count, 'step')}`,
    reasons: steps.map(({ label }) => `Undone: ${label}`).reverse(),
    footnote: free ? undefined : 'What was rolled or seen stays in the log. Any new roll is a fresh one',
  });
}
