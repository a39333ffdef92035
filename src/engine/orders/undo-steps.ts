// Which steps a game keeps for undo.
import type { UndoStep } from '../game.ts';

export const MOST_UNDO_STEPS = 10;
/** For each user: more than it takes to plot for every unit. */
const MOST_SECRET_STEPS = 500;

const nextId = (steps: readonly UndoStep[]): number => (steps.at(-1)?.id ?? 0) + 1;

/** Only these have a board of their own. */
export const openSteps = (steps: readonly UndoStep[]): UndoStep[] => steps.filter(({ secret }) => !secret);

/** A user's secret steps push out only their own, so that nobody can count them by what is left. */
export function withStep(undo: readonly UndoStep[], step: Omit<UndoStep, 'id'>): UndoStep[] {
  const steps = [...undo, { id: nextId(undo), ...step }];
  if (step.secret) {
    const oldest = steps.filter(({ secret, by }) => secret && by === step.by).at(-1 - MOST_SECRET_STEPS);
    return steps.filter((each) => each !== oldest);
  }
  const oldest = openSteps(steps).at(-1 - MOST_UNDO_STEPS);
  return oldest ? steps.filter(({ id }) => id > oldest.id) : steps;
}
