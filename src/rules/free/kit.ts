import type { Scenario } from '../toolkit.ts';
import type { State } from './state.ts';
import type { View } from './view.ts';

export interface FreeKit {
  state: State;
  view: View;
  options: Record<never, never>;
  scenario: Scenario;
}
