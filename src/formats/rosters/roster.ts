import { type Field, readInput } from '../../engine/inputs.ts';
import { findBy } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { refuse } from '../../report/refusal.ts';
import type { Input } from '../../report/report.ts';
import { listed, quoted } from '../../report/text.ts';
import {
  type Entry,
  findHeader,
  headingKey,
  isTotal,
  type Listing,
  readListing,
  renamed,
  rowList,
  rowsNote,
} from '../columns.ts';
import { countIn, firstOfWords, refusePossibleCounts } from '../counts.ts';
import { splitCount } from '../decks/card-list.ts';
import { writeCsv } from '../exports/csv.ts';
import type { Sheet } from '../sheet.ts';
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
import { entriesWithoutHeader } from './roster-without-header.ts';

/** One `setUp` move of a rule set. */
export interface RosterRow {
  kind: string;
  input: Input;
  /** In the file that it came from. */
  number?: number;
}

const NUMBER_HEADING = /^(?:number|num|no|nr|n|)$/;

/** Without one of its own, a row is of the first kind that has all its columns, units before profiles. */
function kindOf(kinds: readonly RosterKind[], cells: Entry['cells']): RosterKind {
  const typed = cells.get('kind');
  if (typed !== undefined) return kindCalled(kinds, typed) ?? findBy(kinds, typed, 'kind', ({ kind }) => kind);
  const fitting = kinds.filter(({ fields }) => [...cells.keys()].every((column) => column in fields));
  const names = kinds.map(({ kind }) => kind);
  return fitting.find(isSeated) ?? fitting[0] ?? refuse(`Say in a kind column whether it is ${listed(names, 'or')}.`);
}

/** The rules convert nothing, so a distance in the other unit would be taken at its face value. */
function checkUnit({ description }: Field, written: string): void {
  const inches = (text: string): boolean => /(?<!\p{L})(?:in\)|inch|in$)|["″”]/iu.test(text);
  const centimetres = (text: string): boolean => /(?<!\p{L})cm\b/iu.test(text);
  if (inches(description) && centimetres(written)) refuse(`These rules measure in inches. Convert ${quoted(written)}.`);
  if (centimetres(description) && inches(written)) refuse(`These rules measure in cm. Convert ${quoted(written)}.`);
}

/** Spreadsheets write some values in ways that nobody types. */
function plainCell(field: Field | undefined, cell: string, heading = ''): string {
  if (field?.type === 'flag') return /^[✓✔☑✅]/.test(cell) ? 'yes' : cell;
  if (field?.type !== 'integer' && field?.type !== 'number') return cell;
  for (const written of [heading, cell]) checkUnit(field, written);
  const text = cell.replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  return /^-?\d+(?:\.\d+)?e[+-]?\d+$/i.test(text) ? String(Number(text)) : String(countIn(text) ?? text);
}

function rosterRow(kinds: readonly RosterKind[], { number, cells }: Entry, headings?: Listing['headings']): RosterRow {
  const { kind, fields } = kindOf(kinds, cells);
  const given = [...cells].filter(([column, cell]) => column !== 'kind' && !/^[-–—]$/.test(cell));
  const stray = given.find(([column, cell]) => !(column in fields) && !(column === 'count' && cell === '1'));
  if (stray) refuse(`A row of the kind ${kind} has no ${stray[0]}. Clear ${quoted(stray[1])}, or change the kind.`);
  const typed = Object.fromEntries(
    given.map(([column, cell]) => [column, plainCell(fields[column], cell, headings?.get(column))]),
  );
  return { kind, input: readInput(fields, typed), number };
}

/** Many people head the kinds, or the profiles, “Type”. */
function withTypePlaced(entry: Entry, { headings }: Listing, kinds: readonly RosterKind[]): Entry {
  const { cells } = entry;
  if (!headings.has('kind') && kindCalled(kinds, cells.get('type'))) return renamed(entry, 'type', 'kind');
  const stated = kindCalled(kinds, cells.get('kind'));
  const isProfiledUnit = (kind: RosterKind): boolean =>
    isSeated(kind) &&
    !('type' in kind.fields) &&
    [...cells.keys()].every((column) => column === 'kind' || (column === 'type' ? 'profile' : column) in kind.fields);
  return !cells.has('profile') && (stated ? [stated] : kinds).some(isProfiledUnit)
    ? renamed(entry, 'type', 'profile')
    : entry;
}

/** A count may be written in the name, as in `3x Camel`, and the names may be headed with their kind. */
function withNameRead({ number, cells }: Entry, { headings }: Listing, kinds: readonly RosterKind[]): Entry {
  const read = new Map(cells);
  const { name, count } = at(`Row ${number}`, () => splitCount(headings.has('count') ? '' : (cells.get('name') ?? '')));
  if (count) read.set('name', name).set('count', String(count));
  const headed = kindCalled(kinds.filter(isSeated), headings.get('name'));
  if (headed && !cells.has('kind')) read.set('kind', headed.kind);
  return { number, cells: read };
}

function entriesOfListing(listing: Listing, kinds: readonly RosterKind[]): Reading<Entry[]> {
  const { entries, headings, unread, notes } = listing;
  if (!headings.has('name')) refuse('No column holds the units’ names. Give one the heading name.');
  // Other columns of numbers, such as points, are common in a roster.
  if (!headings.has('count'))
    refusePossibleCounts(unread.filter(({ heading }) => NUMBER_HEADING.test(headingKey(heading))));
  const last = entries.length > 1 ? entries.at(-1) : undefined;
  const summed = [...(last?.cells.values() ?? [])];
  const isSum = summed.some(isTotal) || summed.every((cell) => countIn(cell) !== undefined && !last?.cells.has('name'));
  const total = last && isSum && !kindCalled(kinds, last.cells.get('kind')) ? [last.number] : [];
  const none = entries.filter(({ cells }) => countIn(cells.get('count') ?? '') === 0).map(({ number }) => number);
  const leftOut = new Set([...total, ...none]);
  return {
    content: entries
      .filter(({ number }) => !leftOut.has(number))
      .map((entry) => withNameRead(withTypePlaced(entry, listing, kinds), listing, kinds)),
    notes: [...notes, ...rowsNote('Left out, having a count of 0', none), ...rowsNote('Left out as a total', total)],
  };
}

/** Checks each row by itself. `rehearseRoster` then finds whether the rules accept them together. */
export function readRoster(sheet: Sheet, rules: RuleSet): Reading<RosterRow[]> {
  const [kinds, headings] = [rosterKinds(rules), rosterHeadings(rules)];
  const header = findHeader(sheet, headings);
  const listing = header && readListing(header, headings, { column: 'name', pick: firstOfWords });
  const { content: entries, notes } = listing ? entriesOfListing(listing, kinds) : entriesWithoutHeader(sheet, rules);
  if (entries.length > MOST_ROSTER_ROWS) refuse(`A roster can have at most ${MOST_ROSTER_ROWS} rows.`);
  if (entries.length === 0) refuse('A roster needs at least one row.');
  const guessed = kinds.length > 1 ? entries.filter(({ cells }) => !cells.has('kind')).map(({ number }) => number) : [];
  const guess = `The kind was worked out from the columns in ${rowList(guessed)}. A kind column settles it.`;
  return {
    content: entries.map((entry) => at(`Row ${entry.number}`, () => rosterRow(kinds, entry, listing?.headings))),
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
