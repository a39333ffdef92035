import type { Point, Table } from '../../toolkit.ts';
import { coverAt, inRange, openTable, scenarioOf, sightBlocker, terrainName } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import type { Squad } from '../state.ts';

export function placeOf({ at, name }: Squad): Point {
  if (!at) throw new Error(`${name} has no place on the table`);
  return at;
}

export const open = openTable<ExampleKit>({
  pieces: ({ view }) =>
    view.units.map((squad) => ({
      ...squad,
      ...placeOf(squad),
      silhouette: 'infantry',
      note: `×${squad.men}`,
      state: squad.men === 0 ? 'lost' : squad.acted ? 'spent' : undefined,
    })),
});

export const inCover = (table: Table<ExampleKit>, squad: Squad): boolean =>
  coverAt(scenarioOf(table).table, placeOf(squad)) !== 'none';

/** Shared by the order and the buttons, so that no button is refused. On their own table, players do the measuring. */
export function whyNoShot({ scenario, options }: Table<ExampleKit>, squad: Squad, target: Squad): string | undefined {
  if (target.seat === squad.seat) return `${target.name} is on the same side.`;
  if (target.men === 0) return `${target.name} is wiped out.`;
  if (!scenario) return undefined;
  if (!inRange(placeOf(squad), placeOf(target), options['rifle-range'])) return `${target.name} is out of range.`;
  const blocker = sightBlocker(scenario.table, placeOf(squad), placeOf(target));
  return blocker && `${target.name} is hidden by ${terrainName(blocker)}.`;
}
