import type { Play, Table } from '../toolkit.ts';
import type { TgwScenario } from './map/scenario.ts';
import type { Options } from './options.ts';
import type { StandingOrders, State } from './state.ts';

export interface TgwKit {
  state: State;
  view: State;
  options: Options;
  scenario: TgwScenario;
  policies: StandingOrders;
}

export type TgwTable = Table<TgwKit>;
export type TgwPlay = Play<TgwKit>;
