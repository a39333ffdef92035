import { parseNumericRoll } from '../../dice/notation/numeric.ts';
import {
  type Chart,
  type ChartRow,
  covers,
  LONGEST_RESULT,
  MOST_CHART_ROWS,
  type Span,
  spanText,
  totalsText,
} from '../../engine/charts.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import {
  belowTitle,
  type Entry,
  entriesOf,
  type Fallback,
  findHeader,
  type Headings,
  headingsFor,
  readListing,
  rowList,
  titleNote,
} from '../columns.ts';
import { isNumeric } from '../counts.ts';
import { writeCsv } from '../exports/csv.ts';
import { filled, type Grid, type Row } from '../grid/grid.ts';
import type { Answers } from '../questions.ts';
import { type Sheet, sheetOf } from '../sheet.ts';
import { at, type NamedFile, passes, type Reading } from '../upload.ts';
import { leadingSpans, looksLikeTotals, readSpans } from './spans.ts';

type Numbered = ChartRow & { number: number };

interface Draft {
  rows: Numbered[];
  /** Headings and titles, the nearest first, where the dice may be named. */
  captions: string[];
  notes: string[];
}

const LONGEST_ROLL = 60;
const MOST_PROBLEMS = 5;
const ZERO_ON_D10 = 'Write a d10’s 0 as 10, or roll d10-1 for totals of 0–9.';
const SEMICOLON_BETWEEN = /;(?= ?[-−<>≤≥]?=?\d| (?:up to|under|over) \d)/i;
const COMMA_BETWEEN = /(?<!\d),(?= [<>≤≥]?=?\d)/;
const DICE_IN_WORDS = /(?<![\p{L}\d])\d{0,3}d(?:\d{1,4}|%)(?: ?[+-] ?\d{1,3}(?!\d*d))?(?![\p{L}\d])/iu;
/** By their lowest and highest totals. */
const USUAL_ROLLS = new Map([
  ...[6, 8, 10, 12, 20, 100].map((sides) => [`1 ${sides}`, `d${sides}`] as const),
  ['2 12', '2d6'],
  ['3 18', '3d6'],
  ['11 66', 'd66'],
]);

const named = headingsFor({
  roll: ['dice', 'die', 'score', 'dice roll', 'die roll', 'range', 'total', 'throw'],
  from: ['min', 'low', 'minimum'],
  to: ['max', 'high', 'maximum'],
  result: ['results', 'outcome', 'event'],
  text: ['description', 'effect', 'details', 'notes'],
});

const isRoll = (text: string): boolean =>
  text.length <= LONGEST_ROLL && /d/i.test(text) && /[\d%]|df/i.test(text) && passes(() => parseNumericRoll(text));

const CHART_HEADINGS: Headings = (heading) =>
  named(heading) ?? (isRoll(heading.replace(/^(?:roll|score) | (?:roll|score)$/i, '')) ? 'roll' : undefined);

function chartRows(number: number, spans: readonly Span[], result: string): Numbered[] {
  if (!result) refuse('It has no result. Say what happens, if only “Nothing”.');
  if (result.length > LONGEST_RESULT) refuse(`The result is over ${LONGEST_RESULT} characters. Shorten it.`);
  for (const { low, high } of spans)
    if (low !== null && high !== null && low > high)
      refuse(`${low}-${high} runs backwards. Put the lower number first.`);
  return spans.map((span) => ({ ...span, result, number }));
}

function rowsOfEntry({ number, cells }: Entry): Numbered[] {
  const [from, to] = [cells.get('from'), cells.get('to')];
  const totals = cells.get('roll') ?? (from && to ? `${from} to ${to}` : (from ?? to));
  const result = ['result', 'text'].flatMap((column) => cells.get(column) ?? []).join(': ');
  return at(`Row ${number}`, () =>
    chartRows(
      number,
      readSpans(totals ?? refuse(`${quoted(result)} has no total. Give one, such as 3 or 1-2.`)),
      result,
    ),
  );
}

const captionsOf = (rows: readonly Row[]): string[] => rows.toReversed().flatMap(filled);

function draftOfBareTable({ rows }: Grid): Draft {
  const { title, body } = belowTitle(rows);
  const first = body[0]?.cells.findIndex(Boolean) ?? 0;
  const paired = body.every((row) => filled(row).length > 2 && filled(row).slice(0, 2).every(looksLikeTotals));
  const columns = [...Array<undefined>(first), ...(paired ? ['from', 'to'] : ['roll']), 'result', 'text'];
  return { rows: entriesOf(body, columns).flatMap(rowsOfEntry), captions: captionsOf(title), notes: titleNote(title) };
}

/** `d6: 1-2 Evades; 3 Rudder; 4+ Hit` on one line, or a row to a line. */
function draftOfLines(lines: readonly Row[]): Draft {
  const [last] = lines.slice(-1);
  const oneLine = lines.filter(({ cells: [line = ''] }) => leadingSpans(line)).length <= 1;
  const only = last?.cells[0] ?? '';
  const parts = oneLine ? only.split(only.includes(';') ? SEMICOLON_BETWEEN : COMMA_BETWEEN, MOST_CHART_ROWS + 2) : [];
  const [, caption, opening] = /^([^:]{1,80}):(.*)$/s.exec(parts[0] ?? '') ?? [];
  const captioned = caption !== undefined && opening !== undefined && !leadingSpans(caption);
  const typed = (captioned ? parts.with(0, opening) : parts).map((part, index) => ({
    number: index + 1,
    cells: [part],
  }));
  const items = (parts.length > 1 ? [...lines.slice(0, -1), ...typed] : lines).map(
    ({ number, cells: [line = ''] }) => ({
      number,
      cells: [line.trim().replace(/^[*•] |^- (?=\d)|;$/g, '')],
    }),
  );
  const start = items.findIndex(({ cells: [line = ''] }) => leadingSpans(line));
  const title = items.slice(0, Math.max(0, start));
  const rows = items.slice(title.length).flatMap(({ number, cells: [line = ''] }) =>
    at(`Row ${number}`, () => {
      const { spans, rest } =
        leadingSpans(line) ??
        refuse(`${quoted(line)} does not begin with a total. Write rows as 1-2 Evades; 3 Rudder; 4+ Hit.`);
      return chartRows(number, spans, rest.replace(/^\s*(?:[-=]>|[:.)=,|→]|[-–—](?= ))/, '').trim());
    }),
  );
  const unused = title.filter(({ cells: [line = ''] }) => !isRoll(line.replace(/:$/, '')));
  return { rows, captions: [...(captioned ? [caption] : []), ...captionsOf(title)], notes: titleNote(unused) };
}

function isBareChart({ rows }: Grid): boolean {
  const { body } = belowTitle(rows);
  const fitting = body.map(filled).filter(([first = '', ...rest]) => rest.length > 0 && looksLikeTotals(first));
  return body.length > 1 && fitting.length * 2 > body.length;
}

/** A chart with its totals along the top and the results beneath, turned on its side. Its rows are then its columns. */
function upright({ grids }: Sheet): Sheet | undefined {
  for (const { rows } of grids) {
    const { title, body } = belowTitle(rows);
    const [totals = [], results = []] = body.map(({ cells }) => cells);
    const along = totals.filter(Boolean).slice(1);
    if (body.length !== 2 || along.length < 3 || !along.every(looksLikeTotals)) continue;
    const turned = totals.map((total, index) => ({ number: index + 1, cells: [total, results[index] ?? ''] }));
    const above = title.map((row) => ({ ...row, number: 0 }));
    return { grids: [{ rows: [...above, ...turned.filter((row) => filled(row).length > 0)], notes: [] }], lines: [] };
  }
  return undefined;
}

/** With no result column, a lone column of words before the text is the result. */
const RESULT: Fallback = {
  column: 'result',
  pick(unread, columns) {
    const [only, ...others] = unread.filter((column) => !isNumeric(column));
    const text = columns.indexOf('text');
    return only && others.length === 0 && (text < 0 || only.index < text) ? only : undefined;
  },
};

function draftOf(sheet: Sheet): Draft {
  const header = findHeader(sheet, CHART_HEADINGS);
  if (!header || filled(header.row).some((cell) => leadingSpans(cell))) {
    const table = sheet.grids.find((grid) => sheet.lines.length === 0 || isBareChart(grid));
    return table ? draftOfBareTable(table) : draftOfLines(sheet.lines);
  }
  // In a table of two columns, whatever is not the roll is the result.
  const pair = filled(header.row);
  const headings: Headings = (heading) =>
    CHART_HEADINGS(heading) ??
    (pair.length === 2 && heading ? (pair.map(CHART_HEADINGS).includes('roll') ? 'result' : 'roll') : undefined);
  const listing = readListing(header, headings, RESULT);
  const has = (column: string): boolean => listing.headings.has(column);
  if (!(has('roll') || has('from')) || !(has('result') || has('text')))
    refuse(`Row ${header.row.number}: a chart needs two columns, headed with its dice (such as 2d6) and result.`);
  const above = header.grid.rows.filter(({ number }) => number < header.row.number);
  return {
    rows: listing.entries.flatMap(rowsOfEntry),
    captions: [listing.headings.get('roll') ?? '', ...captionsOf(above)],
    notes: listing.notes,
  };
}

function rollOf({ rows, captions, notes }: Draft, given: string | undefined): Reading<string> {
  const written = captions
    .map((caption) => (isRoll(caption) ? caption : DICE_IN_WORDS.exec(caption)?.[0]))
    .find(Boolean);
  const stated = given ?? written;
  if (stated !== undefined) {
    const overruled = written && written.toLowerCase() !== stated.toLowerCase();
    return {
      content: stated,
      notes: [...notes, ...(overruled ? [`Rolled on ${stated}, though the file says ${written}.`] : [])],
    };
  }
  const ends = rows.flatMap(({ low, high }) => [low ?? [], high ?? []].flat());
  const usual =
    USUAL_ROLLS.get(`${Math.min(...ends)} ${Math.max(...ends)}`) ??
    refuse('The chart does not say what is rolled. Give roll: (such as 2d6), or head the first column with the dice.');
  return { content: usual, notes: [...notes, `No dice are named, so ${usual} was taken from the totals.`] };
}

function overlaps(rising: readonly Numbered[]): string[] {
  return rising.flatMap((row, index) => {
    const other = rising.slice(0, index).find(({ high }) => (high ?? Infinity) >= (row.low ?? -Infinity));
    if (!other) return [];
    const high = other.high === null || row.high === null ? (other.high ?? row.high) : Math.min(other.high, row.high);
    return `Rows ${other.number} and ${row.number} overlap at ${spanText({ low: row.low, high })}.`;
  });
}

export const looksLikeChart = (grid: Grid): boolean =>
  passes(() => readChart(grid, {})) ||
  (findHeader(sheetOf(grid), CHART_HEADINGS)?.known ?? 0) > 1 ||
  grid.rows.some(({ cells: [first = ''] }) => /^(?:\w+: )?\d+(?:\+|[-–]\d| to \d)/.test(first));

export function readChart(grid: Grid, _answers: Answers, givenRoll?: string): Reading<Chart> {
  const sheet = sheetOf(grid);
  const draft = draftOf(upright(sheet) ?? sheet);
  if (draft.rows.length > MOST_CHART_ROWS) refuse(`A chart can have at most ${MOST_CHART_ROWS} rows.`);
  const { content: typed, notes } = rollOf(draft, givenRoll);
  const roll = typed.toLowerCase().replace(/^1d/, 'd');
  const totals = parseNumericRoll(roll)
    .chances()
    .map(({ outcome }) => outcome);
  const rows = draft.rows.toSorted((one, other) => (one.low ?? -1e9) - (other.low ?? -1e9));
  const gaps = totals.filter((total) => !rows.some((row) => covers(row, total)));
  const problems = [
    ...(gaps.length > 0 ? [`There is a gap: no row covers ${totalsText(gaps)}.`] : []),
    ...(roll === 'd10' && gaps.includes(10) && rows.some((row) => row.low === 0) ? [ZERO_ON_D10] : []),
    ...overlaps(rows),
  ];
  if (problems.length > 0)
    refuse(`${problems.slice(0, MOST_PROBLEMS).join(' ')} Each total of ${roll} needs exactly one row.`);
  const beyond = rows.filter((row) => !totals.some((total) => covers(row, total))).map(({ number }) => number);
  return {
    content: { roll, rows: rows.map(({ low, high, result }) => ({ low, high, result })) },
    notes: [...notes, ...(beyond.length > 0 ? [`Only a modifier can reach ${rowList(beyond)}.`] : [])],
  };
}

/** Ranges are written with “to”, since a spreadsheet would turn 1-2 into a date. */
export function writeChart(name: string, { roll, rows }: Chart): NamedFile {
  return writeCsv(name, [[roll, 'result'], ...rows.map((row) => [spanText(row, ' to '), ...[row.result].flat()])]);
}
