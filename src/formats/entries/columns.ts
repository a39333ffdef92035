import { lettersFor } from '../../geometry/letters.ts';
import { refuse } from '../../report/refusal.ts';
import { MOST_IN_MENU } from '../../report/report.ts';
import { clip, quoted } from '../../report/text.ts';
import { columnsOf, type Row } from '../grid/grid.ts';
import { type Headings, headingKey } from '../grid/headings.ts';
import { type Answers, ask, type Question } from '../questions.ts';
import { countIn, isTotal, mayBeSerial } from './entry.ts';

export interface Column {
  index: number;
  /** Its heading, or its letter. */
  label: string;
  /** Empty cells are left out. */
  cells: string[];
  /** The known column that it is. Without one it is kept as a detail. */
  role?: string;
}

const UNHEADED = /^Column [A-Z]+$/;
const ID = /^(?:card|unit)?(?:id|ref|reference|serial|index|code|row)$/;
const ID_OR_COUNT = /^(?:cards?|units?)?(?:number|num|no|nr|n|x|)$/;
const COUNTING = /count(?!er|ry)|qty|quantit|copies|many|indeck|perdeck|^(?:number|num|no)of|^total$/;
const RATING =
  /cost|price|point|pts|value|damage|dmg|attack|defen[cs]e|strength|power|range|move|speed|level|rank|tier|turn|phase|year|initiative|priority|morale|armou?r|health|bonus|modifier|rating|page|^(?:era|age|ops|[vchamx]p|atk|def|str)s?$/;

export const isNumeric = ({ cells }: Column): boolean =>
  cells.filter((cell) => countIn(cell) !== undefined).length * 2 > cells.length;

const numbersIn = ({ cells }: Column): number[] => cells.flatMap((cell) => countIn(cell) ?? []);

/** 1, 2, 3… down the first column, or a long way down any. */
function isSerial(column: Column): boolean {
  const numbers = numbersIn(column);
  const inStep = numbers.every((number, index) => number === (numbers[0] ?? 0) + index);
  return inStep && numbers.length >= (column.index === 0 ? 3 : 6);
}

export function columnsIn(rows: readonly Row[], header?: Row): Column[] {
  return columnsOf(rows)
    .map((index) => ({
      index,
      label: clip(header?.cells[index]?.replace(/\s+/g, ' ') || `Column ${lettersFor(index)}`, 60),
      cells: rows.flatMap(({ cells }) => cells[index] || []),
    }))
    .filter(({ cells }) => cells.length > 0);
}

export const columnOptions = (columns: readonly Column[]): Question['options'] =>
  columns.slice(0, MOST_IN_MENU - 2).map(({ index, label, cells }) => ({
    value: lettersFor(index),
    label: `${label}: ${clip(cells.slice(0, 3).join(', ').replace(/\s+/g, ' '), 50)}`,
  }));

function choose(answers: Answers, id: string, text: string, columns: Column[], none?: string): Column | undefined {
  const options = [...columnOptions(columns), ...(none ? [{ value: 'none', label: none }] : [])];
  const answer = ask(answers, { id, text, options });
  return columns.find(({ index }) => lettersFor(index) === answer);
}

export const mayBeNames = (column: Column): boolean =>
  !isNumeric(column) && !ID.test(headingKey(column.label)) && !column.cells.every(isTotal);

function nameColumn(columns: Column[], headed: Column[], answers: Answers): Column {
  const wordy = columns.filter((column) => !column.role && mayBeNames(column));
  const candidates = [
    headed.filter(({ label }) => headingKey(label) === 'name'),
    headed.filter(mayBeNames),
    wordy,
    headed,
    columns.filter(({ role }) => role === 'text'),
  ].find(({ length }) => length > 0);
  const [only, ...others] = candidates ?? [];
  const chosen = others.length > 0 ? choose(answers, 'name', 'Which column holds the names?', candidates ?? []) : only;
  return chosen ?? refuse('No column holds the names. Give one the heading name.');
}

/** `doubted` is whether numbers under a heading that means nothing to the reader may be counts. */
function countColumn(columns: Column[], headed: Column[], answers: Answers, doubted: boolean): Column | undefined {
  const exact = headed.filter(({ label }) => headingKey(label) === 'count');
  const known = exact.length > 0 ? exact : headed;
  if (known.length === 1) return known[0];
  const possible = columns.filter((column) => {
    const key = headingKey(column.label);
    if (column.role || !isNumeric(column) || ID.test(key)) return false;
    if (isSerial(column)) return UNHEADED.test(column.label) && columns.filter(isNumeric).length === 1;
    return COUNTING.test(key) || ID_OR_COUNT.test(key) || (doubted && !RATING.test(key));
  });
  const candidates = known.length > 0 ? known : possible;
  const [first, ...others] = candidates;
  if (!first) return undefined;
  const [numbers, key] = [numbersIn(first), headingKey(first.label)];
  const serial = mayBeSerial(numbers) && (first.index === 0 || numbers.length >= 5);
  // Units are not numbered 1, 1, 2, though chits may be.
  const repeats = !doubted && numbers.indexOf(1) !== numbers.lastIndexOf(1);
  if (others.length === 0 && !serial && (UNHEADED.test(first.label) || key === 'num' || repeats)) return first;
  const text = others.length > 0 ? 'Which column says how many there are?' : `Is ${quoted(first.label)} a count?`;
  return choose(answers, 'count', text, candidates, 'No count: there is one of each');
}

/** Gives the columns their roles. Of several headings for one role the others are kept as details, so none is lost. */
export function assignRoles(columns: Column[], headings: Headings, answers: Answers, doubted: boolean): void {
  const headed = (role: string): Column[] =>
    columns.filter((column) => (column.role ?? headings(column.label)) === role);
  for (const role of new Set(columns.flatMap(({ label }) => headings(label) ?? []))) {
    const rank = ({ label }: Column): number =>
      headingKey(label) === headingKey(role) ? 0 : /note|flavo/i.test(label) ? 2 : 1;
    const [best] = headed(role).sort((one, other) => rank(one) - rank(other));
    if (best && role !== 'name' && role !== 'count') best.role = role;
  }
  const counts = headed('count');
  const rest = columns.filter((column) => !counts.includes(column));
  if (!columns.some(({ role }) => role === 'name')) nameColumn(rest, headed('name'), answers).role = 'name';
  const count = countColumn(columns, counts, answers, doubted);
  if (count) count.role = 'count';
}
