import { Refusal } from '../report/refusal.ts';
import type { Choice } from '../report/report.ts';

export interface Task {
  /** From the package's root, without its extension. */
  module: string;
  name: string;
  given: unknown[];
}

/** An error loses its class between threads, so a refusal crosses as data. */
export type Outcome = { result: unknown } | { refusal: string; choices: Choice[] };

export default async function run({ module, name, given }: Task): Promise<Outcome> {
  const exported = await import(`../../${module}.js`);
  try {
    return { result: await exported[name](...given) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.marked, choices: error.choices };
    throw error;
  }
}
