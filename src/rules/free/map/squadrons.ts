// Several units in one order: `Hood, Repulse`, `all Destroyer`, `all at 0203` or `all`.
import { folded, inRange, listed, ownUnit, ownUnits, quoted, refuse, sameName, type Table } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import type { SeenUnit } from '../view.ts';
import { whereText } from './ground.ts';
import { findSpot } from './locating.ts';

const ALL = /^all(?: (at )?(.+))?$/i;

const isName = ({ view }: Table<FreeKit>, typed: string): boolean =>
  view.units.some(({ name }) => sameName(name, typed));

const inPlay = (table: Table<FreeKit>): SeenUnit[] => ownUnits(table).filter(({ lost }) => !lost);

function unitsCalled(table: Table<FreeKit>, typed: string): SeenUnit[] {
  const [all, at, which = ''] = (!isName(table, typed) && ALL.exec(typed)) || [];
  if (!all) return [ownUnit(table, typed)];
  const spot = at ? findSpot(table.view, which) : undefined;
  const stem = folded(which).replace(/s$/, '');
  const found = inPlay(table).filter((unit) =>
    spot ? unit.at && inRange(unit.at, spot, 0) : folded(unit.name).includes(stem) || sameName(unit.seat, which),
  );
  return found.length > 0 ? found : refuse(`${quoted(typed)} names none of your units.`);
}

export function findSquadron(table: Table<FreeKit>, typed: string): SeenUnit[] {
  // A name may hold a comma, and so may a point on an open table.
  const parts = typed
    .split(';')
    .flatMap((part) => (isName(table, part) ? part : part.split(/(?<!\d),|,(?! ?\d+(?:\.\d+)?(?:,|$))/)));
  const units = [...new Set(parts.flatMap((part) => (part.trim() ? unitsCalled(table, part.trim()) : [])))];
  const seats = [...new Set(units.map(({ seat }) => seat))];
  if (seats.length > 1) refuse(`Those are ${listed(seats)}’s units. Give each seat’s an order of their own.`);
  return units.length > 0 ? units : refuse('Name a unit.');
}

/** For autocomplete: each unit and each stack, after those that have been typed. */
export function squadronNames(table: Table<FreeKit> | undefined, typed = ''): string[] {
  if (!table) return [];
  const { map } = table.view;
  const earlier = typed
    .split(/[,;]/)
    .slice(0, -1)
    .map((name) => name.trim());
  const spots = inPlay(table).flatMap(({ at }) => (map && at ? `all at ${whereText(map, at)}` : []));
  const names = ownUnits(table).flatMap(({ name }) => (earlier.some((each) => sameName(each, name)) ? [] : name));
  return [...names, ...spots.filter((spot, index) => spots.indexOf(spot) < index)].map((name) =>
    [...earlier, name].join(', '),
  );
}
