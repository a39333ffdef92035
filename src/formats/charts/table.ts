import type { Span } from '../../engine/charts/charts.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { filled, leftOut, type Row, rowsNote } from '../grid/grid.ts';
import { headingsFor } from '../grid/headings.ts';
import { type Answers, ask } from '../questions.ts';
import { at } from '../upload.ts';
import { isWide } from './cells.ts';
import { isRollHeading } from './dice.ts';
import { captionsOf, continues, type Entry, isModifier, type Layout } from './layout.ts';
import { numbersInDate } from './mangled.ts';
import { isTotals, leadingSpans, overlap, spansIn } from './spans.ts';
import type { Upright } from './turning.ts';

const known = headingsFor({ from: ['min', 'low', 'minimum'], to: ['max', 'high', 'maximum'], id: ['ref', 'no'] });

const cellOf = (row: Row | undefined, column: number): string => row?.cells[column] ?? '';

/** The column of totals, or the two that hold each row's lowest and highest. */
function totalsColumns(rows: readonly Row[]): number[] {
  const wide = rows.filter(isWide);
  const columns = Array.from({ length: Math.max(...wide.map(({ cells }) => cells.length)) }, (_, index) => {
    const first = wide.findIndex((row) => isTotals(row.cells[index]));
    return {
      index,
      heading: cellOf(wide[first - 1], index),
      count: wide.filter((row) => isTotals(row.cells[index])).length,
    };
  });
  const most = Math.max(...columns.map(({ count }) => count));
  const numeric = columns.filter(({ count }) => count > 0 && count * 2 >= most);
  const headed = (name: string): number[] =>
    numeric.filter(({ heading }) => known(heading) === name).map(({ index }) => index);
  const [
    first = refuse('No column holds the totals of the dice. Give each row its totals, such as 3 or 1-2.'),
    second,
  ] = numeric;
  const rolled = columns.find(({ heading, count }) => count > 0 && isRollHeading(heading));
  const pair = [...headed('from'), ...headed('to')];
  if (pair.length === 2 && (!rolled || pair.includes(rolled.index))) return pair;
  if (rolled) return [rolled.index];
  const isPair = (row: Row): boolean =>
    filled(row).length > 2 && Number(row.cells[first.index]) <= Number(row.cells[first.index + 1]);
  if (wide.every(isPair)) return [first.index, first.index + 1];
  return [(known(first.heading) === 'id' && second ? second : first).index];
}

/** The row of headings. Of several full rows, as when each terrain has a line of odds, it asks which. */
function headingRow(above: readonly Row[], columns: readonly number[], answers: Answers): Row | undefined {
  const wide = above.filter(isWide);
  const isFull = (row: Row): boolean =>
    columns.length > 1 &&
    new Set(columns.map((column) => cellOf(row, column)).filter((cell) => /\d/.test(cell))).size * 2 > columns.length;
  const full = wide.filter(isFull).slice(0, 25);
  if (full.length < 2) return full[0] ?? wide.at(-1);
  const options = full.map((row) => ({ value: String(row.number), label: filled(row).join(' | ') }));
  const chosen = ask(answers, {
    id: 'headings',
    text: 'A chart has one row of headings. Which should it be?',
    options,
  });
  return full.find(({ number }) => String(number) === chosen);
}

/** Where headings repeat, the row above tells them apart: Infantry over Open and Cover, then Cavalry over the same. */
function headingsIn(top: Row, over: Row | undefined, columns: readonly number[]): string[] {
  const own = columns.map((column) => cellOf(top, column));
  if (new Set(own).size === own.length)
    return own.map((heading, index) => heading || cellOf(over, columns[index] ?? 0));
  return columns.map((column) =>
    `${over?.cells.slice(columns[0], column + 1).findLast(Boolean) ?? ''} ${cellOf(top, column)}`.trim(),
  );
}

/** `Roll, Result, Roll, Result` is one table, set in two halves to save paper. */
function stacked(rows: Row[]): Row[] {
  const top = rows.find(isWide);
  const [first = '', ...rest] = top ? filled(top) : [];
  const half = top?.cells.indexOf(first, top.cells.indexOf(first) + 1) ?? -1;
  if (!top || half < 0 || !isRollHeading(first) || rest[0] !== top.cells[half + 1]) return rows;
  const end = rows.findLastIndex(isWide) + 1;
  const right = rows
    .slice(rows.indexOf(top), end)
    .map((row) => ({ ...row, cells: row.cells.slice(half - top.cells.indexOf(first)) }));
  const left = rows.map((row) => ({ ...row, cells: row.cells.slice(0, half) }));
  return [...left.slice(0, end), ...stacked(right).slice(1), ...left.slice(end)].filter(
    (row) => filled(row).length > 0,
  );
}

/** Where a table's parts are. */
interface Frame {
  /** The titles, and the headings. */
  above: Row[];
  title: Row[];
  top: Row | undefined;
  totalsOf(row: Row): string;
  corner: string;
  /** Those that say something, other than the totals. */
  columns: number[];
  ids: number[];
}

const usedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

function frameOf(rows: readonly Row[], answers: Answers): Frame {
  const sides = totalsColumns(rows);
  const totalsOf = (row: Row): string =>
    [...new Set(sides.map((column) => cellOf(row, column)))].filter(Boolean).join(' to ');
  const firstWide = rows.findIndex(isWide);
  const above = rows.slice(
    0,
    Math.max(
      0,
      rows.findIndex((row, index) => index >= firstWide && isTotals(totalsOf(row))),
    ),
  );
  const body = rows.slice(above.length).filter((row) => isTotals(totalsOf(row)));
  const width = Math.max(...[...body, ...above.filter(isWide).slice(-1)].map(usedWidth));
  const others = Array.from({ length: width }, (_, column) => column).filter((column) => !sides.includes(column));
  const top = headingRow(above, others, answers);
  const corner = cellOf(top, sides[0] ?? 0);

  const isId = (column: number): boolean =>
    known(cellOf(top, column)) === 'id' && body.every((row) => isTotals(row.cells[column]));
  const repeatsTotals = (column: number): boolean =>
    top?.cells[column] === corner && body.every((row) => cellOf(row, column) === totalsOf(row));
  const isUsed = (column: number): boolean => /\d/.test(cellOf(top, column)) || body.some((row) => cellOf(row, column));
  const columns = others.filter((column) => isUsed(column) && !isId(column) && !repeatsTotals(column));
  return {
    above,
    title: above.filter((row) => row !== top),
    top,
    totalsOf,
    corner,
    columns,
    ids: others.filter(isId),
  };
}

/** The rows that have totals, and the `rest`: section headings, footnotes, and any further table. */
function readBody(
  { rows, unit }: Upright,
  { above, top, totalsOf, columns }: Frame,
  spaced: boolean,
  answers: Answers,
): { entries: Entry[]; joined: number[]; rest: Row[] } {
  const [entries, joined, rest]: [Entry[], number[], Row[]] = [[], [], []];
  const body = rows.slice(above.length);
  for (const [index, row] of body.entries()) {
    if (row.cells.join() === top?.cells.join()) continue;
    const [totals, last, previous] = [totalsOf(row), entries.at(-1), body[index - 1]];
    const cells = columns.map((column) => cellOf(row, column));
    const afterBreak = previous !== undefined && previous === rest.at(-1);
    const adjoins = !afterBreak && row.number === (previous?.number ?? 0) + 1;
    // A space has been typed where the other rows have a tab.
    const undivided = adjoins && columns.length === 1 && !isWide(row) && !isTotals(totals) && leadingSpans(totals);
    const spans = undivided ? undivided.spans : spansIn(totals);
    // Totals that start again after a break are another table, such as the modifiers.
    const isTaken = (span: Span): boolean => entries.some((entry) => entry.spans.some((own) => overlap(span, own)));
    if ((afterBreak && spans?.some(isTaken)) || (!adjoins && isModifier(totals, entries)))
      return { entries, joined, rest: [...rest, ...body.slice(index)] };

    const place = `${unit} ${row.number}`;
    if (spans) {
      if (top) at(place, () => checkWidth(row, top, spaced));
      entries.push({ number: row.number, spans, cells: undivided ? [undivided.rest.trim()] : cells });
    } else if (adjoins && isWide(row) && /^[^\p{L}*†#]*\d/u.test(totals)) {
      refuse(`${place}: ${quoted(totals)} is not a total or a range. Write 3, 1-2, 4+ or 2 or less.`);
    } else if (adjoins && last && !totals && continues(filled(row).join(' '), answers)) {
      last.cells = last.cells.map((cell, column) => `${cell} ${cells[column]}`.trim());
      joined.push(row.number);
    } else rest.push(row);
  }
  return { entries, joined, rest };
}

/** `lines` is the text before it was divided, for footnotes with commas in them. */
export function tableLayout(table: Upright, spaced: boolean, lines: readonly Row[], answers: Answers): Layout {
  const rows = stacked(table.rows);
  const frame = frameOf(rows, answers);
  const { above, title, top, corner, columns, ids } = frame;
  const { entries, joined, rest } = readBody({ ...table, rows }, frame, spaced, answers);
  const dated = rows.slice(above.length).some((row) => numbersInDate(frame.totalsOf(row)));
  return {
    entries,
    unit: table.unit,
    headings:
      top &&
      headingsIn(
        top,
        title.findLast(({ number }) => number < top.number),
        columns,
      ),
    captions: [corner, ...captionsOf(title)],
    footnotes: rest.map((row) => footnoteIn(row, lines)),
    notes: [
      ...leftOut('a title', title),
      ...ids.map((column) => `The column ${quoted(cellOf(top, column))} was left out.`),
      ...rowsNote('Joined to the row above', joined),
      ...(dated ? ['A spreadsheet had made dates of some totals. They were read as ranges again.'] : []),
    ],
  };
}

function checkWidth({ cells }: Row, top: Row, spaced: boolean): void {
  const extra = cells.slice(top.cells.length).find(Boolean);
  if (spaced && (extra || (cells.length < top.cells.length && /\d/.test(top.cells.at(-1) ?? ''))))
    refuse(
      `It has ${cells.length} cells under ${top.cells.length} headings. Put commas between the cells, or a dash in each empty one.`,
    );
  if (extra)
    refuse(
      `It has more cells than there are columns, from ${quoted(extra)} on. Put quotes round a cell that holds a comma or semicolon.`,
    );
}

function footnoteIn(row: Row, lines: readonly Row[]): string {
  const cells = [...new Set(filled(row))];
  const line = lines.find(({ number }) => number === row.number)?.cells[0] ?? '';
  const isProse =
    cells.length > 1 && /[,;] /.test(line) && line.startsWith(`${cells[0]}${line[cells[0]?.length ?? 0]} `);
  if (isProse) return line.replace(/[,;\s]+$/, '');
  return cells.join(cells.length === 2 && !cells.join().includes('=') ? ' = ' : ' · ');
}
