import Papa from 'papaparse';
import { refuse } from '../../report/refusal.ts';
import { MOST_COLUMNS, MOST_ROWS } from '../limits.ts';
import { tidyLines } from '../upload.ts';
import { type Grid, rowsOf } from './grid.ts';

const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 50;
const LONGEST_ALIGNED = 300;
/** A word processor puts a tab after each bullet, which does not make its list a table. */
const BULLET_AND_TAB = /^(?:[•·▪◦*]|(\d{1,4}[.)]))\t/gm;
const MARKDOWN_RULE = /^(?=.*\|)(?=.*-)[-|:+ ]+$/;
const EMPHASIS = /(\*\*|__|`)(\S.{0,500}?)\1|^[*_]([^*_]+)[*_]$/g;

function parsed(text: string, delimiter: string, preview: number): Papa.ParseResult<string[]> {
  // The parser takes a quotation mark as opening a cell only when no space comes before it.
  const spacedQuote = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*){0,1000}")`, 'gm');
  const parse = (mended: string): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(mended, { delimiter, newline: '\n', preview, fastMode: false });
  const tight = text.replace(spacedQuote, '$1$2');
  const result = parse(tight);
  if (result.errors.length === 0 || result.errors.length > MOST_ROWS) return result;
  // A cell that begins with speech, as in "Break left!" he cried, is pasted from a spreadsheet with no quotes of its own.
  const plain = `[^"\\n${delimiter}]`;
  const speech = new RegExp(`(?<=^|[${delimiter}])"${plain}+" ${plain}+(?=[${delimiter}]|$)`, 'gm');
  return parse(tight.replace(speech, (cell) => `"${cell.replaceAll('"', '""')}"`));
}

/** How well a separator makes a table of the text. Punctuation has a space after it, and falls unevenly: it scores 0. */
function fit(text: string, separator: string): number {
  const { data, errors } = parsed(text, separator, SAMPLE_ROWS);
  const rows = data.filter((cells) => cells.some((cell) => cell.trim()));
  const divided = rows.filter((cells) => cells.length > 1);
  const isTight = (cells: string[]): boolean => separator === '\t' || !/^ |^$/.test(cells.slice(1).join(''));
  const widths = divided.map(({ length }) => length);
  const even = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  const [top] = divided;
  if (!top || (rows.length === 1 && !(isTight(top) && top.some((cell) => /^(?:\d+|name)$/i.test(cell))))) return 0;
  const below = rows.length - rows.indexOf(top);
  const opensWithHeadings = isTight(top) && !/\d/.test(top.join(''));
  const regular = divided.filter(isTight).length * 2 > below || (even > 1 && even >= 0.7 * below);
  if (!regular && !opensWithHeadings) return 0;
  const score = divided.length + even + divided.filter(isTight).length / 2 + Number(opensWithHeadings);
  return errors.length > 0 ? score / 2 : score;
}

function markdown(lines: readonly string[], rule: number): Grid {
  const cellsOf = (line: string): string[] =>
    line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/, MOST_COLUMNS + 1)
      .map((cell) =>
        cell
          .trim()
          .replace(EMPHASIS, '$2$3')
          .replace(/\\([|*])/g, '$1')
          .replace(/<br ?\/?>/gi, '\n'),
      );
  const rows = rowsOf(lines.map((line) => (MARKDOWN_RULE.test(line) ? [] : cellsOf(line))));
  return { rows, notes: [], header: rule };
}

/** Joins to its row a line that is indented to just under the row's last cell. */
function unwrapped(lines: readonly string[]): string[] {
  const joined = lines.map((line) => line.trimEnd());
  let [top, indent] = [0, -1];
  for (const [index, line] of lines.entries())
    if (indent > 0 && line.search(/\S/) === indent && !line.trim().includes('  '))
      [joined[top], joined[index]] = [`${joined[top]} ${line.trim()}`, ' '];
    else [top, indent] = [index, line.trim().includes('  ') ? line.trimEnd().lastIndexOf('  ') + 2 : -1];
  return joined;
}

/** A table copied from a page, whose columns are lined up with spaces. */
function aligned(lines: readonly string[]): string[][] | undefined {
  const gapped = lines.filter(
    (line, index) =>
      line.length <= LONGEST_ALIGNED &&
      /[^\s.:]\.? {2,}\S/.test(line.replace(/^\s*\d+[.)]/, '')) &&
      (lines[index - 1] || lines[index + 1]),
  );
  const rows = new Set(gapped);
  if (gapped.length < 3 || gapped.length * 2 <= lines.filter((line) => line.trim()).length) return undefined;
  const split = (line: string): string[] => line.trim().split(/ {2,}/);
  if (new Set(gapped.map((line) => split(line).length)).size === 1)
    return lines.map((line) => (rows.has(line) ? split(line) : [line]));
  // Some cells are empty, so the columns are cut where every line has a gap.
  const ink = Array.from({ length: LONGEST_ALIGNED }, (_, place) =>
    gapped.some((line) => line[place]?.trim()) ? '#' : ' ',
  );
  const spans = [...ink.join('').matchAll(/#+(?: #+)*/g)];
  if (spans.length < 2) return undefined;
  return lines.map((line) =>
    rows.has(line) ? spans.map(({ index, 0: { length } }) => line.slice(index, index + length)) : [line],
  );
}

/** CSV with any separator, a Markdown table, or a list. */
export function gridOfText(raw: string): Grid {
  const tidy = tidyLines(raw).trimEnd().replace(/[│┃║]/g, '|');
  const bulleted = tidy.replace(BULLET_AND_TAB, (_, number = '•') => `${number} `);
  const text = bulleted.includes('\t') ? tidy : bulleted;
  const undivided = text.split('\n', MOST_ROWS + 1);
  // A spreadsheet quotes a lone cell that holds a comma.
  const lines = rowsOf(undivided.map((line) => [line.replace(/^"([^"]*)"$/, '$1')]));
  const rule = undivided.findIndex((line, index) => undivided[index - 1]?.includes('|') && MARKDOWN_RULE.test(line));
  if (rule > 0) return markdown(undivided, rule);

  const [best] = SEPARATORS.filter((separator) => text.includes(separator))
    .map((separator) => ({ separator, score: fit(text, separator) }))
    .sort((one, other) => other.score - one.score);
  const spaced = best?.separator === '\t' ? undefined : aligned(unwrapped(undivided));
  if (spaced && !(best?.score && /\S[,;|]\S|\|/.test(text.replace(/\d,\d/g, ''))))
    return { rows: rowsOf(spaced), notes: [], lines };
  if (!best?.score) return { rows: lines, notes: [] };
  const { data, errors } = parsed(text, best.separator, MOST_ROWS + 1);
  if (errors[0])
    refuse(
      `Row ${(errors[0].row ?? 0) + 1}: a quotation mark opens a cell but does not close it. Put the whole cell in quotes, and double any inside it.`,
    );
  return { rows: rowsOf(data), notes: [], lines };
}
