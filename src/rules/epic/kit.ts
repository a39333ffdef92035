import type { Play, Table } from '../toolkit.ts';
import type { EpicScenario } from './map/scenario.ts';
import type { Options } from './options.ts';
import type { StandingOrders, State } from './state.ts';

export interface EpicKit {
  state: State;
  view: State;
  options: Options;
  scenario: EpicScenario;
  policies: StandingOrders;
}

export type EpicTable = Table<EpicKit>;
export type EpicPlay = Play<EpicKit>;
