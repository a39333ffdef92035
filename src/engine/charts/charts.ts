import { z } from 'zod';
import { parseNumericRoll } from '../../dice/notation/numeric.ts';
import { refuse } from '../../report/refusal.ts';
import { signed } from '../../report/text.ts';
import { nameSchema, seatSchema } from '../contract/scenario.ts';
import { text } from '../contract/shapes.ts';
import type { SeatId } from '../facts.ts';
import { someNames } from '../names.ts';

export const MOST_CHART_ROWS = 200;
export const MOST_CHART_COLUMNS = 50;
export const MOST_FOOTNOTES = 50;
export const LONGEST_RESULT = 500;
export const LONGEST_HEADING = 80;
/** Of all its text together, so that showing a chart takes a few messages at most. */
export const LONGEST_CHART = MOST_CHART_ROWS * LONGEST_RESULT;

export const isEffectHeading = (heading: string): boolean => /^(?:game )?(?:effects?|changes?)$/i.test(heading);

export interface Span {
  /** Null for “or less”. */
  low: number | null;
  /** Null for “or more”. */
  high: number | null;
}

export interface ChartRow extends Span {
  /** One for each column, if the chart has columns. */
  result: string | string[];
  /** One under each of the chart's `details`. */
  details?: string[];
}

const SCALES = ['odds', 'difference', 'number', 'name'] as const;
/** What a chart's columns stand for. */
export type Scale = (typeof SCALES)[number];

export interface ChartColumn {
  name: string;
  /** The numbers that it stands for. Odds of 3:2 are 1.5. */
  span?: Span;
}

/** A roll and what each total means. The rows rise, and cover every total once. */
export interface Chart {
  roll: string;
  rows: ChartRow[];
  /** A roll is read in one of these, which run from left to right. */
  across?: { scale: Scale; columns: ChartColumn[] };
  /** The headings of columns that say more about a row, such as Effect. */
  details?: string[];
  /** What is written under the table, such as “DR = Defender retreats”. */
  footnotes?: string[];
}

export interface NamedChart extends Chart {
  name: string;
  /** Its rows and columns are its owner's secret. */
  secret: boolean;
}

/** A game's own copy. */
export interface KeptChart extends NamedChart {
  /** Who knows of the copy, when that is not everyone: the chart is secret, or has been rolled on only in secret. */
  keepers?: SeatId[];
}

const span = z.object({ low: z.number().nullable(), high: z.number().nullable() });
const cell = text(LONGEST_RESULT);
const heading = text(LONGEST_HEADING);
const inColumns = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => z.array(item).min(1).max(MOST_CHART_COLUMNS);
const row = span.extend({ result: z.union([cell, inColumns(cell)]), details: inColumns(cell).optional() });

/** For charts that come back in a game's export. */
export const keptChartsSchema: z.ZodType<KeptChart[]> = z.array(
  z
    .object({
      name: nameSchema,
      secret: z.boolean(),
      roll: heading,
      rows: z.array(row).max(MOST_CHART_ROWS),
      across: z
        .object({ scale: z.enum(SCALES), columns: inColumns(z.object({ name: heading, span: span.optional() })) })
        .optional(),
      details: inColumns(heading).optional(),
      footnotes: z.array(cell).max(MOST_FOOTNOTES).optional(),
      keepers: z.array(seatSchema).optional(),
    })
    .refine(({ rows, across }) => rows.every((each) => resultsOf(each).length === (across?.columns.length ?? 1))),
);

export const resultsOf = ({ result }: Pick<ChartRow, 'result'>): string[] => [result].flat();

/** Such as “Effect: Test morale”. */
export const detailsOf = ({ details = [] }: Chart, row: ChartRow): string[] =>
  details.flatMap((heading, index) => (row.details?.[index] ? `${heading}: ${row.details[index]}` : []));

/** What a row has under the heading Effect, for rules to apply. */
export const effectIn = ({ details = [] }: Chart, row: ChartRow): string | undefined =>
  row.details?.[details.findIndex(isEffectHeading)] || undefined;

export function spanText({ low, high }: Span, dash = '–'): string {
  if (low === null) return high === null ? 'any' : `${high} or less`;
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
export function rowFor({ rows }: Chart, total: number): ChartRow | undefined {
  const [least, most] = [rows[0]?.low ?? -Infinity, rows.at(-1)?.high ?? Infinity];
  const within = Math.min(Math.max(total, least), most);
  return rows.find((row) => covers(row, within));
}

/** Each row's chance. It refuses a modifier that could land between rows, as on a d66 chart. */
export function chancesOf(chart: Chart, modifier: number): Map<ChartRow, number> {
  const chances = new Map(chart.rows.map((row) => [row, 0]));
  for (const { outcome, chance } of parseNumericRoll(chart.roll).chances()) {
    const row =
      rowFor(chart, outcome + modifier) ??
      refuse(`With ${signed(modifier)} the total could be ${outcome + modifier}, which has no row. Roll without it.`);
    chances.set(row, (chances.get(row) ?? 0) + chance);
  }
  return chances;
}
