import type { Play, Table } from '../toolkit.ts';
import type { AwiScenario } from './map/scenario.ts';
import type { Options } from './options.ts';
import type { StandingRanks, State } from './state.ts';

export interface AwiKit {
  state: State;
  view: State;
  options: Options;
  scenario: AwiScenario;
  policies: { plan: StandingRanks };
}

export type AwiTable = Table<AwiKit>;
export type AwiPlay = Play<AwiKit>;
