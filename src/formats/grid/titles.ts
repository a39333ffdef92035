// What decks, rosters and charts all have round their entries: titles, headings of parts and bullets.
import { someNames } from '../../engine/names.ts';
import { quoted } from '../../report/text.ts';
import { type Answers, ask } from '../questions.ts';
import { distinct, type Row, textOf } from './grid.ts';

const BULLET = /^(?:[-*•–·]|\d{1,4}[.)]) |^\[\*\] ?/;
/** Markdown's bold, and a forum's. */
const STYLE = /\*\*([^*]+)\*\*|\[\/?[biu]\]/g;
const HEADING =
  /^(?:#+ |#(?=\p{L})|\/\/)(.*)$|^[-=+*_~]{2,}(.*?)[-=+*_~]{2,}:?$|^\+ (.*) \+$|^\[(?!\*)(.*)\]$|^([^:|]*):$/u;

const PROSE = /: |(?: [^\s,]+){4}|\.$|^page \d|^(?:revised|updated|version)\b/i;

export const isProse = (row: Row): boolean => PROSE.test(textOf(row));
export const isBulleted = (row: Row): boolean => BULLET.test(textOf(row));
export const unstyled = (text: string): string => text.replace(STYLE, '$1');
export const unbulleted = (item: string): string => unstyled(item.trim().replace(BULLET, ''));

/** The words of a line that is marked as a heading or a comment: `# Attack`, `Attack:`, `== Attack ==`. */
export const headingIn = (text: string): string | undefined =>
  text.length > 300 ? undefined : HEADING.exec(text)?.slice(1).join('').trim();

/** The runs of rows that blank lines part, or else those that `opens` begins. */
export function blocksOf(rows: readonly Row[], opens?: (row: Row) => boolean): Row[][] {
  const starts = rows.flatMap((row, index) =>
    index === 0 || (opens?.(row) ?? rows[index - 1]?.number !== row.number - 1) ? index : [],
  );
  return starts.map((start, index) => rows.slice(start, starts[index + 1]));
}

/** Whether one line stands apart, above all the rest. */
export function opensWithTitle(rows: readonly Row[]): boolean {
  const [first = [], second = [], third] = blocksOf(rows);
  return first.length === 1 && second.length > 1 && !third;
}

/** The rows that are not `titles`, each with the last title above it. */
export function inSections(rows: readonly Row[], titles: ReadonlySet<Row>): (Row & { section?: string })[] {
  let section: string | undefined;
  return rows.flatMap((row) => {
    if (titles.has(row)) section = textOf(row);
    return titles.has(row) ? [] : { ...row, section };
  });
}

const shown = (rows: readonly Row[], label: (row: Row) => string): string => someNames(rows.map(label), 'and');

/** Those of the rows that the user says are no entries. */
export function askIfTitles(rows: readonly Row[], answers: Answers, id = 'titles'): readonly Row[] {
  if (rows.length === 0) return rows;
  const lines = shown(rows, (row) => quoted(textOf(row)));
  const text = rows.length === 1 ? `Is ${lines} a title or remark?` : `Are ${lines} titles or remarks?`;
  const options = [
    { value: 'yes', label: 'Yes: leave out' },
    { value: 'no', label: 'No: read with the rest' },
    ...(rows.length > 1 ? [{ value: 'some', label: 'Only some: ask about each' }] : []),
  ];
  const answer = ask(answers, { id, text, options });
  if (answer === 'some') return rows.flatMap((row) => askIfTitles([row], answers, `title${row.number}`));
  return answer === 'yes' ? rows : [];
}

export function titlesNote(rows: readonly Row[]): string[] {
  const lines = shown(rows, (row) => `${quoted(distinct(row).join(' '))} (row ${row.number})`);
  return rows.length > 0 ? [`Left out as a title or remark: ${lines}.`] : [];
}
