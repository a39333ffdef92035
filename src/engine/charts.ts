import { z } from 'zod';
import type { Random } from '../dice/dice.ts';
import { parseNumericRoll } from '../dice/notation/numeric.ts';
import { refuse } from '../report/refusal.ts';
import type { Report } from '../report/report.ts';
import { clip, percent, quoted, signed, strong } from '../report/text.ts';
import type { SeatId } from './facts.ts';
import { someNames } from './names.ts';
import { nameSchema, seatSchema } from './scenario.ts';

export const MOST_CHART_ROWS = 200;
export const LONGEST_RESULT = 500;
const LONGEST_HEADLINE = 150;

export interface ChartRow {
  /** Null for “or less”. */
  low: number | null;
  /** Null for “or more”. */
  high: number | null;
  result: string;
}

/** A roll and what each total means. The rows rise, and cover every total once. */
export interface Chart {
  roll: string;
  rows: ChartRow[];
}

export interface NamedChart extends Chart {
  name: string;
  /** Its rows are its owner's secret. */
  secret: boolean;
}

/** A game's own copy. */
export interface KeptChart extends NamedChart {
  /** Who knows of the copy, when that is not everyone: the chart is secret, or has been rolled on only in secret. */
  keepers?: SeatId[];
}

const end = z.int().nullable();
const rowSchema = z.object({ low: end, high: end, result: z.string().max(LONGEST_RESULT) });

/** For charts that come back in a game's export. */
export const keptChartsSchema: z.ZodType<KeptChart[]> = z.array(
  z.object({
    name: nameSchema,
    secret: z.boolean(),
    roll: z.string(),
    rows: z.array(rowSchema).max(MOST_CHART_ROWS),
    keepers: z.array(seatSchema).optional(),
  }),
);

export type Span = Pick<ChartRow, 'low' | 'high'>;

export function spanText({ low, high }: Span, dash = '–'): string {
  if (low === null) return `${high} or less`;
  if (high === null) return `${low}+`;
  return low === high ? String(low) : `${low}${low < 0 ? ' to ' : dash}${high}`;
}

export const covers = ({ low, high }: Span, total: number): boolean =>
  total >= (low ?? -Infinity) && total <= (high ?? Infinity);

/** Rising totals as `3, 5–7 and 9`. */
export function totalsText(totals: readonly number[]): string {
  const runs: { low: number; high: number }[] = [];
  for (const total of totals) {
    const run = runs.at(-1);
    if (run?.high === total - 1) run.high = total;
    else runs.push({ low: total, high: total });
  }
  return someNames(
    runs.map((run) => spanText(run)),
    'and',
  );
}

/** A modified total beyond either end counts as that end. */
function rowFor({ rows }: Chart, total: number): ChartRow | undefined {
  const [least, most] = [rows[0]?.low ?? -Infinity, rows.at(-1)?.high ?? Infinity];
  const within = Math.min(Math.max(total, least), most);
  return rows.find((row) => covers(row, within));
}

/** Each row's chance. It refuses a modifier that could land between rows, as on a d66 chart. */
function chancesOf(chart: Chart, modifier: number): Map<ChartRow, number> {
  const chances = new Map(chart.rows.map((row) => [row, 0]));
  for (const { outcome, chance } of parseNumericRoll(chart.roll).chances()) {
    const row =
      rowFor(chart, outcome + modifier) ??
      refuse(`With ${signed(modifier)} the total could be ${outcome + modifier}, which has no row. Roll without it.`);
    chances.set(row, (chances.get(row) ?? 0) + chance);
  }
  return chances;
}

export function chartLines(chart: Chart, modifier = 0): string[] {
  return [...chancesOf(chart, modifier)].map(
    ([row, chance]) => `${strong(spanText(row))} ${row.result} · ${percent(chance)}`,
  );
}

export function chartOdds(chart: NamedChart, modifier: number): Report {
  return {
    headline: `Odds: ${chart.name}, on ${chart.roll}${modifier ? ` ${signed(modifier)}` : ''}`,
    reasons: chartLines(chart, modifier),
    footnote: 'Exact. No dice were rolled',
  };
}

export function rollOnChart(chart: NamedChart, modifier: number, random: Random): Report {
  if (modifier !== 0) chancesOf(chart, modifier);
  const { total, line } = parseNumericRoll(chart.roll).roll(random);
  const row = rowFor(chart, total + modifier);
  if (!row) throw new RangeError(`The chart ${quoted(chart.name)} has a gap`);
  const headline = clip(row.result.split('\n', 1)[0] ?? '', LONGEST_HEADLINE);
  return {
    headline: `${chart.name}: ${headline}`,
    dice: `${line} · ${modifier ? `${signed(modifier)} makes` : 'total'} ${strong(total + modifier)}`,
    reasons: headline === row.result ? [] : [row.result],
  };
}
