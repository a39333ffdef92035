import type { Play, Table } from '../toolkit.ts';
import type { StandingOrders } from './map/plans.ts';
import type { Raid } from './map/scenario.ts';
import type { Options } from './options.ts';
import type { State, View } from './state.ts';

export interface BomberKit {
  state: State;
  view: View;
  options: Options;
  scenario: Raid;
  policies: StandingOrders;
}

export type BomberPlay = Play<BomberKit>;
export type BomberTable = Table<BomberKit>;
