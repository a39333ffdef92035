import type { Detail } from '../../engine/details.ts';
import { readInput } from '../../engine/inputs.ts';
import { SEAT_NAMES } from '../../engine/lifecycle.ts';
import { findBy, folded, sameName } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { refuse } from '../../report/refusal.ts';
import type { Input } from '../../report/report.ts';
import { capitalised } from '../../report/text.ts';
import { type Column, isNumeric } from '../entries/columns.ts';
import {
  checkedDetails,
  countIn,
  detailColumns,
  detailsNote,
  type Entry,
  isOwnLabel,
  splitCount,
} from '../entries/entry.ts';
import { headingIn } from '../entries/list.ts';
import { readTable } from '../entries/table.ts';
import { writeCsv } from '../exports/csv.ts';
import { type Grid, rowsNote } from '../grid/grid.ts';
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
import { choiceIn, maySayKind, optionFor } from './meanings.ts';
import { listedUnits } from './unit-list.ts';

/** One `setUp` move of a rule set. */
export interface RosterRow {
  kind: string;
  input: Input;
  details?: Detail[];
  /** In the file that it came from. */
  number?: number;
}

const isBlank = (cell: string): boolean => /^[-–—]$/.test(cell);

/** What the rows of one roster are read by. */
interface Reader {
  kinds: readonly RosterKind[];
  seats: readonly string[];
  /** Every name in the roster, folded. */
  names: ReadonlySet<string>;
  answers: Answers;
}

/** An entry as a row of one kind: the cells that are its options, and the rest. */
function sorted(
  { cells, details, headings }: Entry,
  { kind, fields }: RosterKind,
  { seats, names }: Reader,
): { options: Map<string, Detail>; rest: Detail[] } {
  const [options, others, rest]: [Map<string, Detail>, Detail[], Detail[]] = [new Map(), [], []];
  for (const [column, value] of cells) {
    const cell = { label: headings?.get(column) ?? capitalised(column), value };
    if (isBlank(value) || column === 'kind') continue;
    if (column in fields && !(column === 'type' && sameName(value, kind))) options.set(column, cell);
    else if (column !== 'count' || value !== '1') others.push(cell);
  }
  for (const cell of [...others, ...details]) {
    const free = Object.entries(fields).filter(([option]) => !options.has(option) && !/^(?:name|count)$/.test(option));
    const open = Object.fromEntries(
      free.map(([option, field]) => [option, field.seat ? { ...field, suggestions: seats } : field]),
    );
    const counts = sameName(cell.label, `${kind}s`) && countIn(cell.value) !== undefined && !options.has('count');
    const option = isOwnLabel(cell.label) ? undefined : counts ? 'count' : optionFor(cell, open, names);
    if (option) options.set(option, cell);
    else if (!isBlank(cell.value) && !(maySayKind(cell) && sameName(cell.value, kind))) rest.push(cell);
  }
  return { options, rest };
}

/** The kind that it states, anywhere. Otherwise the one that takes most of its cells: units before profiles. */
function kindOf(entry: Entry, reader: Reader): { kind: RosterKind; guessed: boolean } {
  const [{ cells, details, headings, section = '' }, { kinds }] = [entry, reader];
  const typed = cells.get('kind');
  const says = [cells.get('type') ?? '', ...details.filter(maySayKind).map(({ value }) => value)];
  const stated =
    (typed ? (kindCalled(kinds, typed) ?? findBy(kinds, typed, 'kind', ({ kind }) => kind)) : undefined) ??
    [...says, headingIn(section) ?? section].map((cell) => kindCalled(kinds, cell)).find(Boolean) ??
    kindCalled(kinds.filter(isSeated), headings?.get('name'));
  if (stated) return { kind: stated, guessed: false };
  const words = folded([cells.get('name'), ...says].join());
  const fits = kinds.map((kind) => {
    const { options } = sorted(entry, kind, reader);
    const lacking = Object.entries(kind.fields).some(([option, { required }]) => required && !options.has(option));
    const standing = isSeated(kind) ? 2 + Number(words.includes(folded(kind.kind))) : -1000 * Number(lacking);
    return { kind, guessed: kinds.length > 1, fit: 4 * options.size + standing };
  });
  return fits.reduce((best, each) => (each.fit > best.fit ? each : best));
}

function rosterRow(entry: Entry, reader: Reader): RosterRow & { guessed: boolean } {
  const { kind, guessed } = kindOf(entry, reader);
  const [{ fields }, { number, headings, section = '' }] = [kind, entry];
  const { options, rest } = sorted(entry, kind, reader);
  const cells = Object.entries(fields).flatMap(([option, field]) => {
    const cell = options.get(option);
    return cell ? [[option, plainCell(field, cell.value, cell.label, reader.answers)]] : [];
  });
  const typed: Input = Object.fromEntries(cells);
  const named = headings && fields.count && !options.has('count') ? splitCount(String(typed.name ?? '')) : undefined;
  const side = (headingIn(section) ?? section).replace(/ (?:side|forces?|player|team)$/i, '');
  const seat = fields.seat && reader.seats.find((each) => sameName(each, side));
  const profile = fields.profile && choiceIn(fields.profile, named?.name ?? String(typed.name));
  const input = readInput(fields, { seat, profile, ...typed, ...(named?.count && named) });
  return { kind: kind.kind, input, ...checkedDetails(rest), number, guessed };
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
  const { content: entries, notes } =
    readTable(grid, { headings, doubtsNumbers: false, claim }, answers) ?? listedUnits(grid, answers, kinds, headings);
  if (entries.length > MOST_ROSTER_ROWS) refuse(`A roster can have at most ${MOST_ROSTER_ROWS} rows.`);
  if (entries.length === 0) refuse('A roster needs at least one row.');
  const names = new Set(entries.map(({ cells }) => folded(cells.get('name') ?? '')));
  const reader = { kinds, names, answers, seats: [...(rules.sides ?? []), ...SEAT_NAMES] };
  const rows = entries.map((entry) =>
    at(`Row ${entry.number}`, () => rosterRow({ ...entry, section: entry.section ?? grid.name }, reader)),
  );
  const guessed = rows.flatMap(({ guessed, number = 0 }) => (guessed ? number : []));
  return {
    content: rows.map(({ guessed: _, ...row }) => row),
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
