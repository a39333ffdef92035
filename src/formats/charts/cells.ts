import { quoted } from '../../report/text.ts';
import { filled, type Grid, type Row } from '../grid/grid.ts';
import { MOST_COLUMNS } from '../limits.ts';
import { type Answers, ask } from '../questions.ts';
import { bestReach, diceIn, isRollHeading } from './dice.ts';
import { isTotals, leadingSpans } from './spans.ts';

const DEEPEST_HEADINGS = 8;
const BOX_SIDE = /[│┃║]/;
const WORD_GAP = /(?<!\d or) +(?!or (?:less|more))/i;
const ROW_LABEL = /^[-+−<>=≤≥]{0,3}\d.*(?<!:)$/;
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

/** `1, 2 Calm` and `3, 4 Rain`, where the commas join totals that together make up a roll. */
function listsTotals(lines: readonly Row[]): boolean {
  const texts = lines.map(textOf);
  const spans = texts.flatMap((text) => leadingSpans(text)?.spans ?? []);
  return texts.some((text) => LISTED_TOTALS.test(text)) && bestReach(spans, undefined) > 0;
}

/** False if the commas or semicolons that divided it were only a list's punctuation. */
function isTable({ rows, lines }: Grid): boolean {
  const wide = rows.filter(isWide);
  if (!lines) return wide.length > 0;
  const listed = rows.filter((row) => leadingSpans(filled(row)[0] ?? '') && !filled(row).some(isTotals));
  const tabled = wide.filter((row) => filled(row).some(isTotals));
  const [top = []] = wide.map(filled);
  if (tabled.length === 0)
    return listed.length === 0 && wide.length === rows.length && !/[,;] /.test(lines.map(textOf)[0] ?? '');
  if (!isTotals(top[0])) return wide.length > listed.length;
  const even = new Set(tabled.map(({ cells }) => cells.length)).size === 1;
  return even && tabled.length >= listed.length && !listsTotals(lines);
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

/** A table drawn with box characters, without its ruled lines. */
function boxedTable(lines: readonly Row[]): Row[] | undefined {
  const worded = lines.filter((row) => /[\p{L}\d]/u.test(textOf(row)));
  return worded.some((row) => BOX_SIDE.test(textOf(row))) ? splitOn(worded, BOX_SIDE) : undefined;
}

/** `Die roll 1:2 1:1 2:1`, where the words before the numbers are one corner. */
function numericHeadings(words: readonly string[]): string[] | undefined {
  const start = words.findLastIndex((word) => !/\d/.test(word) || diceIn(word)) + 1;
  const [corner, headings] = [words.slice(0, start).join(' '), words.slice(start)];
  const least = isRollHeading(corner) || /\d:\d/.test(headings.join()) ? 2 : 3;
  return headings.length >= least && !leadingSpans(corner) ? [corner, ...headings] : undefined;
}

/** A word in each column, with single spaces between. */
function wordTable(lines: readonly Row[], answers: Answers): Row[] | undefined {
  const words = splitOn(lines, WORD_GAP);
  const numbered = words.findIndex(({ cells }) => leadingSpans(cells[0] ?? ''));
  const isRow = (row: Row | undefined): boolean => ROW_LABEL.test(row?.cells[0] ?? '');
  const start = words.findIndex(
    ({ cells }, index) => index < DEEPEST_HEADINGS && numericHeadings(cells) && isRow(words[index + 1]),
  );
  const top = words[start < 0 ? numbered - 1 : start];
  if (!top) return undefined;
  const headings = numericHeadings(top.cells) ?? top.cells;
  const body = words.filter((row) => row.number > top.number && isRow(row));
  const even = body.length > 1 && body.every(({ cells }) => cells.length === headings.length);
  const table = words.map((row, index) =>
    row === top ? { ...row, cells: headings } : body.includes(row) ? row : (lines[index] ?? row),
  );
  if (start >= 0) return even || isRollHeading(headings[0]) ? table : undefined;
  const worded = headings.filter((word) => /[\p{L}\d]/u.test(word));
  if (!even || worded.length < 3 || !isRollHeading(headings[0])) return undefined;
  const options = [
    { value: 'columns', label: `${headings.length - 1} columns, a word in each` },
    { value: 'one', label: 'One result in each row' },
  ];
  const text = `What is under ${quoted(textOf(top))}?`;
  return ask(answers, { id: 'words', text, options }) === 'columns' ? table : undefined;
}

/** The grid in cells, if it is a table of any kind. `spaced` tables cannot show which cell of a short row is empty. */
export function tableIn(grid: Grid, answers: Answers): { rows: Row[]; spaced: boolean } | undefined {
  const typed = typedTable(linesOf(grid)) ?? boxedTable(linesOf(grid));
  if (typed || isTable(grid)) return { rows: typed ?? grid.rows, spaced: false };
  const rows = wordTable(linesOf(grid), answers);
  return rows && { rows, spaced: true };
}
