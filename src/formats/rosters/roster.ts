import type { Detail } from '../../engine/details.ts';
import { readInput } from '../../engine/inputs.ts';
import { SEAT_NAMES } from '../../engine/lifecycle.ts';
import { findBy, folded, sameName, someNames } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { refuse } from '../../report/refusal.ts';
import type { Input } from '../../report/report.ts';
import { capitalised, quoted } from '../../report/text.ts';
import { type Column, isNumeric } from '../entries/columns.ts';
import { checkedDetails, detailColumns, type Entry, splitCount } from '../entries/entry.ts';
import { headingIn } from '../entries/list.ts';
import { readTable } from '../entries/table.ts';
import { writeCsv } from '../exports/csv.ts';
import { type Grid, rowList } from '../grid/grid.ts';
import type { Answers } from '../questions.ts';
import { at, type NamedFile, type Reading } from '../upload.ts';
import { plainCell } from './cells.ts';
import {
  isSeated,
  kindCalled,
  MOST_ROSTER_ROWS,
  type RosterKind,
  rosterColumns,
  rosterHeadings,
  rosterKinds,
} from './kinds.ts';
import { choiceIn, claimColumns, mayMean } from './meanings.ts';
import { listedUnits } from './unit-list.ts';

/** One `setUp` move of a rule set. */
export interface RosterRow {
  kind: string;
  input: Input;
  details?: Detail[];
  /** In the file that it came from. */
  number?: number;
}

function move(cells: Entry['cells'], from: string, to: string): void {
  const cell = cells.get(from);
  if (cell !== undefined && !cells.has(to) && cells.delete(from)) cells.set(to, cell);
}

/** What an entry says in other places than its own columns: in its name, under “Type”, or in the heading above it. */
function placed(entry: Entry, kinds: readonly RosterKind[], seats: readonly string[]): Entry {
  const { headings, section = '' } = entry;
  const cells = new Map([...entry.cells].filter(([, cell]) => !/^[-–—]$/.test(cell)));
  const { name, count } = splitCount(headings && !headings.has('count') ? (cells.get('name') ?? '') : '');
  if (count) cells.set('name', name).set('count', String(count));
  if (kindCalled(kinds, cells.get('type'))) move(cells, 'type', 'kind');
  const above = headingIn(section) ?? section;
  const headed =
    kindCalled(kinds, above) ??
    kindCalled(kinds.filter(isSeated), headings?.get('name')) ??
    kindCalled(kinds, headings?.get('count'));
  if (headed && !cells.has('kind')) cells.set('kind', headed.kind);
  const seat = seats.find((each) => sameName(each, above.replace(/ (?:side|force|forces|player|team)$/i, '')));
  return { ...entry, cells: seat && !cells.has('seat') ? cells.set('seat', seat) : cells };
}

/** Without one of its own, a row is of the kind that takes most of its columns: units before profiles, then by its name. */
function kindOf(kinds: readonly RosterKind[], cells: Entry['cells']): RosterKind {
  const typed = cells.get('kind');
  if (typed !== undefined) return kindCalled(kinds, typed) ?? findBy(kinds, typed, 'kind', ({ kind }) => kind);
  const name = folded(cells.get('name') ?? '');
  function fit(each: RosterKind): number {
    const { kind, fields } = each;
    const has = (column: string): boolean => cells.has(column) || (column === 'profile' && cells.has('type'));
    const lacking =
      !isSeated(each) && Object.entries(fields).some(([column, { required }]) => required && !has(column));
    const taken = Object.keys(fields).filter((column) => has(column) && !(column === 'profile' && 'type' in fields));
    return 4 * taken.length + 2 * Number(isSeated(each)) + Number(name.includes(folded(kind))) - 1000 * Number(lacking);
  }
  return kinds.reduce((best, each) => (fit(each) > fit(best) ? each : best));
}

/** A cell under a heading that its kind of row has no use for is kept as a detail. */
function rosterRow(
  kinds: readonly RosterKind[],
  { number, cells, details, headings }: Entry,
  names: ReadonlySet<string>,
  answers: Answers,
): RosterRow {
  const { kind, fields } = kindOf(kinds, cells);
  for (const [column, cell] of [...cells].filter(([column]) => !(column in fields))) {
    const [meant] =
      Object.entries(fields).find(
        ([role, field]) => mayMean(column, role) && (choiceIn(field, cell) ?? names.has(folded(cell))),
      ) ?? [];
    if (meant) move(cells, column, meant);
  }
  const stock = fields.profile && choiceIn(fields.profile, cells.get('name') ?? '');
  if (stock && !cells.has('profile')) cells.set('profile', stock);
  const [typed, stray]: [Record<string, string>, Detail[]] = [{}, []];
  for (const [column, value] of cells) {
    const [field, label = capitalised(column)] = [fields[column], headings?.get(column)];
    if (field) typed[column] = plainCell(field, value, label, answers);
    else if (column !== 'kind' && !(column === 'count' && value === '1')) stray.push({ label, value });
  }
  return { kind, input: readInput(fields, typed), ...checkedDetails([...stray, ...details]), number };
}

/** Checks each row by itself. `rehearseRoster` then finds whether the rules accept them together. */
export function readRoster(grid: Grid, answers: Answers, rules: RuleSet): Reading<RosterRow[]> {
  const [kinds, headings, ours] = [rosterKinds(rules), rosterHeadings(rules), rosterColumns(rules)];
  const seats = [...(rules.sides ?? []), ...SEAT_NAMES];
  function claim(columns: Column[], headed: boolean): void {
    if (headed) claimColumns(columns, kinds, headings, seats);
    const [first] = columns.filter((column) => !isNumeric(column));
    if (headed || !first?.cells.every((cell) => kindCalled(kinds, cell)) || columns.length < 2) return;
    const whole = grid.rows.at(-1)?.cells.length === ours.length;
    for (const column of columns) column.role = whole || column.index < 4 ? ours[column.index] : undefined;
  }
  const read =
    readTable(grid, { headings, doubtsNumbers: false, claim }, answers) ?? listedUnits(grid, answers, kinds, headings);
  if (read.content.length > MOST_ROSTER_ROWS) refuse(`A roster can have at most ${MOST_ROSTER_ROWS} rows.`);
  if (read.content.length === 0) refuse('A roster needs at least one row.');
  const entries = read.content.map((entry) =>
    at(`Row ${entry.number}`, () => placed({ ...entry, section: entry.section ?? grid.name }, kinds, seats)),
  );
  const names = new Set(entries.map(({ cells }) => folded(cells.get('name') ?? '')));
  const guessed = kinds.length > 1 ? entries.filter(({ cells }) => !cells.has('kind')).map(({ number }) => number) : [];
  const content = entries.map((entry) => at(`Row ${entry.number}`, () => rosterRow(kinds, entry, names, answers)));
  const labels = [...new Set(content.flatMap(({ details = [] }) => details.map(({ label }) => quoted(label))))];
  const notes = [
    guessed.length > 0
      ? `The kind was worked out from the columns in ${rowList(guessed)}. A kind column settles it.`
      : [],
    labels.length > 0 ? `The rules make no use of ${someNames(labels)}. Everybody sees these beside the unit.` : [],
  ];
  return { content, notes: [...read.notes, ...notes.flat()] };
}

/** Every column is written, used or not, so that the file shows what can be filled in. */
export function writeRoster(name: string, rules: RuleSet, rows: readonly RosterRow[]): NamedFile {
  const [columns, { labels, cells }] = [rosterColumns(rules), detailColumns(rows)];
  const cellsOf = ({ kind, input }: RosterRow): (string | number)[] =>
    columns.map((column) => {
      const value = column === 'kind' ? kind : (input[column] ?? '');
      return typeof value === 'boolean' ? (value ? 'yes' : 'no') : value;
    });
  return writeCsv(name, [
    [...columns, ...labels],
    ...rows.map((row, index) => [...cellsOf(row), ...(cells[index] ?? [])]),
  ]);
}
