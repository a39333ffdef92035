// Which steps a game keeps for undo, and where their boards are stored.
import type { Game } from '../game.ts';

type Steps = Game['undo'];

export const MOST_UNDO_STEPS = 10;

const nextId = (steps: Steps): number => (steps.at(-1)?.id ?? 0) + 1;

export const slotOf = ({ id, slot }: Pick<Steps[number], 'id' | 'slot'>): number => slot ?? id % (MOST_UNDO_STEPS + 1);

/** Where the board in play is stored: the next slot of the ring, or a later one if a step still needs that. */
export function nextSlot({ undo }: Pick<Game, 'undo'>): number {
  const taken = new Set(undo.map(slotOf));
  let slot = slotOf({ id: nextId(undo) });
  while (taken.has(slot)) slot++;
  return slot;
}

/** A user's unseen steps push out only their own, so that nobody can count them by what is left. */
export function withStep(undo: Steps, step: Omit<Steps[number], 'id' | 'slot'>): Steps {
  const steps = [...undo, { ...step, id: nextId(undo), slot: nextSlot({ undo }) }];
  const alike = steps.filter(({ unseen, by }) => (step.unseen ? unseen && by === step.by : !unseen));
  const oldest = alike.at(-1 - MOST_UNDO_STEPS);
  return oldest ? steps.filter(({ id }) => (step.unseen ? id !== oldest.id : id > oldest.id)) : steps;
}
