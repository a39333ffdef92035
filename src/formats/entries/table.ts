import { someNames } from '../../engine/names.ts';
import { lettersFor } from '../../geometry/letters.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { checkWidth, filled, type Grid, type Row, rowsNote, textOf } from '../grid/grid.ts';
import { nothingBelow } from '../grid/heading-line.ts';
import type { Headings } from '../grid/headings.ts';
import { askIfTitles, headingIn, inSections, isProse, titlesNote } from '../grid/titles.ts';
import { type Answers, ask, askWhether } from '../questions.ts';
import { type Reading, together } from '../upload.ts';
import { assignRoles, type Column, columnOptions, columnsIn, isNumeric, mayBeNames } from './columns.ts';
import { withCopies } from './copies.ts';
import { countIn, type Entry, isTotal, mentionsTotal } from './entry.ts';
import { isMarkedList } from './list.ts';

/** What a reader knows of its tables. */
export interface Layout {
  headings: Headings;
  /** Whether numbers under an unknown heading may be counts. */
  doubtsNumbers: boolean;
  /** Gives roles to the columns that no known heading accounts for. */
  claim(columns: Column[], headed: boolean): void;
}

type Part = Row & { section?: string };

const DEEPEST_HEADER = 20;
const LONGEST_GROUP = 80;

const isLone = (row: Row): boolean => filled(row).length === 1;
const hasNumber = (row: Row): boolean => filled(row).some((cell) => countIn(cell) !== undefined);
const rolesIn = (row: Row, headings: Headings): Set<string> =>
  new Set(filled(row).flatMap((cell) => headings(cell) ?? []));

/** The row that names the most known columns. One known word is enough only at the top of a block. */
export function findHeader({ rows }: Grid, headings: Headings): { row: Row; known: number } | undefined {
  const scored = rows.slice(0, DEEPEST_HEADER).flatMap((row, index) => {
    const [known, above] = [rolesIn(row, headings).size, rows[index - 1]];
    const opens = above?.number !== row.number - 1 || isLone(above);
    return known > 1 || (known > 0 && opens && !isLone(row) && !hasNumber(row)) ? { row, known } : [];
  });
  const named = scored.find(({ row, known }) => known > 1 && rolesIn(row, headings).has('name'));
  return named ?? scored.sort((one, other) => other.known - one.known)[0];
}

/** The lines of a single cell that are not entries, in a table whose entries have more. */
function titlesIn(rows: readonly Row[], answers: Answers): Row[] {
  const [full, lone] = [rows.filter((row) => !isLone(row)), rows.filter((row) => isLone(row) && !hasNumber(row))];
  const last = full.at(-1)?.number ?? 0;
  const dense = full.length > 0 && full.every((row) => hasNumber(row) || filled(row).length > 2);
  const isSure = (row: Row): boolean =>
    headingIn(textOf(row)) !== undefined || (dense && row.number > last && (isProse(row) || isTotal(textOf(row))));
  const doubtful = lone.filter((row) => dense && !isSure(row) && row.number !== last + 1);
  return [...lone.filter(isSure), ...askIfTitles(doubtful, answers)];
}

function entryOf({ number, cells, section }: Part, columns: readonly Column[]): Entry {
  const entry: Entry = { number, section, cells: new Map(), details: [] };
  for (const { index, label, role } of columns) {
    const value = cells[index];
    if (value && role) entry.cells.set(role, value);
    else if (value) entry.details.push({ label, value });
  }
  return entry;
}

/** A column before the names may say “1st Brigade” once, beside the first of that brigade's rows. */
function filledDown(rows: readonly Part[], columns: readonly Column[], answers: Answers): readonly Part[] {
  const names = columns.find(({ role }) => role === 'name')?.index ?? 0;
  const sparse = columns
    .slice(0, 2)
    .filter(
      (column) =>
        column.index < names &&
        column.role !== 'text' &&
        !isNumeric(column) &&
        rows[0]?.cells[column.index] &&
        new Set(column.cells).size === column.cells.length &&
        column.cells.length > 1 &&
        column.cells.every(({ length }) => length <= LONGEST_GROUP) &&
        rows.some(({ cells }) => cells[names] && !cells[column.index] && !mentionsTotal(cells[names])),
    );
  const labels = someNames(sparse.map(({ label }) => quoted(label)));
  const text = `Does an empty cell under ${labels} mean the same as the one above?`;
  if (sparse.length === 0 || !askWhether(answers, 'ditto', text, 'fill it in', 'leave it empty')) return rows;
  const above: string[] = [];
  return rows.map((row) => {
    const cells = [...row.cells];
    if (cells[names] && !isTotal(cells[names]))
      for (const { index } of sparse) above[index] = cells[index] ||= above[index] ?? '';
    return { ...row, cells };
  });
}

/** `sum` is the count of the rows above. */
function isSum({ cells, details }: Entry, sum: number): boolean {
  const values = [...cells.values(), ...details.map(({ value }) => value)];
  const words = values.filter((value) => !/^[\d.,]+$/.test(value));
  const count = countIn(cells.get('count'));
  if (words.some((word) => (count === sum ? mentionsTotal(word) : count !== 1 && /\bsub-?total/i.test(word))))
    return true;
  if (!cells.has('name')) return words.length === 0 || words.some(mentionsTotal);
  return count !== 1 && values.length > 1 && words.length === 1 && (count ? isTotal : mentionsTotal)(words.join());
}

/** Leaves out what has a count of 0, and sums. */
function counted(entries: readonly Entry[]): Reading<Entry[]> {
  const [content, none, notes]: [Entry[], number[], string[]] = [[], [], []];
  let sum = 0;
  for (const entry of entries) {
    const count = countIn(entry.cells.get('count'));
    if (content.length > 1 && isSum(entry, sum))
      notes.push(
        (count ?? sum) === sum
          ? `Row ${entry.number} was left out, as a total.`
          : `Row ${entry.number} gives a total of ${count}, but the rows above come to ${sum}.`,
      );
    else if (count === 0) none.push(entry.number);
    else {
      content.push(entry);
      sum += count ?? 1;
    }
  }
  return { content, notes: [...rowsNote('Left out, having a count of 0', none), ...notes] };
}

/** One table, and the titles above it. */
interface Block {
  above: Row[];
  header?: Row;
  rows: Row[];
}

function readBlock({ above, header, rows }: Block, grid: Grid, layout: Layout, answers: Answers): Reading<Entry[]> {
  if (rows.length === 0) refuse(nothingBelow(header?.number));
  for (const row of rows) if (header && !headingIn(row.cells[0] ?? '')) checkWidth(row, header);
  const titles = [...above, ...(grid.records ? [] : titlesIn(rows, answers))];
  const body = inSections([...above, ...rows], new Set(titles));
  const columns = columnsIn(body, header);
  layout.claim(columns, header !== undefined);
  const known = header && rolesIn(header, layout.headings).size > 0;
  assignRoles(columns, layout.headings, answers, layout.doubtsNumbers || !known);
  const headings = new Map(columns.flatMap(({ role, label }) => (role ? [[role, label]] : [])));
  const { content, notes } = counted(
    (grid.records ? body : filledDown(body, columns, answers)).map((row) => ({ ...entryOf(row, columns), headings })),
  );
  const taken = columns.filter(({ role, label }) => role && layout.headings(label) !== role);
  const blank = content.flatMap(({ cells, number }) => (cells.has('count') || cells.has('kind') ? [] : number));
  return {
    content: headings.has('count') ? content : withCopies(content, answers),
    notes: [
      ...titlesNote(titles),
      ...taken.map(({ label, role }) => `${quoted(label)} was read as the ${role}.`),
      ...rowsNote('Taken as one, having no count', headings.has('count') ? blank : []),
      ...notes,
    ],
  };
}

/** With no known heading, words above numbers are headings, and a table of words alone has to be asked about. */
function unknownHeader(grid: Grid, top: Row, body: Row[], answers: Answers): Row | 'none' | 'list' {
  const numeric = columnsIn(body.length > 1 ? body.slice(1) : body).filter(isNumeric);
  if (numeric.length > 0 && !hasNumber(top)) return numeric.some(({ index }) => top.cells[index]) ? top : 'none';
  if (numeric.length > 0) return 'none';
  if (grid.lines && isMarkedList(grid.lines)) return 'list';
  if (body.length === 1) return 'none';
  const columns = columnsIn(body.slice(1), top).filter(mayBeNames);
  const answer = ask(answers, {
    id: 'name',
    text: `If ${quoted(filled(top).join(', '))} is a row of headings, which column holds the names?`,
    options: [
      ...columnOptions(columns),
      { value: 'none', label: `No headings: the first name is ${quoted(filled(top)[0] ?? '')}` },
      ...(grid.lines ? [{ value: 'list', label: 'No columns: it is a plain list' }] : []),
    ],
  });
  return columns.some(({ index }) => lettersFor(index) === answer) ? top : answer === 'list' ? answer : 'none';
}

/** The entries of a table, or of several set one below another. Undefined for a list. */
export function readTable(grid: Grid, layout: Layout, answers: Answers): Reading<Entry[]> | undefined {
  const { rows } = grid;
  const marked = rows.find(({ number }) => number === grid.header);
  const top = rows.find((row) => !isLone(row) && !row.cells[0]?.match(/^(?:# |\/\/)/)) ?? marked;
  if (!top) return undefined;
  const found =
    marked ??
    findHeader(grid, layout.headings)?.row ??
    unknownHeader(grid, top, rows.slice(rows.indexOf(top)), answers);
  if (found === 'list') return undefined;
  const start = rows.indexOf(found === 'none' ? top : found);
  const title = rows.slice(0, start);
  const first = found === 'none' ? { rows: [top] } : { header: found, rows: [] };
  const blocks: Block[] = [{ ...first, above: title }];
  for (const [index, row] of rows.entries()) {
    const [block, above] = [blocks.at(-1), rows[index - 1]];
    if (index <= start || !block || !above) continue;
    const opens = above.number < row.number - 1 || isLone(above);
    const roles = opens && !hasNumber(row) ? rolesIn(row, layout.headings) : new Set();
    const again = filled(row).join() === (block.header && filled(block.header).join());
    const isHeader = again || (roles.has('name') && roles.size * 2 > filled(row).length && roles.size > 1);
    if (isHeader) blocks.push({ header: row, rows: [], above: isLone(above) ? block.rows.splice(-1) : [] });
    else block.rows.push(row);
  }
  return together(blocks.map((block) => readBlock(block, grid, layout, answers)));
}
