import { refuse } from '../../report/refusal.ts';
import type { Choice } from '../../report/report.ts';
import { optionName, plural, quoted, signed } from '../../report/text.ts';
import { matching } from '../names.ts';
import { type ChartColumn, covers, type NamedChart, type Scale } from './charts.ts';

/** The options that say which column to read. */
export interface ColumnAsked {
  column?: string;
  attack?: number;
  defence?: number;
  shift?: number;
}

export interface ColumnFound {
  /** 0 on a chart without columns. */
  index: number;
  /** How it was arrived at. */
  steps: string[];
}

const COLUMN_OPTIONS = ['column', 'attack', 'defence', 'shift'] as const;
const MOST_BUTTONS = 10;
/** So that 0.3 against 0.1 is 3:1. */
const tidy = (value: number): number => Number(value.toPrecision(12));
const DECIMAL = String.raw`(\d{1,6}(?:[.,]\d{1,3})?)`;
const RATIO = new RegExp(`^${DECIMAL} ?(?:[:/-]|to) ?${DECIMAL}$`, 'i');
const AMOUNT = new RegExp(String.raw`^([-+]?)${DECIMAL} ?(?:["″”']|\p{L}{1,6})?$`, 'u');

export const withHyphens = (text: string): string => text.replace(/[\p{Pd}−]/gu, '-');
const decimalOf = (digits = ''): number => Number(digits.replace(',', '.'));

/** `3:2`, `3-2`, `3/2` and `3 to 2` are 1.5. */
export function ratioOf(text: string): number | undefined {
  const [, attack, defence] = RATIO.exec(withHyphens(text)) ?? [];
  const ratio = decimalOf(attack) / decimalOf(defence);
  return ratio > 0 && ratio < Infinity ? tidy(ratio) : undefined;
}

function amountOf(text: string): number | undefined {
  const [, sign, digits] = AMOUNT.exec(withHyphens(text)) ?? [];
  return digits === undefined ? undefined : decimalOf(digits) * (sign === '-' ? -1 : 1);
}

const lowOf = ({ span }: ChartColumn): number => span?.low ?? -Infinity;
const highOf = ({ span }: ChartColumn): number => span?.high ?? Infinity;
const rising = (columns: readonly ChartColumn[]): ChartColumn[] =>
  columns.filter(({ span }) => span).sort((one, other) => lowOf(one) - lowOf(other) || highOf(one) - highOf(other));

interface Start {
  column: ChartColumn | undefined;
  /** The working, if the column was not simply named. */
  because?: string;
}

/** The best column that the attacker has wholly earned, or the worst that there is. */
function forDefender(columns: readonly ChartColumn[], value: number, working: string): Start {
  const ranked = rising(columns);
  const earned = ranked.findLast((column) => lowOf(column) <= value);
  if (!earned) return { column: ranked[0], because: `${working}, below the lowest column` };
  if (value <= highOf(earned)) return { column: earned, because: working };
  const how = earned === ranked.at(-1) ? 'above the highest column' : 'rounded for the defender';
  return { column: earned, because: `${working}, ${how}` };
}

/** Rounded for the defender, so that 2.999 to 1 is never shown as 3 to 1. */
function oddsText(ratio: number): string {
  if (ratio === 0 || ratio === Infinity) return 'no contest';
  return ratio >= 1 ? `${Math.floor(tidy(ratio * 100)) / 100} to 1` : `1 to ${Math.ceil(tidy(100 / ratio)) / 100}`;
}

function byStrengths(scale: Scale, columns: readonly ChartColumn[], attack: number, defence: number): Start {
  if (scale === 'odds' && attack === 0 && defence === 0) refuse('0 against 0 gives no odds. Check the strengths.');
  const value = tidy(scale === 'odds' ? attack / defence : attack - defence);
  const working = `${attack} against ${defence} is ${scale === 'odds' ? oddsText(value) : signed(value)}`;
  return forDefender(columns, value, working);
}

/** Where two bands share an end, as 0-6 and 6-12 do, it is the lower's. 6.5 is past 0-6, and so in 7-12. */
function byAmount(columns: readonly ChartColumn[], amount: number): ChartColumn | undefined {
  const ranked = rising(columns);
  const within = (value: number): ChartColumn | undefined => ranked.find(({ span }) => span && covers(span, value));
  const [below, above] = [within(Math.floor(amount)), within(Math.ceil(amount))];
  return within(amount) ?? (below && lowOf(below) < highOf(below) ? above : undefined);
}

function byName(scale: Scale, columns: readonly ChartColumn[], typed: string): Start {
  const same = columns.find(({ name }) => withHyphens(name).toLowerCase() === withHyphens(typed).toLowerCase());
  if (same) return { column: same };
  const value = scale === 'odds' ? ratioOf(typed) : scale === 'name' ? undefined : amountOf(typed);
  if (value !== undefined)
    return scale === 'number'
      ? { column: byAmount(columns, value), because: `For ${typed}` }
      : forDefender(columns, value, `For ${typed}`);
  // Part of a name will do, but part of a number would be another number.
  const [only, ...others] = /\p{L}/u.test(typed) ? matching(columns, typed, ({ name }) => name) : [];
  return { column: others.length === 0 ? only : undefined };
}

/** A button for each column, or a menu if they are many. */
export function columnChoices({ across }: NamedChart, orderFor: (column: string) => Omit<Choice, 'label'>): Choice[] {
  const columns = across?.columns ?? [];
  const menu = columns.length > MOST_BUTTONS ? 'Which column?' : undefined;
  return columns.map(({ name }) => ({ ...orderFor(name), label: name, menu }));
}

/** It refuses any option that it cannot use. Where naming a column would mend that, it offers `choices`. */
export function findColumn(chart: NamedChart, asked: ColumnAsked, choices: Choice[]): ColumnFound {
  const { column: typed, attack, defence, shift = 0 } = asked;
  if (!chart.across) {
    const given = COLUMN_OPTIONS.filter((option) => asked[option] !== undefined).map((option) => `${option}:`);
    if (given.length > 0)
      refuse(`${chart.name} has no columns to choose from. Leave out ${given.join(' ')} and roll again.`);
    return { index: 0, steps: [] };
  }
  const { scale, columns } = chart.across;
  const compares = scale === 'odds' || scale === 'difference';
  const ask = (why: string): never => refuse(`${why} Which column?`, choices);

  function start(): Start {
    if (attack === undefined && defence === undefined)
      return typed === undefined
        ? ask(
            `${chart.name} has columns${compares ? `, which ${optionName('attack')} and defence: can find for you` : ''}.`,
          )
        : byName(scale, columns, typed);
    if (!compares)
      return ask(
        `The columns of ${chart.name} are not odds or differences, so ${optionName('attack')} and defence: find none.`,
      );
    if (typed !== undefined)
      return refuse(
        `Give ${optionName('column')}, or ${optionName('attack')} and ${optionName('defence')}, but not both.`,
      );
    if (attack === undefined || defence === undefined)
      return refuse(`Give ${attack === undefined ? 'attack' : 'defence'}: as well. It takes both to find the column.`);
    return byStrengths(scale, columns, attack, defence);
  }

  const { column, because } = start();
  const first = column ?? ask(`${quoted(typed ?? '')} is not one column of ${chart.name}.`);
  const wanted = columns.indexOf(first) + shift;
  const index = Math.min(Math.max(wanted, 0), columns.length - 1);
  const moved = `Shifted ${plural(Math.abs(shift), 'column')} ${shift < 0 ? 'left' : 'right'}`;
  return {
    index,
    steps: [
      because ? `${because}: column ${first.name}` : `Column ${first.name}`,
      ...(shift ? [`${moved}${index === wanted ? '' : ', stopping at the edge'}: column ${columns[index]?.name}`] : []),
    ],
  };
}
