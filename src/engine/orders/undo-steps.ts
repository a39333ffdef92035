// Which steps a game keeps for undo.
import type { Game } from '../game.ts';

type Steps = Game['undo'];

export const MOST_UNDO_STEPS = 10;

const nextId = (steps: Steps): number => (steps.at(-1)?.id ?? 0) + 1;

/** A user's unseen steps push out only their own, so that nobody can count them by what is left. */
export function withStep(undo: Steps, step: Omit<Steps[number], 'id'>): Steps {
  const steps = [...undo, { id: nextId(undo), ...step }];
  const alike = steps.filter(({ unseen, by }) => (step.unseen ? unseen && by === step.by : !unseen));
  const oldest = alike.at(-1 - MOST_UNDO_STEPS);
  return oldest ? steps.filter(({ id }) => (step.unseen ? id !== oldest.id : id > oldest.id)) : steps;
}
