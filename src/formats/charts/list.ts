import { MOST_CHART_ROWS } from '../../engine/charts/charts.ts';
import { isRoll } from '../../engine/charts/marks.ts';
import { refuse } from '../../report/refusal.ts';
import { plural, quoted } from '../../report/text.ts';
import { leftOut, type Row, rowsNote } from '../grid/grid.ts';
import { type Answers, ask } from '../questions.ts';
import { diceIn, diceNamed, totalsOf } from './dice.ts';
import { captionsOf, continues, type Entry, isModifier, type Layout } from './layout.ts';
import { leadingSpans, lowOf } from './spans.ts';

const BULLET = /^[*•] |^- (?=[\p{L}\d<>≤≥])|;$/gu;
const ROLL_WORD = /^(?:roll(?: of)?|on a) (?=[\d<>≤≥])(?!\d*d\d)/i;
const AFTER_TOTALS = /^\s*(?:[-=]>|\.{2,}|[:.)=,|→…]|[-–—](?= ))/;
const SEMICOLON_BETWEEN = /;(?= ?[-−<>≤≥]?=?\d| (?:up to|under|over) \d)/i;
const COMMA_BETWEEN = /(?<!\d),(?= [<>≤≥]?=?\d)/;
const OPENING_CAPTION = /^([^:]{1,80}):(.*)$/s;
const FOOTNOTE = /^(?:[*†#]|.*:$|(?:notes?|key|modifiers?|drms?)\b|\S{1,4} ?=)/i;
const SECTION_NUMBER = /^\d+(?:\.\d+)+ /;
const USUAL_SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

const textOf = ({ cells }: Row): string => cells[0] ?? '';
const bare = (line: string): string => line.trim().replace(BULLET, '').replace(ROLL_WORD, '');
const totalsFirst = (row: Row): ReturnType<typeof leadingSpans> => leadingSpans(bare(textOf(row)));
const titleNote = (title: readonly Row[]): string[] =>
  leftOut(
    'a title',
    title.filter((row) => !isRoll(textOf(row).replace(/:$/, ''))),
  );

/** `d6: 1-2 Evades; 3 Rudder; 4+ Hit`, as it would be with a row to a line. */
function unfolded(lines: readonly Row[]): readonly Row[] {
  const line = textOf(lines.at(-1) ?? { number: 0, cells: [] });
  if (lines.slice(0, -1).some(totalsFirst)) return lines;
  const [, caption, rest] = leadingSpans(bare(line)) ? [] : (OPENING_CAPTION.exec(line) ?? []);
  const rows = rest?.trim() ?? line;
  const numbered = leadingSpans(bare(rows)) !== undefined;
  const between = numbered ? (rows.includes(';') ? SEMICOLON_BETWEEN : COMMA_BETWEEN) : ';';
  const parts = rows.split(between, MOST_CHART_ROWS + 2);
  if (lines.length > 1 && (!numbered || parts.length === 1)) return lines;
  return [
    ...lines.slice(0, -1),
    ...(caption ? [{ number: 0, cells: [`${caption}:`] }] : []),
    ...parts.map((part, index) => ({ number: index + 1, cells: [part.trim()] })),
  ];
}

/** Such as `12.4 Weather` or `1944 events`: the number is a section's, or lies far past the rising rows below it. */
function hasNumberedTitle(lines: readonly Row[]): boolean {
  const [first = [], ...below] = lines.map((row) => totalsFirst(row)?.spans ?? []);
  const [[own], rest] = [first, below.flat()];
  if (!own || own.low !== own.high || rest.length < 2) return false;
  const rises = rest.every((span, index) => index === 0 || lowOf(span) > lowOf(rest[index - 1] ?? span));
  const past = rest.every((span) => lowOf(own) > (span.high ?? lowOf(span)) + 1);
  return SECTION_NUMBER.test(lines.map(textOf)[0] ?? '') || (rises && past);
}

function numberedList(lines: readonly Row[], answers: Answers): Layout {
  const skipped = Number(hasNumberedTitle(lines));
  const start = lines.findIndex((row, index) => index >= skipped && totalsFirst(row));
  const entries: Entry[] = [];
  const footnotes: string[] = [];
  const joined: number[] = [];
  const body = lines.slice(start);
  let inFoot = false;
  for (const [index, row] of body.entries()) {
    const [line, found, last] = [textOf(row), totalsFirst(row), entries.at(-1)];
    const adjoins = !inFoot && row.number === (body[index - 1]?.number ?? 0) + 1;
    const amongRows = adjoins || (!inFoot && (joined.length > 0 || body.slice(index + 1).some(totalsFirst)));
    if (found && !(last && !adjoins && isModifier(bare(line), entries))) {
      entries.push({ number: row.number, spans: found.spans, cells: [found.rest.replace(AFTER_TOTALS, '').trim()] });
      inFoot = false;
    } else if (last && !found && amongRows && !FOOTNOTE.test(line) && (!last.cells[0] || continues(line, answers))) {
      last.cells = [`${last.cells[0]} ${line}`.trim()];
      joined.push(row.number);
    } else {
      footnotes.push(line);
      inFoot = true;
    }
  }
  const title = lines.slice(0, start);
  const notes = [...titleNote(title), ...rowsNote('Joined to the row above', joined)];
  return { entries, unit: 'Row', captions: captionsOf(title), footnotes, notes };
}

function hasTitle([first, ...rest]: readonly Row[], roll: string | undefined, answers: Answers): boolean {
  if (!first) return false;
  const line = textOf(first);
  if (roll) return totalsOf(roll).length === rest.length;
  const setApart = rest[0]?.number !== first.number + 1 && rest[1]?.number === (rest[0]?.number ?? 0) + 1;
  if (setApart || /^#|:$|^results?$/i.test(line) || line.startsWith(diceIn(line) ?? '\n')) return true;
  if (USUAL_SIDES.includes(rest.length + 1)) return false;
  const options = [
    { value: 'title', label: `A title, above ${plural(rest.length, 'result')}` },
    { value: 'result', label: `The first of ${rest.length + 1} results` },
  ];
  return ask(answers, { id: 'title', text: `What is ${quoted(line)}?`, options }) === 'title';
}

/** Results alone, one for each total in turn. */
function plainList(lines: readonly Row[], given: string | undefined, answers: Answers): Layout {
  if (lines.length < 2)
    refuse(
      `${quoted(lines.map(textOf).join())} does not begin with a total. Write rows as 1-2 Evades; 3 Rudder; 4+ Hit.`,
    );
  const stated = given ?? diceNamed(lines.slice(0, 1).map(textOf));
  const title = lines.slice(
    0,
    (stated && hasTitle(lines, stated, answers)) || (!given && hasTitle(lines, undefined, answers)) ? 1 : 0,
  );
  const rows = lines.slice(title.length);
  if (rows.length < 2) refuse('It has no rows with totals. Write rows as 1-2 Evades; 3 Rudder; 4+ Hit.');
  const roll = given ?? diceNamed(captionsOf(title)) ?? `d${rows.length}`;
  const totals = totalsOf(roll);
  if (totals.length !== rows.length)
    refuse(
      `There are ${rows.length} results for the ${totals.length} totals of ${roll}. Begin each with its totals, as in 1-2 Evades.`,
    );
  const entries = rows.map((row, index) => {
    const total = totals[index] ?? 0;
    return { number: row.number, spans: [{ low: total, high: total }], cells: [textOf(row).replace(BULLET, '')] };
  });
  const notes = [...titleNote(title), `The rows have no totals, so each has one total of ${roll}, in order.`];
  return { entries, unit: 'Row', captions: [roll], footnotes: [], notes };
}

/** A chart with a row to a line, or all on one line. */
export function listLayout(rows: readonly Row[], roll: string | undefined, answers: Answers): Layout {
  const lines = unfolded(rows);
  const found = lines.flatMap((row) => totalsFirst(row) ?? []);
  // One line in several that begins with a lone number, such as “2 squadrons arrive”, is only a result.
  const numbered = found.length > 1 || found.some(({ spans }) => spans.some(({ low, high }) => low !== high));
  return numbered ? numberedList(lines, answers) : plainList(lines, roll, answers);
}
