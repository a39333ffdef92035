import type { Scenario } from '../contract/scenario.ts';
import type { Session } from '../session.ts';

/** Fills a new game from a saved set-up, a unit at each step, and without a word: much of it may be secret. */
export function* layOutSetUp(session: Session, setUp: Scenario, picture: string | undefined): Iterable<void> {
  const { game, rules, facts } = session;
  const told = facts.length;
  game.seats = (rules.ownMap?.seats(setUp) ?? []).map((name) => ({ name, holders: [], bot: false }));
  yield* rules.ownMap?.layOut(session.play(), setUp, picture) ?? [];
  facts.splice(told);
  session.skipUndo();
}
