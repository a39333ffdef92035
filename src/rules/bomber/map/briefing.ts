import { hexName, listed, type Report, signed } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import { BUILDINGS } from '../resolvers/bombs.ts';
import { DEFENCE } from './scenario.ts';
import { mapScene } from './scenes/map.ts';
import { chartFor, raidOf } from './sky.ts';

/** What a newcomer must know before the first move, with the whole map. */
export function briefing(table: BomberTable): Report {
  const { options } = table;
  const { rounds, par, defenders } = raidOf(table);
  const { towns, runway, targets } = chartFor(table);
  const named = towns.flatMap(({ name, target, plots: [first] }) =>
    target && first ? [`${name} (${hexName(first)})`] : [],
  );
  const sticks = BUILDINGS.filter((building) => targets.some((plot) => plot.building === building)).map(
    (building) => `${building.replace('-', ' ')} ${signed(options[`points-${building}`])}`,
  );
  const home = runway.length > 0 ? 'land again' : 'get back to the sea';
  return {
    headline: `Tonight: bomb ${listed(named, 'or')}, and ${home} by round ${rounds}`,
    reasons: [
      'Seven sticks fall when you end a move pointing at the town. Close, fast and low is accurate; high is safe from flak.',
      `Each stick: ${sticks.join(', ')}. Photograph ${signed(options['points-photograph'])}, safe return ${signed(options['points-return'])}.`,
      ...(defenders > 0 && par > 0 ? [`The score to beat is the ${DEFENCE}’s ${par}.`] : []),
    ],
    scene: mapScene(table, true),
  };
}
