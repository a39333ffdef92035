import { setImmediate as nextTurn } from 'node:timers/promises';

/** Long work that changes a game, and so cannot go to another thread. Nothing is done until it is iterated. */
export type Steps = Iterable<void>;

/** Lets everybody else in between one step and the next. */
export async function inTurns(steps: Steps): Promise<void> {
  for (const _ of steps) await nextTurn();
}

/** For a worker, where nobody else is waiting. */
export function atOnce(steps: Steps): void {
  Array.from(steps);
}
