import { ahead, type Heading, hexDistance, hexName, listed, refuse, sameHex } from '../../toolkit.ts';
import type { BomberTable } from '../kit.ts';
import { rivalsOf, type Seen } from '../records/aircraft.ts';
import { enemyEdge, headingsInward } from './chart.ts';
import type { Position } from './paths.ts';
import { chartFor, cheapest, hexOn, occupied, placeOf } from './sky.ts';

/** Where a JU88 comes on. Left to itself, it cuts off the nearest rival. */
export function entryFor(table: BomberTable, fighter: Seen, typed?: string, heading?: Heading): Position {
  const chart = chartFor(table);
  const wanted = typed === undefined ? undefined : hexOn(chart, typed);
  const edge = enemyEdge(chart).filter((hex) => !occupied(table, hex));
  const hexes = wanted ? edge.filter((hex) => sameHex(hex, wanted)) : edge;
  if (wanted && hexes.length === 0) {
    const near = cheapest(edge, (hex) => hexDistance(hex, wanted));
    refuse(
      `A JU88 comes on at an empty hex on the edge of enemy territory.${near ? ` The nearest is ${hexName(near)}.` : ''}`,
    );
  }
  const entries = hexes.flatMap((hex) => headingsInward(chart, hex).map((inward) => ({ ...hex, heading: inward })));
  const marks = rivalsOf(fighter, table.view.units).map((rival) =>
    ahead(placeOf(rival), placeOf(rival).heading, 2 * rival.track.speed),
  );
  const best = cheapest(
    entries.filter((entry) => !heading || entry.heading === heading),
    (entry) =>
      Math.min(
        ...(marks.length > 0 ? marks : chart.targets).map((mark) => hexDistance(ahead(entry, entry.heading, 3), mark)),
      ),
  );
  return (
    best ??
    refuse(`It must face in from the edge: ${listed([...new Set(entries.map((entry) => entry.heading))], 'or')}.`)
  );
}
