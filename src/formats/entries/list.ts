import { quoted } from '../../report/text.ts';
import { type Row, textOf } from '../grid/grid.ts';
import type { Headings } from '../grid/headings.ts';
import {
  askIfTitles,
  blocksOf,
  headingIn,
  inSections,
  isBulleted,
  opensWithTitle,
  titlesNote,
} from '../grid/titles.ts';
import { type Answers, askWhether } from '../questions.ts';
import { at, type Reading } from '../upload.ts';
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
  /^\(?(\d{1,4})\)?(?: [-–—])? (?!(?:of|mm|cm|lbs?|kg|pdr|pounders?|inch)\b)(\p{L}.*)$|^(.{1,200}?)(?: [([]| ?[:=] ?| [-–—] | ?\.{2,} ?)(\d{1,4})[)\]]?$/iu;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TITLE =
  /^(?!chits \d|.*playing cards)[^|;]*\b(?:deck|cards|chits|roster|list|army|force|order of battle)\b[^|;]*$/i;

const DESCRIBED = /^[^,;]*(?:\||: | [-–—] )/;

const isCounted = (row: Row): boolean => MARKED_COUNT.test(textOf(row)) || LOOSE_COUNT.test(textOf(row));
const isPlain = (row: Row): boolean => !isBulleted(row) && !isCounted(row) && !/[|;]|: | [-–—] /.test(textOf(row));

/** Whether text that divides at its commas is a list all the same. */
export function isMarkedList(lines: readonly Row[]): boolean {
  const untabbed = lines.filter((row) => !textOf(row).includes('\t'));
  const marked = untabbed.filter((row) => isBulleted(row) || DESCRIBED.test(textOf(row)));
  const starts = untabbed.map((row) => textOf(row).split(/[,;]/, 1).join());
  return marked.length * 2 >= lines.length || starts.some((start) => MARKED_COUNT.test(start));
}

/** The lines that are unlike the rest of a list, and stand where a title or a remark would. */
function unmarkedTitles(rows: readonly Row[], openers: readonly Row[], answers: Answers): readonly Row[] {
  const bullets = rows.filter(isBulleted).length;
  if (bullets > 1 && bullets * 2 >= rows.length)
    return rows.filter((row) => !isBulleted(row) && !MARKED_COUNT.test(textOf(row)));
  const isTitle = (row: Row): boolean => row === rows[0] && TITLE.test(textOf(row)) && !MARKED_COUNT.test(textOf(row));
  const odd = new Set(openers.filter((row) => isPlain(row) || isTitle(row)));
  const rest = rows.filter((row) => !odd.has(row));
  if (rest.length === 0 || (odd.size === 1 && openers.length === 1 && rest.some(isPlain) && !openers.some(isTitle)))
    return [];
  // Whoever writes out a count of 1 leaves no entry without its count.
  const countsOnes = rest.every(isCounted) && rest.some((row) => /^1\b|^1x|x ?1$|\(1\)$/i.test(textOf(row)));
  return countsOnes || (opensWithTitle(rows) && rest[0] === rows[1] && odd.size === 1)
    ? [...odd]
    : askIfTitles([...odd], answers);
}

/** A list's lines without its titles, comments and totals. */
export function linesOf(rows: readonly Row[], headings: Headings, answers: Answers): Reading<Line[]> {
  const isMarked = (text: string, index: number): boolean =>
    headingIn(text) !== undefined || TOTAL.test(text) || (index === 0 && headings(text) === 'name');
  const marked = new Set(rows.filter((row, index) => rows.length > 1 && isMarked(textOf(row), index)));
  const openers = blocksOf(rows).flatMap(([row]) => (row && !marked.has(row) ? row : []));
  const unmarked = rows.filter((row) => !marked.has(row));
  const titles = new Set([...marked, ...unmarkedTitles(unmarked, openers, answers)]);
  const content = inSections(rows, titles).map((row) => ({ ...row, text: textOf(row) }));
  return { content, notes: titlesNote(rows.filter((row) => titles.has(row))) };
}

/** The number in `3 Holed` or `Three Holed cards`, which may be a count, and the name without it. */
function looseCount(name: string): { name: string; count: number } | undefined {
  const figures = name.replace(/^(\p{L}+)( .+?)(?: cards?)?$/u, (all, word: string, rest: string) => {
    const number = NUMBER_WORDS.indexOf(word.toLowerCase()) + 1;
    return number > 0 ? number + rest : all;
  });
  const [, leading, after, bare = after, count = leading] = LOOSE_COUNT.exec(figures) ?? [];
  return bare ? { name: bare, count: Number(count) } : undefined;
}

/** Moves each entry's count out of its name. A number without an x is a count if all have one, and otherwise is asked about. */
export function withCounts(entries: readonly Entry[], answers: Answers): Reading<Entry[]> {
  const marked = entries.map(({ number, cells }) => at(`Row ${number}`, () => splitCount(cells.get('name') ?? '')));
  const loose = marked.map(({ name, count }) => (count === undefined ? looseCount(name) : undefined));
  const found = loose.filter((each) => each !== undefined);
  const [example, typed = ''] = [found[0], marked[loose.findIndex(Boolean)]?.name];
  const [counts, names] = [found.map(({ count }) => count), new Set(found.map(({ name }) => name))];
  const serial = mayBeSerial(counts) && (/^\d/.test(typed) || counts.length > 2);
  const sure =
    names.size === entries.length && names.size > 1 && /\d/.test(typed) && !serial && Math.max(...counts) <= 60;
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
  return {
    content,
    notes: counted ? ['The numbers were read as counts. To keep one in a name, write 1x before it.'] : [],
  };
}
