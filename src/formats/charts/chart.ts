import { isRoll } from '../../dice/notation/numeric.ts';
import {
  type Chart,
  covers,
  LONGEST_CHART,
  LONGEST_HEADING,
  LONGEST_RESULT,
  MOST_CHART_COLUMNS,
  MOST_CHART_ROWS,
  MOST_FOOTNOTES,
  resultsOf,
  type Span,
  spanText,
} from '../../engine/charts/charts.ts';
import { replaceMarks, textsOf } from '../../engine/charts/marks.ts';
import { Refusal, refuse } from '../../report/refusal.ts';
import { clip, quoted } from '../../report/text.ts';
import { writeCsv } from '../exports/csv.ts';
import { distinct, filled, type Grid, type Row, rowList, textOf } from '../grid/grid.ts';
import { type Answers, Unanswered } from '../questions.ts';
import { at, attempt, type NamedFile, type Reading } from '../upload.ts';
import { tableIn } from './cells.ts';
import { isDescriptive, NOTE_MARK, type Roles, rolesIn } from './columns.ts';
import { checkCover, isRollHeading, rollFor, saysWhatToRoll, totalsOf } from './dice.ts';
import { captionsOf, type Entry, type Layout } from './layout.ts';
import { listLayout, rowIn } from './list.ts';
import { numbersInDate } from './mangled.ts';
import { askDates } from './scale.ts';
import { byLow } from './spans.ts';
import { tableLayout } from './table.ts';
import { turned } from './turning.ts';

/** Titles, wrapped lines and footnotes take lines too. */
const MOST_LINES = 3 * MOST_CHART_ROWS;
const MOST_CELLS = (MOST_CHART_ROWS + MOST_FOOTNOTES) * MOST_CHART_COLUMNS;
const EMPTY_CELL = '—';
const FOOTNOTE_MARK = '# ';
const RANGE_OR_ODDS = /^(?:\w+: )?\d+(?:\+|[-–]\d| to \d)|\b\d:\d \d:\d\b/;
const UNMARKED = /\b(?:\d*d\d+|\d+D\d+|D6)\b|\b[Rr]oll (?:again )?on\b/;

function refuseTooLarge(): never {
  refuse(`A chart can have at most ${MOST_CHART_ROWS} rows and ${MOST_CHART_COLUMNS} columns.`);
}

export const rollsOutside = ({ captions = [] }: Grid): string[] =>
  captions.filter((caption) => /d/i.test(caption) && isRoll(caption));

/** With what its entries are numbered by. */
function layoutOf(grid: Grid, roll: string | undefined, answers: Answers): [Layout, 'Row' | 'Column'] {
  if (grid.rows.length > MOST_LINES || grid.rows.flatMap(filled).length > MOST_CELLS) refuseTooLarge();
  const table = tableIn(grid, answers);
  if (!table) return [listLayout(grid.lines ?? grid.rows, roll, answers), 'Row'];
  const rows = turned(table.rows, roll, answers);
  const unit = rows ? 'Column' : 'Row';
  return [tableLayout(rows ?? table.rows, unit, table.spaced, answers), unit];
}

/** As it was written, if its commas are only punctuation. */
function footnoteIn(row: Row, { lines = [] }: Grid): string {
  const cells = distinct(row);
  const line = lines.find(({ number }) => number === row.number)?.cells[0] ?? '';
  const isProse = [', ', '; '].some((stop) => line.startsWith(cells[0] + stop));
  const text = isProse ? line.replace(/[,;\s]+$/, '') : cells.join(cells.length === 2 ? ' = ' : ' · ');
  return clip(text.replace(/^# (?=\S)/, ''), LONGEST_RESULT);
}

/** A 0 that comes straight after 9 is a d10's ten. */
function withTen(entries: readonly Entry[]): Entry[] {
  const spans = entries.flatMap((entry) => entry.spans);
  const [nine, zero] = spans.slice(-2);
  const ten = (span: Span): Span =>
    span === zero && zero.low === 0 && zero.high === 0 && nine?.high === 9 ? { low: 10, high: 10 } : span;
  return entries.map((entry) => ({ ...entry, spans: entry.spans.map(ten) }));
}

function checkRow(spans: readonly Span[], cells: readonly string[]): void {
  if (!cells[0]) refuse('It has no result. Say what happens, if only “Nothing”.');
  if (cells.some(({ length }) => length > LONGEST_RESULT))
    refuse(`The result is over ${LONGEST_RESULT} characters. Shorten it.`);
  for (const { low, high } of spans)
    if (low !== null && high !== null && low > high)
      refuse(`${low}-${high} runs backwards. Put the lower number first.`);
}

function checkHeadings({ across, details }: Roles): void {
  const names = across?.columns.map(({ name }) => name) ?? [];
  const all = [...names, ...details.map(({ heading }) => heading)];
  if (all.length > MOST_CHART_COLUMNS) refuseTooLarge();
  const long = all.find(({ length }) => length > LONGEST_HEADING);
  if (long) refuse(`The heading ${quoted(long)} is over ${LONGEST_HEADING} characters. Shorten it.`);
  const twice = names.find(
    (name, index) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index,
  );
  if (twice) refuse(`Two columns are headed ${quoted(twice)}. Give each a heading of its own.`);
}

/** In a combat table a cell may be empty, and losses such as 1/2 may have become dates. */
function cellReader({ results, across }: Roles, answers: Answers): (cell: string) => string {
  if (!across) return (cell) => cell;
  const dates = [...new Set(results.flatMap(({ cells }) => cells).filter(numbersInDate))];
  const typed = dates.length > 0 ? askDates(dates, '/', answers) : (cell: string): string => cell;
  return (cell) => typed(cell) || EMPTY_CELL;
}

function unmarkedNote(chart: Chart): string[] {
  const words = textsOf(chart).find((text) => UNMARKED.test(replaceMarks(text, () => '')));
  return words
    ? [
        `${quoted(words)} is shown as written. The bot rolls only what is in square brackets, such as [d6] or [roll on Critical].`,
      ]
    : [];
}

export function checkLength(chart: Chart): void {
  if (textsOf(chart).join('').length > LONGEST_CHART) refuse(`A chart can hold at most ${LONGEST_CHART} characters.`);
}

export function readChart(grid: Grid, answers: Answers, givenRoll?: string): Reading<Chart> {
  const [layout, unit] = layoutOf(grid, givenRoll, answers);
  const entries = withTen(layout.entries);
  const spans = entries.flatMap((entry) => entry.spans);
  if (spans.length > MOST_CHART_ROWS) refuseTooLarge();
  const roles = rolesIn(layout, answers);
  const { across, results, details } = roles;
  checkHeadings(roles);
  const readCell = cellReader(roles, answers);
  const rows = entries
    .flatMap(({ number, spans }, index) => {
      const own = results.map(({ cells }) => readCell(cells[index] ?? ''));
      const more = details.map(({ cells }) => cells[index] ?? '');
      at(`${unit} ${number}`, () => checkRow(spans, [...own, ...more]));
      return spans.map((span) => ({
        ...span,
        result: across ? own : (own[0] ?? ''),
        ...(more.length > 0 && { details: more }),
        number,
      }));
    })
    .sort(byLow);
  const footnotes = layout.rest.map((row) => footnoteIn(row, grid));
  const captions = [...layout.captions, ...rollsOutside(grid), ...footnotes.filter(saysWhatToRoll)];
  const { content: roll, notes } = rollFor(spans, captions, givenRoll, answers);
  checkCover(rows, roll, unit);

  if (footnotes.length > MOST_FOOTNOTES) refuse(`A chart can have at most ${MOST_FOOTNOTES} lines of notes below it.`);
  const chart: Chart = {
    roll,
    rows: rows.map(({ number: _, ...row }) => row),
    ...(across && { across }),
    ...(details.length > 0 && { details: details.map(({ heading }) => heading) }),
    ...(footnotes.length > 0 && { footnotes }),
  };
  checkLength(chart);
  const totals = totalsOf(roll);
  const beyond = rows.filter((row) => !totals.some((total) => covers(row, total))).map(({ number }) => number);
  return {
    content: chart,
    notes: [
      ...layout.notes,
      ...notes,
      ...(across && results.some(({ cells }) => cells.includes('')) ? [`Empty cells are shown as ${EMPTY_CELL}.`] : []),
      ...(beyond.length > 0 ? [`Only a modifier can reach ${rowList(beyond)}.`] : []),
      ...unmarkedNote(chart),
    ],
  };
}

/** It has a range or odds, or numbers under a heading such as Roll, or it reads as a chart on a die of some size. */
export function looksLikeChart(grid: Grid): boolean {
  const lines = grid.rows.slice(0, 20).map((row) => textOf(row).slice(0, 200));
  if (lines.some((line) => RANGE_OR_ODDS.test(line) || /^\d?d\d+ \d/i.test(line))) return true;
  const first = lines.findIndex(rowIn);
  if (first < 0) return false;
  if (captionsOf(grid.rows.slice(0, first)).some((cell) => !/^total/i.test(cell) && isRollHeading(cell))) return true;
  const reading = attempt(() => attempt(() => readChart(grid, {}), Refusal), Unanswered);
  return !(reading instanceof Error) && lines.filter(rowIn).length > 1 && totalsOf(reading.content.roll).length > 4;
}

/** Ranges are written so that a spreadsheet does not turn them into dates. */
export function writeChart(name: string, { roll, rows, across, details = [], footnotes = [] }: Chart): NamedFile {
  const scale = across?.scale === 'odds' || across?.scale === 'difference' ? across.scale : 'column';
  const top = across
    ? [`${roll} \\ ${scale}`, ...across.columns.map((column) => column.name.replace(/(?<=\d ?)-(?= ?\d)/g, '–'))]
    : [roll, 'result'];
  return writeCsv(name, [
    [...top, ...details.map((heading) => (isDescriptive(heading) ? heading : heading + NOTE_MARK))],
    ...rows.map((row) => [spanText(row, ' to '), ...resultsOf(row), ...(row.details ?? [])]),
    ...footnotes.map((line) => [FOOTNOTE_MARK + line]),
  ]);
}
