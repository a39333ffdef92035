import { quoted } from '../../report/text.ts';
import { filled, type Grid, isWide, type Row, textOf } from '../grid/grid.ts';
import { gridOfText } from '../grid/text.ts';
import { MOST_COLUMNS } from '../limits.ts';
import { type Answers, askWhether } from '../questions.ts';
import { bestReach, diceIn, isRollHeading } from './dice.ts';
import { isTotals, leadingSpans } from './spans.ts';

const WORD_GAP = /(?<!\d or) +(?!or (?:less|more))/i;
const ROW_LABEL = /^[-+−<>=≤≥]{0,3}\d\S*(?<!:)(?: |$)/;
const LISTED_TOTALS = /^\d+(?:, ?\d+)+:? \p{L}/u;
/** A command's option cannot hold a line break, so `Die,1:1,2:1; 1-3,AR,EX; 4-6,EX,DR` is three rows. */
const TYPED_TABLE = /^(?![^;]*: |(?!\d+d\d)[\d<>≤≥])(?:[^;,|]*[,|]){2}[^;]*; ?[\d<>≤≥][^;]*[,|]/i;

/** False if the commas or semicolons that divided it were only a list's punctuation, as in `1, 2 Calm`. */
function isTable({ rows, lines }: Grid): boolean {
  const wide = rows.filter(isWide);
  if (!lines) return wide.length > 0;
  const texts = lines.map(textOf);
  const listed = rows.filter((row) => leadingSpans(textOf(row)) && !filled(row).some(isTotals));
  const tabled = wide.filter((row) => filled(row).some(isTotals));
  if (tabled.length === 0) return listed.length === 0 && wide.length === rows.length && !/[,;] /.test(texts[0] ?? '');
  if (wide[0] !== tabled[0] || !leadingSpans(wide.map(textOf)[0] ?? '')) return wide.length > listed.length;
  const spans = texts.flatMap((text) => leadingSpans(text)?.spans ?? []);
  if (texts.some((text) => LISTED_TOTALS.test(text)) && bestReach(spans, undefined) > 0) return false;
  return tabled.length >= listed.length && new Set(tabled.map(({ cells }) => cells.length)).size === 1;
}

const wordsIn = (row: Row): string[] => textOf(row).split(WORD_GAP, MOST_COLUMNS);

/** `Die roll 1:2 1:1 2:1`, where the words before the numbers are one corner. */
function numericHeadings(row: Row): string[] | undefined {
  const words = wordsIn(row);
  const start = words.findLastIndex((word) => !/\d/.test(word) || diceIn(word)) + 1;
  const [corner, headings] = [words.slice(0, start).join(' '), words.slice(start)];
  return headings.length > 1 && !leadingSpans(corner) ? [corner, ...headings] : undefined;
}

/** A word in each column, with single spaces between. */
function wordTable(lines: readonly Row[], answers: Answers): Row[] | undefined {
  const isRow = (row: Row | undefined): boolean => row !== undefined && ROW_LABEL.test(textOf(row));
  const top = lines.find(
    (row, index) => isRow(lines[index + 1]) && (numericHeadings(row) ?? isRollHeading(wordsIn(row)[0])),
  );
  if (!top) return undefined;
  const headings = numericHeadings(top) ?? wordsIn(top);
  const body = lines.filter((row) => row.number > top.number && isRow(row));
  const fits =
    headings.filter((word) => /[\p{L}\d]/u.test(word)).length > 2 &&
    body.every((row) => wordsIn(row).length === headings.length);
  const sure = numericHeadings(top) && (isRollHeading(headings[0]) || /\d:\d/.test(textOf(top)));
  const text = `Is each word of ${quoted(textOf(top))} a heading?`;
  if (!sure && !(fits && askWhether(answers, 'words', text, 'a word to a cell', 'a result to a row'))) return undefined;
  return lines.map((row) => ({
    ...row,
    cells: row === top ? headings : body.includes(row) ? wordsIn(row) : row.cells,
  }));
}

/** The grid in cells, if it is a table of any kind. `spaced` tables cannot show which cell of a short row is empty. */
export function tableIn(grid: Grid, answers: Answers): { rows: Row[]; spaced: boolean } | undefined {
  const lines = grid.lines ?? grid.rows;
  const [only = '', other] = lines.map(textOf);
  if (!other && TYPED_TABLE.test(only)) return { rows: gridOfText(only.replaceAll(';', '\n')).rows, spaced: false };
  if (isTable(grid)) return { rows: grid.rows, spaced: false };
  const rows = wordTable(lines, answers);
  return rows && { rows, spaced: true };
}
