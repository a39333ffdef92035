import { someNames } from '../../engine/names.ts';
import { quoted } from '../../report/text.ts';
import { filled, type Grid, leftOut, type Row } from '../grid/grid.ts';
import type { Headings } from '../grid/headings.ts';
import { type Answers, ask } from '../questions.ts';
import { at, type Reading } from '../upload.ts';
import { type Entry, mayBeSerial, splitCount } from './entry.ts';

export interface Line {
  number: number;
  text: string;
  section?: string;
}

const BULLET = /^(?:[-*•–·]|\d{1,4}[.)]) |^\[\*\] ?/;
const HEADING =
  /^(?:#+ |#(?=\p{L})|\/\/)(.*)$|^[-=+*_~]{2,}(.*?)[-=+*_~]{2,}:?$|^\+ (.*) \+$|^\[(?!\*)(.*)\]$|^([^:|]*):$/u;
const TOTAL =
  /^[^\p{L}\d]{0,5}(?:grand )?total(?: \w+)?\W{1,60}\d+(?: ?(?:cards?|chits|units|points|pts))?\W*$|^\(?\d+ (?:cards|chits|points|pts)(?: in all| total| in total)?\W*$/iu;
const MARKED_COUNT = /(?:^|[ (])(?:\d+ ?[x×]|[x×] ?\d+)(?:$|[ ):,;]|\p{L})/iu;
// As in 3 Holed, Holed (3), Holed: 3 and Holed - 3; but not 3 of Hearts, 88 mm or Bf 109.
const LOOSE_COUNT =
  /^\(?(\d{1,4})\)?(?: [-–—])? (?!(?:of|mm|cm|lbs?|kg|pdr|pounders?|inch)\b)(\p{L}.*)$|^(.{1,200}?)(?: [([]| ?[:=] ?| [-–—] | ?\.{2,} ?)(\d{1,4})[)\]]?$/iu;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TITLE_WORD = /\b(?:deck|cards|chits|roster|list|army|force|order of battle)\b/i;

export const unbulleted = (item: string): string => item.trim().replace(BULLET, '');
const textOf = (row: Row): string => filled(row).join();

/** The words of a line that is marked as a heading or a comment: `# Attack`, `Attack:`, `== Attack ==`. */
export const headingIn = (text: string): string | undefined =>
  text.length > 300 ? undefined : HEADING.exec(text)?.slice(1).join('').trim();

/** Whether text that divides at its commas is a list all the same. */
export const isMarkedList = (lines: readonly Row[]): boolean =>
  lines.map(textOf).filter((text) => !text.includes('\t') && /^[^,;]*(?:\||: | [-–—] )|^[-*•] |^\d+\. /.test(text))
    .length *
    2 >=
    lines.length ||
  lines.map(textOf).some((text) => !text.includes('\t') && MARKED_COUNT.test(text.split(/[,;]/, 1)[0] ?? ''));

/** Those of the rows that the user says are no entries: all or none. */
export function askIfHeadings(rows: readonly Row[], answers: Answers): readonly Row[] {
  if (rows.length === 0) return [];
  const [shown, one] = [
    someNames(
      rows.map((row) => quoted(textOf(row))),
      'and',
    ),
    rows.length === 1,
  ];
  const answer = ask(answers, {
    id: 'titles',
    text: one ? `Is ${shown} a title or remark?` : `Are ${shown} titles or remarks?`,
    options: [
      { value: 'yes', label: `Yes: leave ${one ? 'it' : 'them'} out` },
      { value: 'no', label: `No: ${one ? 'it belongs' : 'they belong'} with the rest` },
    ],
  });
  return answer === 'yes' ? rows : [];
}

/** Unmarked lines that open a block, in a list whose other lines look different. */
function unmarkedHeadings(rows: readonly Row[], before: number, answers: Answers): readonly Row[] {
  const isBulleted = (row: Row): boolean => BULLET.test(textOf(row));
  const isCounted = (row: Row): boolean => MARKED_COUNT.test(textOf(row)) || LOOSE_COUNT.test(textOf(row));
  const isPlain = (row: Row): boolean => !isBulleted(row) && !isCounted(row) && !/[|;]|: | [-–—] /.test(textOf(row));
  const isShouted = (row: Row): boolean => !/\p{Ll}/u.test(textOf(row));
  const openers = new Set(rows.filter((row, index) => rows[index - 1]?.number !== row.number - 1));
  const [first, second] = rows;
  if (!first || !second) return [];
  const bullets = rows.filter(isBulleted).length;
  if (
    bullets > 1 &&
    bullets * 2 >= rows.length &&
    rows.every((row) => isBulleted(row) || openers.has(row) || isPlain(row))
  )
    return rows.filter((row) => !isBulleted(row) && !MARKED_COUNT.test(textOf(row)));
  const titled =
    TITLE_WORD.test(textOf(first)) &&
    !MARKED_COUNT.test(textOf(first)) &&
    !/[|;]|playing cards|^chits \d/i.test(textOf(first));
  const shouting = rows.filter(isShouted).length * 2 < rows.length;
  const odd = rows
    .filter(({ number }) => number < before)
    .filter(
      (row) =>
        (isPlain(row) && (openers.has(row) || (shouting && isShouted(row) && /\p{Lu}{4}/u.test(textOf(row))))) ||
        (row === first && titled),
    );
  const isOdd = new Set(odd);
  const rest = rows.filter((row) => !isOdd.has(row));
  const setApart = openers.size === 2 && openers.has(second) && rows.length > 2;
  const evenOnes = rest.every(isCounted) && rest.some((row) => /^1\b|^1x|x ?1$|\(1\)$/i.test(textOf(row)));
  if (rest.length === 0) return [];
  if (setApart && odd[0] === first) return [first];
  if (odd.length === 1 && odd[0] === first && rest.length > 1 && evenOnes) return odd;
  const unlike = titled || openers.size > 1 || odd.length > 1 || !rest.some(isPlain);
  return unlike ? askIfHeadings(odd, answers) : [];
}

/** A list's lines without its titles, comments and totals. */
export function linesOf(grid: Grid, headings: Headings, answers: Answers): Reading<Line[]> {
  const rows = grid.lines ?? grid.rows;
  const isMarked = (row: Row, index: number): boolean =>
    rows.length > 1 &&
    (headingIn(textOf(row)) !== undefined ||
      TOTAL.test(textOf(row)) ||
      (index === 0 && headings(textOf(row)) === 'name'));
  const aside = new Set(rows.filter(isMarked));
  const unmarked = rows.filter((row) => !aside.has(row));
  // Where the parts have marked headings, only what stands above the first of them can be an unmarked title.
  const parts = rows.findIndex(
    (row, index) => aside.has(row) && index < rows.length - 1 && !textOf(row).startsWith('//'),
  );
  for (const row of unmarkedHeadings(unmarked, parts < 0 ? Infinity : (rows[parts]?.number ?? 0), answers))
    aside.add(row);
  let section: string | undefined;
  const content = rows.flatMap((row) => {
    if (aside.has(row)) section = textOf(row);
    return aside.has(row) ? [] : { number: row.number, text: textOf(row), section };
  });
  return {
    content,
    notes: leftOut(
      'a title or remark',
      rows.filter((row) => aside.has(row)),
    ),
  };
}

/** Moves each entry's count out of its name. A number without an x is a count if all have one, and otherwise is asked about. */
export function withCounts(entries: readonly Entry[], answers: Answers): Reading<Entry[]> {
  const parted = entries.map((entry) => {
    const { name, count } = at(`Row ${entry.number}`, () => splitCount(entry.cells.get('name') ?? ''));
    const figures = name.replace(/^(\p{L}+)( .+?)(?: cards?)?$/u, (all, word: string, rest: string) => {
      const number = NUMBER_WORDS.indexOf(word.toLowerCase()) + 1;
      return number > 0 ? number + rest : all;
    });
    const [, leading, after, bare = after, loose = leading] = (count === undefined && LOOSE_COUNT.exec(figures)) || [];
    return { entry, name, count, bare, loose: loose === undefined ? undefined : Number(loose), leading };
  });
  const numbered = parted.filter(({ loose }) => loose !== undefined);
  const numbers = numbered.map(({ loose = 0 }) => loose);
  const [example] = numbered;
  // Where two share a name, as in Hit (1) and Hit (2), the numbers tell them apart.
  const distinct = new Set(numbered.map(({ bare }) => bare)).size * 2 > numbered.length;
  const serial = mayBeSerial(numbers) && (example?.leading !== undefined || numbers.length > 2);
  const sure =
    numbered.length === parted.length &&
    numbered.length > 1 &&
    !serial &&
    numbered.every(({ name }) => /\d|cards?$/.test(name)) &&
    numbers.every((number) => number <= 60) &&
    new Set(numbered.map(({ bare }) => bare)).size === numbered.length;
  const answer =
    !example || !distinct
      ? 'no'
      : sure && answers.count === undefined
        ? 'yes'
        : ask(answers, {
            id: 'count',
            text: `Is the number in ${quoted(example.name)} a count?`,
            options: [
              { value: 'yes', label: `Yes: ${example.loose}× ${example.bare}` },
              { value: 'no', label: 'No: the numbers are parts of the names' },
            ],
          });
  const content = parted.map(({ entry, name, count, bare = name, loose = count }) => {
    const cells = new Map(entry.cells).set('name', answer === 'yes' ? bare : name);
    const many = answer === 'yes' ? loose : count;
    return { ...entry, cells: many === undefined ? cells : cells.set('count', String(many)) };
  });
  return {
    content,
    notes: answer === 'yes' ? ['The numbers were read as counts. To keep one in a name, write 1x before it.'] : [],
  };
}
