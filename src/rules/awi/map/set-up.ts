import { code, deployed } from '../../toolkit.ts';
import { newTroops } from '../actions/adding.ts';
import type { AwiPlay } from '../kit.ts';
import { sideTurn } from '../state.ts';
import type { AwiScenario } from './scenario.ts';

export function setUp(play: AwiPlay, scenario: AwiScenario): void {
  const { state } = play;
  const troops = scenario.units.map((unit) => {
    const { heading: _heading, ...profile } = unit;
    return newTroops({ ...profile, id: play.newUnitId(), at: deployed(scenario, unit) });
  });
  state.units.push(...troops);
  for (const { name, seat, with: unit } of scenario.leaders) {
    const attached = troops.find((each) => each.name === unit)?.id ?? null;
    state.units.push({ kind: 'leader', id: play.newUnitId(), name, seat, with: attached, used: false });
  }
  const first = scenario.sides[0]?.name ?? '';
  state.agenda = sideTurn(first);
  play.tell('everyone', {
    headline: `Turn 1 of ${scenario.turns}: ${first}`,
    reasons: [`On the map, ${code('Q3* 2DP dis')} is quality 3, with a leader, 2 disruption points and disorder`],
  });
}
