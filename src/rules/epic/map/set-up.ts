import type { EpicPlay } from '../kit.ts';
import type { EpicScenario } from './scenario.ts';
import { deploy } from './scenario.ts';
import { beginTurn } from './sequence.ts';

export function setUp(play: EpicPlay, scenario: EpicScenario): void {
  deploy(play.state, scenario, play.options, () => play.newUnitId());
  beginTurn(play.state);
}
