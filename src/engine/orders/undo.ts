import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import type { Board } from '../game.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers.ts';
import type { Session } from '../session.ts';
import { restorePolicies } from '../standing-orders/policies.ts';
import { isLed } from './own-table.ts';
import { closePrompts } from './prompts.ts';
import { MOST_UNDO_STEPS } from './undo-steps.ts';

/** A lone player's second chances against bots stand beside the result. */
export function noteRewind({ game, scenario, user }: Session, steps: number): void {
  if (scenario && powers.isAlone(game, user)) game.rewound += steps;
}

/** Takes back the last steps. Only the board returns: seats, dice counters and the log stay as they are. */
export async function undo(session: Session, count: number, snapshot: (id: number) => Promise<Board>): Promise<void> {
  const { game } = session;
  // How many orders others have given their hidden units is a secret, so those go back uncounted.
  const known = game.undo.filter(({ unseen, by }) => !unseen || by === session.user || session.viewer.umpire);
  const steps = known.slice(-count);
  const undone = game.undo.filter(({ id }) => id >= (steps[0]?.id ?? Infinity));
  const free = undone.every(({ free, by }) => free && by === session.user);
  const needs = powers.undo(session, free);
  const [earliest] = steps;
  if (!earliest) refuse('There is nothing to undo.');
  if (steps.length < count)
    refuse(`Only ${plural(steps.length, 'step')} can be taken back; a game keeps its last ${MOST_UNDO_STEPS}.`);
  const wish = `rewind ${plural(count, 'step')}, to before “${earliest.label}”`;
  if (!hasConsent(session, needs, wish, { fleeting: true })) return;

  game.board = await snapshot(earliest.id);
  restorePolicies(game, undone);
  game.undo = game.undo.slice(0, -undone.length);
  if (!free) noteRewind(session, count);
  closePrompts(game, () => true);
  session.skipUndo();
  // A board from before the start has no agenda yet.
  if (isLed(session) && !game.board.state.agenda?.length) session.advance();
  session.tell('everyone', {
    headline: `${session.actorName} ${free ? 'takes back' : 'rewinds'} ${plural(count, 'step')}`,
    reasons: steps.map(({ label }) => `Undone: ${label}`).reverse(),
    footnote: free ? undefined : 'What was rolled or seen stays in the log. Any new roll is a fresh one',
  });
}
