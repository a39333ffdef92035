import type { RuleSet } from '../../engine/contract/rule-set.ts';
import { SEAT_NAMES } from '../../engine/lifecycle/starting.ts';
import { folded } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { type Column, isNumeric } from '../entries/columns.ts';
import { detailColumns, detailsNote, type Entry } from '../entries/entry.ts';
import { readList } from '../entries/list.ts';
import { readTable } from '../entries/table.ts';
import { writeCsv } from '../exports/csv.ts';
import { type Grid, rowsNote } from '../grid/grid.ts';
import { type Answers, askWhether } from '../questions.ts';
import { at, type NamedFile, type Reading } from '../upload.ts';
import {
  isSeated,
  kindCalled,
  MOST_ROSTER_ROWS,
  type RosterKind,
  rosterColumns,
  rosterHeadings,
  rosterKinds,
} from './kinds.ts';
import { type RosterRow, rosterRow, rowOfOwnColumns, statedKind, straysIn } from './rows.ts';
import { placeStrays } from './strays.ts';
import { listedUnits } from './unit-list.ts';

const MOST_OWN_COLUMNS = 25;

function unitWithOwnProfile(entry: Entry, { kind, fields }: RosterKind): Entry {
  const cells = new Map([...entry.cells].filter(([column]) => column in fields));
  return { ...entry, cells: cells.set('kind', kind).set('profile', cells.get('name') ?? ''), details: [] };
}

/** Checks each row by itself. `rehearseRoster` then finds whether the rules accept them together. */
export function readRoster(grid: Grid, answers: Answers, rules: RuleSet): Reading<RosterRow[]> {
  const [kinds, headings, ours] = [rosterKinds(rules), rosterHeadings(rules), rosterColumns(rules)];
  function claim(columns: Column[], headed: boolean): void {
    const [first] = columns.filter((column) => !isNumeric(column));
    const named = columns.some(({ label }) => headings(label) === 'name');
    if (headed && first && !named && kindCalled(kinds.filter(isSeated), first.label)) first.role = 'name';
    if (headed || !first?.cells.every((cell) => kindCalled(kinds, cell)) || columns.length < 2) return;
    const whole = grid.rows.at(-1)?.cells.length === ours.length;
    for (const column of columns) column.role = whole || column.index < 4 ? ours[column.index] : undefined;
  }
  const { content, notes } =
    readTable(grid, { headings, doubtsNumbers: false, claim }, answers) ??
    readList(grid.lines ?? grid.rows, headings, answers, (lines) => listedUnits(lines, kinds, headings));
  const entries = content.map((entry) => ({ ...entry, section: entry.section ?? grid.name }));
  if (entries.length > MOST_ROSTER_ROWS) refuse(`A roster can have at most ${MOST_ROSTER_ROWS} rows.`);
  const readColumns = rules.records.roster?.readColumns;
  const most = readColumns ? 2 * MOST_OWN_COLUMNS : MOST_OWN_COLUMNS;
  if (entries.some(({ details }) => details.length > most))
    refuse(`A roster can have at most ${most} columns that the rules do not know. Delete some.`);
  if (entries.length === 0) refuse('A roster needs at least one row.');
  const names = new Set(entries.map(({ cells }) => folded(cells.get('name') ?? '')));
  const unplaced = { kinds, names, answers, seats: [...(rules.sides ?? []), ...SEAT_NAMES], placed: new Map() };
  const reader = readColumns
    ? unplaced
    : { ...unplaced, placed: placeStrays(straysIn(entries, unplaced), rules.title, answers) };
  const rowOf = (entry: Entry): RosterRow =>
    at(`Row ${entry.number}`, () =>
      readColumns ? rowOfOwnColumns(entry, reader, readColumns) : rosterRow(entry, reader),
    );
  const rows = entries.map(rowOf);
  const guessed = entries.filter((entry) => kinds.length > 1 && !statedKind(entry, kinds)).map(({ number }) => number);
  // Units that carry their own figures look just like profiles.
  const unit = kinds.find((kind) => isSeated(kind) && kind.fields.profile);
  if (unit && guessed.length === rows.length && rows.every(({ kind }) => kind === 'profile')) {
    const text = `For ${rules.title}, is each row a unit, as well as a profile?`;
    if (askWhether(answers, 'units', text, 'add a unit with each profile', 'they are only profiles'))
      rows.push(...entries.map((entry) => rowOf(unitWithOwnProfile(entry, unit))));
  }
  return {
    content: rows,
    notes: [...notes, ...rowsNote('With no kind column, the kind was worked out', guessed), ...detailsNote(rows)],
  };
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
