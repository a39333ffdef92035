import { isRoll, parseNumericRoll } from '../../dice/notation/numeric.ts';
import { covers, type Span, spanText, totalsText } from '../../engine/charts/charts.ts';
import { refuse } from '../../report/refusal.ts';
import { optionName } from '../../report/text.ts';
import { type Headings, headingsFor } from '../grid/headings.ts';
import { type Answers, ask } from '../questions.ts';
import type { Reading } from '../upload.ts';
import { byLow, highOf, lowOf, overlap } from './spans.ts';

const MOST_PROBLEMS = 5;
const DICE_IN_WORDS = /(?<![\p{L}\d])\d{0,3}d(?:\d{1,4}|%)(?: ?[+-] ?\d{1,3}(?!\d*d))?(?![\p{L}\d])/iu;
const USUAL_ROLLS = ['d6', '2d6', 'd10', 'd8', 'd12', 'd20', '3d6', 'd66', 'd100'];
/** The rarer are taken only from a chart with no open end, since “4+” is as likely on a d6. */
const ALL_ROLLS = [...USUAL_ROLLS, 'd4', 'd3', '2d10', 'd10-1', 'd100-1'];

const rollWord = headingsFor({
  roll: ['dice', 'die', 'dr', 'score', 'dice roll', 'die roll', 'modified roll', 'modified die roll', 'total', 'throw'],
});

export function diceIn(caption: string): string | undefined {
  const [side = ''] = caption.split(' \\ ', 1);
  return isRoll(side) ? side : DICE_IN_WORDS.exec(caption)?.[0];
}

export const diceNamed = (captions: readonly string[]): string | undefined => captions.map(diceIn).find(Boolean);
export const isRollHeading = (heading = ''): boolean =>
  rollWord(heading) !== undefined || diceIn(heading) !== undefined;

const resultWord = headingsFor({ result: ['results'], effect: ['effects'] });

/** The totals stand where a deck or a roster has its names. */
export const chartHeadings: Headings = (cell) => (rollWord(cell) || isRoll(cell) ? 'name' : resultWord(cell));

/** Of a footnote, whose other dice belong to some result. */
export const saysWhatToRoll = (line: string): boolean => /^roll \d*d\d+(?:[.,]|$)/i.test(line);

export const totalsOf = (roll: string): number[] =>
  parseNumericRoll(roll)
    .chances()
    .map(({ outcome }) => outcome);

const gapsIn = (spans: readonly Span[], totals: readonly number[]): number[] =>
  totals.filter((total) => !spans.some((span) => covers(span, total)));

/** How many of the spans the dice can land on: 0 unless each total has exactly one. */
function reach(spans: readonly Span[], roll: string): number {
  const rising = spans.toSorted(byLow);
  const clash = rising.some(
    (span, index) =>
      lowOf(span) > highOf(span) || rising.slice(index + 1, index + 2).some((next) => overlap(span, next)),
  );
  const totals = clash ? [] : totalsOf(roll);
  return gapsIn(spans, totals).length > 0
    ? 0
    : spans.filter((span) => totals.some((total) => covers(span, total))).length;
}

const hasZero = (roll: string): boolean => /^1?d(?:100?|%)$/i.test(roll);

/** The same for the dice that are named, or else for those that suit the spans best. */
export function bestReach(spans: readonly Span[], roll: string | undefined): number {
  const rolls = roll ? [roll, ...(hasZero(roll) ? [`${roll}-1`] : [])] : ALL_ROLLS;
  return Math.max(...rolls.map((each) => reach(spans, each)));
}

function rollFromTotals(spans: readonly Span[], answers: Answers): Reading<string> {
  const ends = spans.flatMap(({ low, high }) => [low ?? [], high ?? []].flat());
  const closed = ends.length === spans.length * 2;
  const usual = (closed ? ALL_ROLLS : USUAL_ROLLS).find((roll) => {
    const totals = totalsOf(roll);
    return totals[0] === Math.min(...ends) && totals.at(-1) === Math.max(...ends);
  });
  if (usual) return { content: usual, notes: [`No dice are named, so ${usual} was taken from the totals.`] };
  const fitting = ALL_ROLLS.filter((roll) => reach(spans, roll) > 0);
  if (fitting.length === 0)
    refuse(
      `The chart does not say what is rolled. Give ${optionName('roll')} (such as 2d6), or head the first column with the dice.`,
    );
  const text = `The chart does not say what is rolled. Which dice? For others, send it again with ${optionName('roll')}.`;
  const options = fitting.map((value) => ({ value, label: value }));
  return { content: ask(answers, { id: 'dice', text, options }), notes: [] };
}

/** The dice that were given, or that the file names, or that its totals can only mean. */
export function rollFor(
  spans: readonly Span[],
  captions: readonly string[],
  given: string | undefined,
  answers: Answers,
): Reading<string> {
  const plain = (roll: string): string => roll.toLowerCase().replace(/^1d/, 'd');
  const written = diceNamed(captions);
  const stated = given ?? written;
  if (stated === undefined) return rollFromTotals(spans, answers);
  const roll = plain(stated);
  const notes = written && plain(written) !== roll ? [`Rolled on ${stated}, though the file says ${written}.`] : [];
  if (hasZero(roll) && reach(spans, roll) === 0 && reach(spans, `${roll}-1`) > 0)
    return { content: `${roll}-1`, notes: [...notes, `The totals start from 0, so it is rolled as ${roll}-1.`] };
  return { content: roll, notes };
}

/** Refuses gaps and overlaps, and names them. */
export function checkCover(rising: readonly (Span & { number: number })[], roll: string, unit: string): void {
  const gaps = gapsIn(rising, totalsOf(roll));
  const overlaps = rising.flatMap((row, index) => {
    const other = rising.slice(0, index).find((earlier) => overlap(earlier, row));
    if (!other) return [];
    const high = highOf(other) < highOf(row) ? other.high : row.high;
    return `${unit}s ${other.number} and ${row.number} overlap at ${spanText({ low: row.low, high })}.`;
  });
  const problems = [...(gaps.length > 0 ? [`There is a gap: no row covers ${totalsText(gaps)}.`] : []), ...overlaps];
  if (problems.length > 0)
    refuse(`${problems.slice(0, MOST_PROBLEMS).join(' ')} Each total of ${roll} needs exactly one row.`);
}
