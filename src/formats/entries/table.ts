import { lettersFor } from '../../geometry/letters.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { filled, type Grid, leftOut, type Row, rowsNote } from '../grid/grid.ts';
import type { Headings } from '../grid/headings.ts';
import { type Answers, ask } from '../questions.ts';
import type { Reading } from '../upload.ts';
import { assignRoles, type Column, columnOptions, columnsIn, isNumeric, mayBeNames } from './columns.ts';
import { countIn, type Entry, isTotal, mentionsTotal } from './entry.ts';
import { askIfHeadings, headingIn, isMarkedList } from './list.ts';

/** What a reader knows of its tables. */
export interface Layout {
  headings: Headings;
  /** Whether numbers under an unknown heading may be counts. */
  doubtsNumbers: boolean;
  /** As the grid says. */
  records?: boolean;
  /** Gives roles to the columns that no known heading accounts for. */
  claim(columns: Column[], headed: boolean): void;
}

const DEEPEST_HEADER = 20;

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

/** Sets aside the lines of a single cell that are not entries: headings of parts, and remarks. */
function asides(rows: readonly Row[], header: Row | undefined, layout: Layout, answers: Answers): Set<Row> {
  const full = rows.filter((row) => !isLone(row));
  const count = header?.cells.findIndex((cell) => layout.headings(cell) === 'count') ?? -1;
  const dense = full.length > 0 && full.every((row) => row.cells[count] || hasNumber(row) || filled(row).length > 2);
  const [last = 0, doubtful, sure]: [number | undefined, Row[], Row[]] = [full.at(-1)?.number, [], []];
  for (const row of layout.records ? [] : rows.filter((each) => isLone(each) && !hasNumber(each))) {
    const text = filled(row).join();
    if (headingIn(text) !== undefined || (dense && row.number > last && /: |(?: \S+){4}|\.$|^page \d/i.test(text)))
      sure.push(row);
    else if (dense && row.number > last + 1 && /(?: \S+){2}/.test(text)) sure.push(row);
    else if (dense && (row.number < last || (row.number > last + 1 && !rows.some(({ number }) => number === last + 1))))
      doubtful.push(row);
  }
  return new Set([...sure, ...askIfHeadings(doubtful, answers)]);
}

function entryOf({ number, cells }: Row, columns: readonly Column[]): Entry {
  const entry: Entry = { number, cells: new Map(), details: [] };
  for (const { index, label, role } of columns) {
    const value = cells[index];
    if (value && role) entry.cells.set(role, value);
    else if (value) entry.details.push({ label, value });
  }
  return entry;
}

/** Leaves out what has a count of 0, and sums. */
function counted(entries: readonly Entry[]): Reading<Entry[]> {
  const [kept, none, totals, notes]: [Entry[], number[], number[], string[]] = [[], [], [], []];
  let [sum, part] = [0, 0];
  for (const entry of entries) {
    const [name, count] = [entry.cells.get('name'), countIn(entry.cells.get('count'))];
    const values = [...entry.cells.values(), ...entry.details.map(({ value }) => value)];
    const words = values.filter((value) => !/^[\d.,]+$/.test(value));
    const looksSummed =
      kept.length > 1 &&
      (words.some(isTotal) || (words.length === 1 && words.some(mentionsTotal)) || (!name && words.length === 0));
    const adds = count === undefined ? words.length <= 1 && values.length > 1 : count === sum || count === part;
    const differs = !adds && isTotal(name) && words.length === 1 && (count ?? 1) > 1;
    if (looksSummed && differs)
      notes.push(`Row ${entry.number} gives a total of ${count}, but the rows above come to ${sum}.`);
    if (looksSummed && (adds || differs || !name)) {
      totals.push(entry.number);
      part = 0;
    } else if (count === 0) none.push(entry.number);
    else {
      kept.push(entry);
      [sum, part] = [sum + (count ?? 1), part + (count ?? 1)];
    }
  }
  return {
    content: kept,
    notes: [...rowsNote('Left out, having a count of 0', none), ...rowsNote('Left out as a total', totals), ...notes],
  };
}

/** In text, a cell past the last heading is a separator that should have been in quotes. */
function refuseOverflow(rows: readonly Row[], header: Row): void {
  for (const { number, cells } of rows) {
    const extra = cells.slice(header.cells.length).find(Boolean);
    if (extra)
      refuse(
        `Row ${number} has more cells than there are columns, from ${quoted(extra)} on. Put quotes round a cell that holds a comma or semicolon.`,
      );
  }
}

function readBlock(
  header: Row | undefined,
  rows: Row[],
  above: Row[],
  layout: Layout,
  answers: Answers,
): Reading<Entry[]> {
  if (rows.length === 0) refuse(`There is nothing below the headings in row ${header?.number}. Add some rows.`);
  if (header)
    refuseOverflow(
      rows.filter((row) => !headingIn(row.cells[0] ?? '')),
      header,
    );
  const aside = asides(rows, header, layout, answers);
  const body = rows.filter((row) => !aside.has(row));
  const columns = columnsIn(body, header);
  layout.claim(columns, header !== undefined);
  const known = header && rolesIn(header, layout.headings).size > 0;
  assignRoles(columns, layout.headings, answers, layout.doubtsNumbers || !known);
  const headings = new Map(columns.flatMap(({ role, label }) => (role ? [[role, label]] : [])));
  let section = above.at(-1);
  const { content, notes } = counted(
    rows.flatMap((row) => {
      if (aside.has(row)) section = row;
      return aside.has(row)
        ? []
        : { ...entryOf(row, columns), headings, section: section ? filled(section).join() : undefined };
    }),
  );
  const taken = columns.filter(({ role, label }) => role && layout.headings(label) !== role);
  const blank = headings.has('count') ? content.filter(({ cells }) => !cells.has('count') && !cells.has('kind')) : [];
  return {
    content,
    notes: [
      ...leftOut('a heading or remark', [...aside]),
      ...taken.map(({ label, role }) => `${quoted(label)} was read as the ${role}.`),
      ...rowsNote(
        'Taken as one, having no count',
        blank.map(({ number }) => number),
      ),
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
  const blocks: { header?: Row; rows: Row[]; above: Row[] }[] = [{ ...first, above: title }];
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
  const read = blocks.map(({ header, rows, above }) =>
    readBlock(header, rows, above, { ...layout, records: grid.records }, answers),
  );
  const notes = [
    ...leftOut(
      'a title',
      blocks.flatMap(({ above }) => above),
    ),
    ...read.flatMap(({ notes }) => notes),
  ];
  return { content: read.flatMap(({ content }) => content), notes: [...new Set(notes)] };
}
