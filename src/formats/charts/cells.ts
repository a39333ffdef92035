import { quoted } from '../../report/text.ts';
import { filled, type Grid, type Row } from '../grid/grid.ts';
import { MOST_COLUMNS } from '../limits.ts';
import { type Answers, ask } from '../questions.ts';
import { isRollHeading } from './dice.ts';
import { isTotals, leadingSpans } from './spans.ts';

const WIDE_GAP = / {2,}|\t| ?[│║] ?/;
const LISTED_TOTALS = /^\d+(?:, ?\d+)+:? \p{L}/u;

export const isWide = (row: Row): boolean =>
  new Set(filled(row)).size > 1 || (filled(row).some(isTotals) && filled(row).length > 1);
const textOf = (row: Row): string => filled(row).join(' ');
const splitOn = (lines: readonly Row[], gap: RegExp | string): Row[] =>
  lines.map((row) => ({
    ...row,
    cells: textOf(row)
      .split(gap, MOST_COLUMNS)
      .map((cell) => cell.trim()),
  }));

export const linesOf = ({ rows, lines }: Grid): Row[] => lines ?? rows.map((row) => ({ ...row, cells: [textOf(row)] }));

/** False if the commas or semicolons that divided it were only a list's punctuation. */
function isTable({ rows, lines }: Grid): boolean {
  const wide = rows.filter(isWide);
  if (!lines) return wide.length > 0;
  if (
    lines.filter((row) => LISTED_TOTALS.test(textOf(row))).length > 1 &&
    !wide.some((row) => !/\d/.test(filled(row)[0] ?? '') || isRollHeading(filled(row)[0]))
  )
    return false;
  const listed = rows.filter((row) => leadingSpans(filled(row)[0] ?? '') && !filled(row).some(isTotals));
  const tabled = wide.filter((row) => filled(row).some(isTotals));
  const headless =
    wide[0] === tabled[0] &&
    filled(wide[0] ?? { number: 0, cells: [] })
      .slice(0, 1)
      .every(isTotals);
  const ragged = new Set(tabled.map(({ cells }) => cells.length)).size > 1;
  return tabled.length > 0 && (headless ? tabled.length >= listed.length && !ragged : wide.length > listed.length);
}

/** A command's option cannot hold a line break, so `Die,1:1,2:1; 1-3,AR,EX; 4-6,EX,DR` is three rows. */
function typedTable([only, ...others]: readonly Row[]): Row[] | undefined {
  if (!only || others.length > 0) return undefined;
  const lines = textOf(only)
    .split(';', MOST_COLUMNS * 3)
    .filter((part) => part.trim());
  const gap = lines[0]?.includes('|') ? '|' : ',';
  const rows = splitOn(
    lines.map((line, index) => ({ number: index + 1, cells: [line] })),
    gap,
  );
  const [top = [], ...below] = rows.map(({ cells }) => cells);
  const even = below.length > 0 && top.length > 2 && below.every(({ length }) => length === top.length);
  return even && !/^\S+: |^[\d<>≤≥]\S* /.test(top[0] ?? '') ? rows : undefined;
}

/** Columns lined up with spaces, as they are copied from a page. */
function spacedTable(lines: readonly Row[], answers: Answers): Row[] | undefined {
  const aligned = splitOn(lines, WIDE_GAP).map((row) => ({ ...row, cells: filled(row) }));
  const widths = aligned.filter(({ cells }) => cells.length > 2);
  if (
    widths.length > 1 &&
    widths.length * 2 > aligned.filter(({ cells }) => leadingSpans(cells[0] ?? '')).length &&
    !isTotals(aligned[0]?.cells[0])
  )
    return aligned;

  const words = splitOn(lines, /(?<![\d] or|^die|^dice) +(?!or (?:less|more))/i);
  const body = words.filter(({ cells }) => isTotals(cells[0]));
  const top = words[words.findIndex(({ cells }) => isTotals(cells[0])) - 1];
  const width = top?.cells.length ?? 0;
  if (!top || width < 3 || body.length < 2 || !isRollHeading(top.cells[0])) return undefined;
  const numeric = top.cells.slice(1).every((cell) => /\d/.test(cell));
  const table = words.map((row, index) => (row === top || body.includes(row) ? row : (lines[index] ?? row)));
  if (numeric) return table;
  if (body.some(({ cells }) => cells.length !== width)) return undefined;
  const options = [
    { value: 'columns', label: `${width - 1} columns, a word in each` },
    { value: 'one', label: 'One result in each row' },
  ];
  return ask(answers, { id: 'words', text: `What is under ${quoted(textOf(top))}?`, options }) === 'columns'
    ? table
    : undefined;
}

/** The grid in cells, if it is a table of any kind. `spaced` tables cannot show which cell of a short row is empty. */
export function tableIn(grid: Grid, answers: Answers): { rows: Row[]; spaced: boolean } | undefined {
  const typed = typedTable(linesOf(grid));
  if (typed || isTable(grid)) return { rows: typed ?? grid.rows, spaced: false };
  const rows = spacedTable(linesOf(grid), answers);
  return rows && { rows, spaced: true };
}
