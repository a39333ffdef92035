import type { Fields } from '../../engine/inputs.ts';
import { sameName } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import { refuse } from '../../report/refusal.ts';
import { COUNT_HEADINGS } from '../entries/entry.ts';
import { type Headings, headingsFor } from '../grid/headings.ts';

export interface RosterKind {
  kind: string;
  command: string;
  fields: Fields;
}

/** Every unit, and as many profiles again. */
export const MOST_ROSTER_ROWS = 2 * MOST_UNITS;
const LEADING_COLUMNS = ['kind', 'name', 'count', 'seat'];
const OTHER_HEADINGS: Readonly<Record<string, string[]>> = {
  kind: ['category'],
  name: ['unit', 'unit name', 'designation'],
  count: COUNT_HEADINGS,
  seat: ['side', 'player', 'owner', 'team'],
  armour: ['armor'],
  calibre: ['caliber'],
  figures: ['figs'],
  move: ['movement'],
  height: ['altitude'],
};

export function rosterKinds(rules: RuleSet): RosterKind[] {
  const { kinds } = rules.roster ?? refuse(`${rules.title} has no units, so it takes no roster.`);
  return kinds.map(({ kind, action }) => {
    const command = `${rules.name} ${action}`;
    const inputs = Object.entries(rules.commands.get(command)?.inputs ?? {});
    return { kind, command, fields: Object.fromEntries(inputs.filter(([, { hidden }]) => !hidden)) };
  });
}

/** A row that defines a profile belongs to no seat. */
export const isSeated = ({ fields }: RosterKind): boolean => 'seat' in fields;

export function rosterColumns(rules: RuleSet): string[] {
  const kinds = rosterKinds(rules).toSorted((one, other) => Number(isSeated(other)) - Number(isSeated(one)));
  return [...new Set([...LEADING_COLUMNS, ...kinds.flatMap(({ fields }) => Object.keys(fields))])];
}

export const rosterHeadings = (rules: RuleSet): Headings =>
  headingsFor(Object.fromEntries(rosterColumns(rules).map((column) => [column, OTHER_HEADINGS[column] ?? []])));

export const kindCalled = (kinds: readonly RosterKind[], cell = ''): RosterKind | undefined =>
  kinds.find(({ kind }) => sameName(kind, cell) || sameName(`${kind}s`, cell));
