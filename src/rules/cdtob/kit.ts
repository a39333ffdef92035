import type { Play, Table } from '../toolkit.ts';
import type { CdtobScenario } from './map/scenario.ts';
import type { Options } from './options.ts';
import type { State } from './state.ts';

/** Nothing here is secret: arrivals are diced for as they come, so the view is the state. */
export interface CdtobKit {
  state: State;
  view: State;
  options: Options;
  scenario: CdtobScenario;
}

export type CdtobTable = Table<CdtobKit>;
export type CdtobPlay = Play<CdtobKit>;
