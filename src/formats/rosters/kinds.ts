import type { Fields } from '../../engine/contract/inputs.ts';
import { commandFor, type RuleSet } from '../../engine/contract/rule-set.ts';
import { sameName } from '../../engine/names.ts';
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
  name: ['unit', 'unit name', 'designation', 'callsign', 'regiment', 'ship', 'vessel', 'detachment'],
  count: [...COUNT_HEADINGS, 'no. of units', 'number of units'],
  seat: ['side', 'player', 'team'],
  armour: ['armor'],
  calibre: ['caliber'],
  figures: ['figs'],
  move: ['movement'],
  height: ['altitude'],
};

export function rosterKinds(rules: RuleSet): RosterKind[] {
  const { kinds } = rules.records.roster ?? refuse(`${rules.title} has no units, so it takes no roster.`);
  return kinds.map(({ kind, action: name }) => {
    const command = commandFor(rules, name);
    const action = rules.commands.get(command);
    const inputs = Object.entries(action?.inputs ?? {}).filter(([, { hidden }]) => !hidden);
    const fields = inputs.map(([name, field]) => [
      name,
      { suggestions: action?.suggest?.[name]?.(undefined, {}), ...field },
    ]);
    return { kind, command, fields: Object.fromEntries(fields) };
  });
}

/** A row that defines a profile belongs to no seat. */
export const isSeated = ({ fields }: RosterKind): boolean => 'seat' in fields;

export function rosterColumns(rules: RuleSet): string[] {
  const kinds = rosterKinds(rules).toSorted((one, other) => Number(isSeated(other)) - Number(isSeated(one)));
  // Where every column is the club's own, so is one that is headed Kind.
  const leading = LEADING_COLUMNS.filter((column) => column !== 'kind' || !rules.records.roster?.readColumns);
  return [...new Set([...leading, ...kinds.flatMap(({ fields }) => Object.keys(fields))])];
}

export const rosterHeadings = (rules: RuleSet): Headings =>
  headingsFor(Object.fromEntries(rosterColumns(rules).map((column) => [column, OTHER_HEADINGS[column] ?? []])));

export const kindCalled = (kinds: readonly RosterKind[], cell = ''): RosterKind | undefined =>
  kinds.find(({ kind }) => sameName(kind, cell) || sameName(`${kind}s`, cell));
