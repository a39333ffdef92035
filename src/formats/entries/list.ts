import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { type Row, textOf } from '../grid/grid.ts';
import type { Headings } from '../grid/headings.ts';
import {
  askIfTitles,
  blocksOf,
  headingIn,
  inSections,
  isBulleted,
  isProse,
  opensWithTitle,
  titlesNote,
} from '../grid/titles.ts';
import { type Answers, askWhether } from '../questions.ts';
import { at, type Reading } from '../upload.ts';
import { numberCalled, withCopies } from './copies.ts';
import { type Entry, mayBeSerial, splitCount } from './entry.ts';

export interface Line {
  number: number;
  text: string;
  section?: string;
}

const TOTAL =
  /^[^\p{L}\d]{0,5}(?:grand )?total(?: \w+)?\W{1,60}\d+(?: ?(?:cards?|chits|units|points|pts))?\W*$|^\(?\d+ (?:cards|chits|points|pts)(?: in all| total| in total)?\W*$/iu;
const MARKED_COUNT = /(?:^|[ (])(?:\d+ ?[x×]|[x×] ?\d+)(?:$|[ ):,;]|\p{L})/iu;
// As in 3 Holed, Holed (3), Holed: 3 and Holed - 3; but not 3 of Hearts, 88 mm or Bf 109.
const LOOSE_COUNT =
  /^\(?(\d{1,4})\)?(?: [-–—])? (?!(?:of|mm|cm|lbs?|kg|pdr|pounders?|inch)\b)(["“]?\p{L}.*)$|^(.{1,200}?)(?: [([]| ?[:=] ?| [-–—] | ?\.{2,} ?)(\d{1,4})[)\]]?$/iu;
const UNREAD_COUNT =
  /\bcop(?:y|ies)\b|\bqty\b|\b\d{1,3} (?:off|of these)\b|[ (][x×] ?\d|\b\d{1,3}[x×][ )]|\(\d{1,3}(?: cards?)?\)\W*$/i;
const LAST_NUMBER = /(?<=\p{L}) (\d{1,2})$/u;
const TITLE =
  /^(?!chits \d|.*playing cards)[^|;]*\b(?:deck|cards|chits|roster|list|army|force|order of battle)\b[^|;]*$/i;

export const POINTS = /(?: [-–—] | ?[[(]| )(\d{1,5}) ?(?:pts?|points)\.?[\])]?/i;
const WITH_TEXT = /^\P{L}{0,20}\p{Lu}[^:]{0,100}(?:: | [-–—] )\p{L}.{0,1000}$/u;
const DESCRIBED = /^[^,;]*(?:\||: | [-–—] )/;

const isCounted = (row: Row): boolean => MARKED_COUNT.test(textOf(row)) || LOOSE_COUNT.test(textOf(row));
const isShouted = (row: Row): boolean => !/\p{Ll}/u.test(textOf(row));
const isPlain = (row: Row): boolean => !isBulleted(row) && !isCounted(row) && !/[|;]|: | [-–—] /.test(textOf(row));

/** Whether text that divides at its commas is a list all the same. */
export function isMarkedList(lines: readonly Row[]): boolean {
  const untabbed = lines.filter((row) => !textOf(row).includes('\t'));
  const marked = untabbed.filter((row) => isBulleted(row) || DESCRIBED.test(textOf(row)));
  const starts = untabbed.map((row) => textOf(row).split(/[,;]/, 1).join());
  return marked.length * 2 >= lines.length || starts.some((start) => MARKED_COUNT.test(start));
}

const pointsOf = (row: Row | undefined): number => Number((row && POINTS.exec(textOf(row))?.[1]) ?? 0);

/** The lines whose points may be those of the whole list, or of the block that they open. */
function sumsIn(rows: readonly Row[]): Row[] {
  return [rows, ...blocksOf(rows)].flatMap(([top, ...below], index) => {
    const points = below.map(pointsOf).filter(Boolean);
    const spare = pointsOf(top) - points.reduce((sum, each) => sum + each, 0);
    return top && points.length > 1 && (index === 0 ? spare >= 0 : spare === 0) ? top : [];
  });
}

/** The lines that are unlike the rest of a list, and stand or read as a title or a remark would. */
function unmarkedTitles(rows: readonly Row[], openers: ReadonlySet<Row>, answers: Answers): readonly Row[] {
  const [bullets, plain] = [rows.filter(isBulleted).length, rows.filter(isPlain).length];
  if (bullets > 1 && bullets * 2 >= rows.length)
    return rows.filter(
      (row) => isPlain(row) || (openers.has(row) && !isBulleted(row) && !MARKED_COUNT.test(textOf(row))),
    );
  const [first, second] = rows.map(textOf).map((text) => TITLE.test(text) && !MARKED_COUNT.test(text));
  const isTitle = (row: Row): boolean => row === rows[0] && first === true && !second;
  const titled = opensWithTitle(rows);
  const opens = (row: Row): boolean =>
    titled ? row === rows[0] : openers.has(row) && (openers.size > 1 || plain === 1);
  // Titles and sign-offs stand at the ends, so a line there is in doubt if it lacks what most of the others have.
  const atEnd = (row: Row): boolean =>
    rows.length > 3 && (row === rows[0] || row === rows.at(-1)) && plain * 3 <= rows.length;
  const standsOut = (row: Row): boolean =>
    opens(row) || atEnd(row) || ((isProse(row) || isShouted(row)) && plain * 2 <= rows.length);
  // Where entries have points, a line that has them too, and heads no others, is one.
  const priced = rows.some((row) => pointsOf(row) && !isPlain(row));
  const isEntry = (row: Row, index: number): boolean =>
    priced &&
    index > 0 &&
    pointsOf(row) > 0 &&
    !(rows[index + 1]?.number === row.number + 1 && pointsOf(rows[index + 1]));
  const sums = sumsIn(rows);
  const odd = rows.filter(
    (row, index) => isTitle(row) || sums.includes(row) || (isPlain(row) && standsOut(row) && !isEntry(row, index)),
  );
  if (odd.length === rows.length) return [];
  // Whoever writes out a count of 1 leaves no entry without its count.
  const rest = rows.filter((row) => !isPlain(row) && !isTitle(row));
  const countsOnes =
    odd.length + rest.length === rows.length &&
    rest.every(isCounted) &&
    rest.some((row) => /^1\b|^1x|x ?1$|\(1\)$/i.test(textOf(row)));
  const isSure = (row: Row): boolean => (row === rows[0] ? countsOnes || titled : countsOnes && isProse(row));
  const doubtful = odd.filter((row) => !isSure(row));
  return [...odd.filter(isSure), ...askIfTitles(doubtful, answers)];
}

/** A line in lower case goes on from an entry's text above it. */
function unwrapped(lines: readonly Row[]): Row[] {
  const rows: Row[] = [];
  for (const [index, row] of lines.entries()) {
    const above = lines[index - 1]?.number === row.number - 1 ? rows.at(-1) : undefined;
    const wraps = above && /^\p{Ll}/u.test(textOf(row)) && isPlain(row) && WITH_TEXT.test(textOf(above));
    if (wraps) rows.splice(-1, 1, { ...above, cells: [`${textOf(above)} ${textOf(row)}`] });
    else rows.push(row);
  }
  return rows;
}

/** A list's lines without its titles, comments and totals. */
function linesOf(lines: readonly Row[], headings: Headings, answers: Answers): Reading<Line[]> {
  const rows = unwrapped(lines);
  if (rows.filter((row) => /^name: /i.test(textOf(row))).length > 1)
    refuse('Each entry takes several lines. Put one on each line, or send it as a table or as a YAML list.');
  const isMarked = (text: string, index: number): boolean =>
    headingIn(text) !== undefined || TOTAL.test(text) || (index === 0 && headings(text) === 'name');
  const marked = new Set(rows.filter((row, index) => rows.length > 1 && isMarked(textOf(row), index)));
  const openers = new Set(blocksOf(rows).flatMap(([row]) => (row && !marked.has(row) ? row : [])));
  const unmarked = rows.filter((row) => !marked.has(row));
  const titles = new Set([...marked, ...unmarkedTitles(unmarked, openers, answers)]);
  const content = inSections(rows, titles).map((row) => ({ ...row, text: textOf(row) }));
  return { content, notes: titlesNote(rows.filter((row) => titles.has(row))) };
}

/** The number in `3 Holed` or `Three Holed cards`, which may be a count, and the name without it. */
function looseCount(name: string): { name: string; count: number } | undefined {
  const figures = name.replace(/^(\p{L}+)( .+?)(?: cards?)?$/u, (all, word: string, rest: string) => {
    const number = numberCalled(word);
    return number > 0 ? number + rest : all;
  });
  const [, leading, after, bare = after, count = leading] = LOOSE_COUNT.exec(figures) ?? [];
  return bare ? { name: bare.replace(/^["“](.*)["”]$/, '$1'), count: Number(count) } : undefined;
}

/** Moves each entry's count out of its name. A number without an x is a count if all have one, and otherwise is asked about. */
export function withCounts(entries: readonly Entry[], answers: Answers): Reading<Entry[]> {
  const marked = entries.map(({ number, cells }) => at(`Row ${number}`, () => splitCount(cells.get('name') ?? '')));
  // A number that merely ends a name, as in Ju 88, is in doubt only if every line has one.
  const ended = entries.at(-1)?.number !== entries[0]?.number && marked.every(({ name }) => LAST_NUMBER.test(name));
  const loose = marked.map(({ name, count }) =>
    count === undefined ? looseCount(ended ? name.replace(LAST_NUMBER, ': $1') : name) : undefined,
  );
  const found = loose.filter((each) => each !== undefined);
  const [example, typed = ''] = [found[0], marked[loose.findIndex(Boolean)]?.name];
  const [counts, names] = [found.map(({ count }) => count), new Set(found.map(({ name }) => name))];
  const serial = mayBeSerial(counts) && (/^\d/.test(typed) || counts.length > 2);
  const sure =
    names.size === entries.length &&
    names.size > 1 &&
    !ended &&
    /\d/.test(typed) &&
    !serial &&
    Math.max(...counts) <= 60;
  const text = `Is the number in ${quoted(typed)} a count?`;
  // Where two share a name, as in Hit (1) and Hit (2), the numbers tell them apart.
  const counted =
    names.size * 2 > found.length &&
    ((sure && answers.count === undefined) ||
      askWhether(answers, 'count', text, `${example?.count}× ${example?.name}`, 'it is part of the name'));
  const content = entries.map((entry, index) => {
    const { name = '', count } = (counted && loose[index]) || marked[index] || {};
    const cells = new Map(entry.cells).set('name', name);
    return { ...entry, cells: count === undefined ? cells : cells.set('count', String(count)) };
  });
  const unread = content.filter(({ cells }) => !cells.has('count') && UNREAD_COUNT.test([...cells.values()].join(' ')));
  const othersCounted = content.some(({ cells }) => cells.has('count'));
  const inName = unread.some(({ cells }) => UNREAD_COUNT.test(cells.get('name') ?? ''));
  if (
    unread[0] &&
    (unread.length * 2 > content.length || (othersCounted && inName)) &&
    !example &&
    answers.copies !== 'no' &&
    answers.count === undefined
  )
    refuse(`Row ${unread[0].number} seems to hold a count. Put each count first, as in 3x Holed, or 1x for only one.`);
  return {
    content,
    notes: counted ? ['The numbers were read as counts. To keep one in a name, write 1x before it.'] : [],
  };
}

/** A list's entries. `divide` finds them in its lines, each with its count still in its name. */
export function readList(
  rows: readonly Row[],
  headings: Headings,
  answers: Answers,
  divide: (lines: readonly Line[]) => Entry[],
): Reading<Entry[]> {
  const lines = linesOf(rows, headings, answers);
  const { content, notes } = withCounts(withCopies(divide(lines.content), answers), answers);
  return { content, notes: [...lines.notes, ...notes] };
}
