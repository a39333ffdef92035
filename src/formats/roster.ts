import { type Field, type Fields, readInput } from '../engine/inputs.ts';
import { findBy, sameName, someNames } from '../engine/names.ts';
import type { RuleSet } from '../engine/rule-set.ts';
import { MOST_UNITS } from '../engine/units.ts';
import { refuse } from '../report/refusal.ts';
import type { Input } from '../report/report.ts';
import { listed, quoted } from '../report/text.ts';
import { splitCount } from './card-list.ts';
import {
  belowTitle,
  COUNT_HEADINGS,
  type Entry,
  entriesOf,
  findHeader,
  type Headings,
  headingsFor,
  isTotal,
  type Listing,
  readListing,
  rowList,
  titleNote,
} from './columns.ts';
import { filled, type Row, writeCsv } from './rows.ts';
import type { Sheet } from './sheet.ts';
import { at, type NamedFile, type Reading } from './upload.ts';

/** One `setUp` move of a rule set. */
export interface RosterRow {
  kind: string;
  input: Input;
  /** In the file that it came from. */
  number?: number;
}

export interface RosterKind {
  kind: string;
  command: string;
  fields: Fields;
}

/** Every unit, and as many profiles again. */
const MOST_ROSTER_ROWS = 2 * MOST_UNITS;
const LEADING_COLUMNS = ['kind', 'name', 'count', 'seat'];
const OTHER_HEADINGS: Readonly<Record<string, string[]>> = {
  kind: ['category'],
  name: ['unit', 'unit name'],
  count: COUNT_HEADINGS,
  seat: ['side', 'player', 'owner'],
  armour: ['armor'],
  calibre: ['caliber'],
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

function rosterColumns(rules: RuleSet): string[] {
  const kinds = rosterKinds(rules).toSorted((one, other) => Number(isSeated(other)) - Number(isSeated(one)));
  return [...new Set([...LEADING_COLUMNS, ...kinds.flatMap(({ fields }) => Object.keys(fields))])];
}

export const rosterHeadings = (rules: RuleSet): Headings =>
  headingsFor(Object.fromEntries(rosterColumns(rules).map((column) => [column, OTHER_HEADINGS[column] ?? []])));

const kindCalled = (kinds: readonly RosterKind[], cell = ''): RosterKind | undefined =>
  kinds.find(({ kind }) => sameName(kind, cell) || sameName(`${kind}s`, cell));

/** Without one of its own, a row is of the first kind that has all its columns, units before profiles. */
function kindOf(kinds: readonly RosterKind[], cells: Entry['cells']): RosterKind {
  const typed = cells.get('kind');
  if (typed !== undefined) return kindCalled(kinds, typed) ?? findBy(kinds, typed, 'kind', ({ kind }) => kind);
  const fitting = kinds.filter(({ fields }) => [...cells.keys()].every((column) => column in fields));
  const names = kinds.map(({ kind }) => kind);
  return fitting.find(isSeated) ?? fitting[0] ?? refuse(`Say in a kind column whether it is ${listed(names, 'or')}.`);
}

/** Spreadsheets write some numbers in ways that nobody types. */
function plainCell(field: Field | undefined, cell: string): string {
  if (field?.type !== 'integer' && field?.type !== 'number') return cell;
  const text = cell.replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  return /^-?\d+(?:\.\d+)?e[+-]?\d+$/i.test(text) ? String(Number(text)) : text;
}

function rosterRow(kinds: readonly RosterKind[], { number, cells }: Entry): RosterRow {
  const { kind, fields } = kindOf(kinds, cells);
  const given = [...cells].filter(([column, cell]) => column !== 'kind' && !/^[-–—]$/.test(cell));
  const stray = given.find(([column, cell]) => !(column in fields) && !(column === 'count' && cell === '1'));
  if (stray) refuse(`A row of the kind ${kind} has no ${stray[0]}. Clear ${quoted(stray[1])}, or change the kind.`);
  const typed = Object.fromEntries(given.map(([column, cell]) => [column, plainCell(fields[column], cell)]));
  return { kind, input: readInput(fields, typed), number };
}

/** `flak: 2x Bofors, gun: 40mm; 3x Stuka` */
function entriesOfLines(
  lines: readonly Row[],
  kinds: readonly RosterKind[],
  headings: Headings,
  hint: string,
): Entry[] {
  const items = lines.flatMap(({ number, cells: [line = ''] }) =>
    line
      .split(';', MOST_ROSTER_ROWS + 1)
      .map((item, index) => ({ number: lines.length > 1 ? number : index + 1, item: item.trim() }))
      .filter(({ item }) => item),
  );
  return items.slice(0, MOST_ROSTER_ROWS + 1).map(({ number, item }) =>
    at(`Row ${number}`, () => {
      const [head = '', ...options] = item.split(/(?<!\d),|,(?!\d)/, 50);
      const [before = '', ...after] = head.split(':');
      const kind = after.length > 0 ? kindCalled(kinds, before) : undefined;
      const { name, count } = splitCount(kind ? after.join(':') : head);
      const cells = new Map([['name', name]]);
      if (kind) cells.set('kind', kind.kind);
      if (count) cells.set('count', String(count));
      for (const option of options) {
        const [, label = '', value = ''] = /^([^:=]*)[:=](.*)$/s.exec(option) ?? [];
        cells.set(
          headings(label) ?? refuse(`${quoted(option.trim())} could belong to any column. ${hint}`),
          value.trim(),
        );
      }
      return { number, cells };
    }),
  );
}

function entriesWithoutHeader({ grids, lines }: Sheet, rules: RuleSet): Reading<Entry[]> {
  const [kinds, columns] = [rosterKinds(rules), rosterColumns(rules)];
  const hint = `Add a first row of headings, from ${someNames(columns, 'and')}. /roster export gives a file to start from.`;
  for (const { rows, fault } of grids) {
    const { title, body } = belowTitle(rows);
    if (body.length === 0 || !body.every(({ cells: [kind, name] }) => name && kindCalled(kinds, kind))) continue;
    const odd = body.find(
      ({ cells }) => cells.length !== columns.length && cells.slice(LEADING_COLUMNS.length).some(Boolean),
    );
    if (fault || odd) refuse(fault ?? `Row ${odd?.number} has cells that could belong to any column. ${hint}`);
    const note = `There are no headings, so the columns were read in the order of ours: ${LEADING_COLUMNS.join(', ')}…`;
    return { content: entriesOf(body, columns), notes: [...titleNote(title), note] };
  }
  const divided = grids.flatMap(({ rows }) => rows).find((row) => filled(row).length > 1);
  const tabular =
    lines.length > 1 && lines.every(({ cells: [line = ''] }) => /[;\t]./.test(line) && !line.includes(':'));
  if (lines.length === 0 || tabular)
    refuse(`Row ${divided?.number} has cells that could belong to any column. ${hint}`);
  return { content: entriesOfLines(lines, kinds, rosterHeadings(rules), hint), notes: [] };
}

function entriesOfListing({ entries, headings, notes }: Listing, kinds: readonly RosterKind[]): Reading<Entry[]> {
  if (!headings.has('name')) refuse('No column holds the units’ names. Give one the heading name.');
  const last = entries.at(-1);
  const total = last && entries.length > 1 && [...last.cells.values()].some(isTotal) ? last : undefined;
  return {
    content: entries
      .filter((entry) => entry !== total)
      .map(({ number, cells }) => {
        // Many people head the kinds “Type”.
        if (headings.has('kind') || !kindCalled(kinds, cells.get('type'))) return { number, cells };
        return {
          number,
          cells: new Map([...cells].map(([column, cell]) => [column === 'type' ? 'kind' : column, cell])),
        };
      }),
    notes: [...notes, ...(total ? [`Left out as a total: row ${total.number}.`] : [])],
  };
}

/** Checks each row by itself. `rehearseRoster` then finds whether the rules accept them together. */
export function readRoster(sheet: Sheet, rules: RuleSet): Reading<RosterRow[]> {
  const [kinds, headings] = [rosterKinds(rules), rosterHeadings(rules)];
  const header = findHeader(sheet, headings);
  const { content: entries, notes } = header
    ? entriesOfListing(readListing(header, headings), kinds)
    : entriesWithoutHeader(sheet, rules);
  if (entries.length > MOST_ROSTER_ROWS) refuse(`A roster can have at most ${MOST_ROSTER_ROWS} rows.`);
  if (entries.length === 0) refuse('A roster needs at least one row.');
  const guessed = kinds.length > 1 ? entries.filter(({ cells }) => !cells.has('kind')).map(({ number }) => number) : [];
  const guess = `The kind was worked out from the columns in ${rowList(guessed)}. A kind column settles it.`;
  return {
    content: entries.map((entry) => at(`Row ${entry.number}`, () => rosterRow(kinds, entry))),
    notes: [...notes, ...(guessed.length > 0 ? [guess] : [])],
  };
}

/** Every column is written, used or not, so that the file shows what can be filled in. */
export function writeRoster(name: string, rules: RuleSet, rows: readonly RosterRow[]): NamedFile {
  const columns = rosterColumns(rules);
  const cellsOf = ({ kind, input }: RosterRow): (string | number)[] =>
    columns.map((column) => {
      const value = column === 'kind' ? kind : (input[column] ?? '');
      return typeof value === 'boolean' ? (value ? 'yes' : 'no') : value;
    });
  return writeCsv(name, [columns, ...rows.map(cellsOf)]);
}
