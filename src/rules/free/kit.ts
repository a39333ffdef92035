import type { SetUp } from './map/set-up.ts';
import type { State } from './state.ts';
import type { View } from './view.ts';

export interface FreeKit {
  state: State;
  view: View;
  options: Record<never, never>;
  scenario: SetUp;
}
