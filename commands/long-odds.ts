import { seededRandom } from '../src/dice/random.ts';
import type { Loaded } from '../src/engine/loaded.ts';
import { findNamed } from '../src/engine/names.ts';
import { type Consulted, type Consulting, consult } from '../src/engine/orders/acting.ts';
import type { Order } from '../src/report/report.ts';
import { ruleSets } from '../src/rules/index.ts';

type Asker = Pick<Consulting, 'user' | 'prompt'>;

/** Odds that take too long for the main thread. It is run on a worker, so it takes only plain data. */
export function longOdds(
  order: Order,
  name: string,
  asker: Asker,
  played: Omit<Loaded, 'rules'> | undefined,
): Consulted | undefined {
  const rules = findNamed(ruleSets, name, 'rule set');
  // Odds throw no dice.
  return consult(order, { ...asker, rules, loaded: played && { ...played, rules }, random: seededRandom(1) });
}
