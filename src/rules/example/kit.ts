import type { ValuesOf } from '../toolkit.ts';
import type { Scenario } from './map/scenario.ts';
import type { OPTIONS } from './options.ts';
import type { State } from './state.ts';

export interface ExampleKit {
  state: State;
  /** Nothing in this game is secret. */
  view: State;
  options: ValuesOf<typeof OPTIONS>;
  scenario: Scenario;
}
