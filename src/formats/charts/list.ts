import { isRoll } from '../../dice/notation/numeric.ts';
import { MOST_CHART_ROWS } from '../../engine/charts/charts.ts';
import { refuse } from '../../report/refusal.ts';
import { type Row, textOf } from '../grid/grid.ts';
import { askIfTitles, headingIn, opensWithTitle, titlesNote, unbulleted, unstyled } from '../grid/titles.ts';
import type { Answers } from '../questions.ts';
import { diceIn, diceNamed, totalsOf } from './dice.ts';
import { captionsOf, type Entry, type Layout, readBody } from './layout.ts';
import { leadingSpans } from './spans.ts';

const BEFORE_TOTALS = /^(?:[-*•] (?=[\p{L}\d<>≤≥]))?(?:(?:roll(?: of)?|on a) (?!\d*d\d))?/iu;
const ROUND_RESULT = /^\s*(?:[-=]>|\.{2,}|[:.)=,|→…]|[-–—](?= ))|;$/g;
const SEMICOLON_BETWEEN = /;(?= ?[-−<>≤≥]?=?\d| (?:up to|under|over) \d)/i;
const COMMA_BETWEEN = /(?<!\d),(?= [<>≤≥]?=?\d)/;
const OPENING_CAPTION = /^([^:]{1,80}):(.*)$/s;
const FOOTNOTE = /^(?:[*†#]|.*:$|(?:notes?|key|modifiers?|drms?)\b|\S{1,4} ?=)/i;
/** As in `12.4 Weather` and `1944 events`. */
const SECTION_OR_YEAR = /^(?:\d+(?:\.\d+)+|\d{4}) /;
const USUAL_SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** The totals that a line begins with, and its result. */
export function rowIn(line: string): Omit<Entry, 'number'> | undefined {
  const found = SECTION_OR_YEAR.test(line) ? undefined : leadingSpans(unstyled(line).replace(BEFORE_TOTALS, ''));
  return found && { spans: found.spans, cells: [found.rest.replace(ROUND_RESULT, '').trim()] };
}

/** `d6: 1-2 Evades; 3 Rudder; 4+ Hit`, as it would be with a row to a line. */
function unfolded(lines: readonly Row[]): readonly Row[] {
  const [line = '', ...above] = lines.map(textOf).reverse();
  const [, caption, rest = line] = rowIn(line) ? [] : (OPENING_CAPTION.exec(line) ?? []);
  const numbered = rowIn(rest.trim()) !== undefined;
  const between = numbered ? (rest.includes(';') ? SEMICOLON_BETWEEN : COMMA_BETWEEN) : ';';
  const parts = rest.split(between, MOST_CHART_ROWS + 2);
  if (above.some(rowIn) || (above.length > 0 && (!numbered || parts.length === 1))) return lines;
  return [
    ...lines.slice(0, -1),
    ...(caption ? [{ number: 0, cells: [`${caption}:`] }] : []),
    ...parts.map((part, index) => ({ number: index + 1, cells: [part.trim()] })),
  ];
}

function numberedList(lines: readonly Row[], answers: Answers): Layout {
  const numbered = lines.filter((row) => rowIn(textOf(row)));
  const start = lines.findIndex((row) => rowIn(textOf(row)));
  const spacedOut = numbered.every((row, index) => numbered[index - 1]?.number !== row.number - 1);
  function partsOf(row: Row, adjoins: boolean): Partial<Entry> {
    const mayWrap = !FOOTNOTE.test(textOf(row)) && (adjoins || spacedOut);
    return rowIn(textOf(row)) ?? (mayWrap ? { cells: [textOf(row)] } : {});
  }
  const { entries, rest, notes } = readBody(lines.slice(start), partsOf, answers);
  const title = lines.slice(0, start);
  const worded = title.filter((row) => !isRoll(textOf(row).replace(/:$/, '')));
  return { entries, rest, captions: captionsOf(title), notes: [...titlesNote(worded), ...notes] };
}

function titleOf(lines: readonly Row[], given: string | undefined, answers: Answers): readonly Row[] {
  const [first, [line = '']] = [lines.slice(0, 1), lines.map(textOf)];
  const roll = given ?? diceIn(line);
  if (roll && totalsOf(roll).length === lines.length - 1) return first;
  if (opensWithTitle(lines) || headingIn(line) !== undefined || /^results?$/i.test(line)) return first;
  return given || (!roll && USUAL_SIDES.includes(lines.length)) ? [] : askIfTitles(first, answers);
}

/** Results alone, one for each total in turn. */
function plainList(lines: readonly Row[], given: string | undefined, answers: Answers): Layout {
  const title = lines.length > 1 ? titleOf(lines, given, answers) : [];
  const rows = lines.slice(title.length);
  // Numbers on most lines are likely to be totals, written in some way that was not understood.
  const figured = rows.filter((row) => /^[^.]{0,12}\b\d+\b\W{2}|\d\W?$/.test(textOf(row)));
  if (rows.length < 2 || figured.length * 2 > rows.length)
    refuse('It has no rows with totals first. Write rows as 1-2 Evades; 3 Rudder; 4+ Hit.');
  const roll = given ?? diceNamed(captionsOf(title)) ?? `d${rows.length}`;
  const totals = totalsOf(roll);
  if (totals.length !== rows.length)
    refuse(
      `There are ${rows.length} results for the ${totals.length} totals of ${roll}. Begin each with its totals, as in 1-2 Evades.`,
    );
  const entries = rows.map((row, index) => {
    const total = totals[index] ?? 0;
    return { number: row.number, spans: [{ low: total, high: total }], cells: [unbulleted(textOf(row))] };
  });
  const notes = [...titlesNote(title), `The rows have no totals, so each has one total of ${roll}, in order.`];
  return { entries, captions: [roll], rest: [], notes };
}

/** A chart with a row to a line, or all on one line. */
export function listLayout(rows: readonly Row[], roll: string | undefined, answers: Answers): Layout {
  const lines = unfolded(rows);
  const found = lines.flatMap((row) => rowIn(textOf(row)) ?? []);
  // One line in several that begins with a lone number, such as “2 squadrons arrive”, is only a result.
  const numbered = found.length > 1 || found.some(({ spans }) => spans.some(({ low, high }) => low !== high));
  return numbered ? numberedList(lines, answers) : plainList(lines, roll, answers);
}
