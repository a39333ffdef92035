import type { Chart, NamedChart } from '../charts/charts.ts';
import type { Kit, Play } from './table.ts';

export type { Chart, NamedChart };

/** Charts that the rules roll on, and that a club can replace with `/chart use as:`. */
export interface ChartRules<K extends Kit, Kept = unknown> {
  /** By role, for `/chart export` to offer. */
  ours: Readonly<Record<string, Chart>>;
  /** Refuses a chart that the rules cannot roll on. It has no columns, and is not secret. */
  read(chart: NamedChart): Kept;
  /** Puts it in the state, and says how it was understood. */
  install(play: Play<K>, role: string, kept: Kept): string[];
}
