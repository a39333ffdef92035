import type { EpicPlay } from '../kit.ts';
import { fromOrders } from '../sequence.ts';
import type { EpicScenario } from './scenario.ts';
import { deploy } from './scenario.ts';

export function setUp(play: EpicPlay, scenario: EpicScenario): void {
  deploy(play.state, scenario, play.options, () => play.newUnitId());
  play.state.agenda = fromOrders();
}
