import {
  type Chart,
  type ChartRules,
  capitalised,
  covers,
  effectIn,
  folded,
  listed,
  type NamedChart,
  quoted,
  refuse,
  spanText,
} from '../../toolkit.ts';
import type { TgwKit } from '../kit.ts';
import { CHARTS, type ClubChart, EFFECT_NAMES, HITS, type Hit, type Row } from '../resolvers/damage.ts';

const DICE = /^([1-4]?)d(\d{1,2}|100)$/i;

/** What a club's chart can say. */
const WORDS: Record<Row, string> = {
  evades: EFFECT_NAMES.evades,
  'evades-wildly': EFFECT_NAMES['evades-wildly'],
  ailerons: EFFECT_NAMES.ailerons,
  rudder: EFFECT_NAMES.rudder,
  'engine-24': 'engine damaged to 24',
  'engine-18': 'engine damaged to 18',
  'pilot-hit': EFFECT_NAMES['pilot-hit'],
  'pilot-killed': EFFECT_NAMES['pilot-killed'],
  'engine-destroyed': EFFECT_NAMES['engine-destroyed'],
  unharmed: EFFECT_NAMES.unharmed,
};
const ROWS = Object.keys(WORDS) as Row[];
const OUR_WORDS = listed(Object.values(WORDS), 'or');

function rowSaying(text: string): Row | undefined {
  const said = folded(text).replace(/[^\p{L}\p{N}]/gu, '');
  return ROWS.find((row) => folded(WORDS[row]) === said || folded(row) === said);
}

const ours = (hit: Hit): Chart => ({
  roll: 'd6',
  rows: CHARTS[hit].map((row, index) => ({ low: index + 1, high: index + 1, result: capitalised(WORDS[row]) })),
});

function read(chart: NamedChart): { chart: ClubChart; left: string[] } {
  const [, count, sides] = DICE.exec(chart.roll.replaceAll(' ', '')) ?? [];
  if (!sides || sides === '66')
    refuse(`A damage chart is rolled on up to four plain dice, such as d6 or 2d6, not ${quoted(chart.roll)}.`);
  const dice = { count: Number(count || 1), sides: Number(sides) };
  const rows = chart.rows.map((row) => {
    const [text, effect] = [String(row.result), effectIn(chart, row)];
    const does = rowSaying(effect ?? text);
    if (effect && !does) refuse(`Row ${spanText(row)}: ${quoted(effect)} is not an effect. Use ${OUR_WORDS}.`);
    return { text, ...(does && { does }) };
  });
  if (rows.every(({ does }) => !does))
    refuse(`The rules know none of its results. Write them, or a column headed Effect, with ${OUR_WORDS}.`);
  const rowAt = (total: number): number => chart.rows.findIndex((row) => covers(row, total));
  const byTotal = Array.from({ length: dice.count * (dice.sides - 1) + 1 }, (_, index) => rowAt(index + dice.count));
  const left = chart.rows.flatMap((row, index) => (rows[index]?.does ? [] : `${spanText(row)} ${row.result}`));
  return { chart: { name: chart.name, ...dice, rows, byTotal }, left };
}

export const charts: ChartRules<TgwKit, ReturnType<typeof read>> = {
  ours: Object.fromEntries(HITS.map((hit) => [hit, ours(hit)])),
  read,
  install({ state }, hit, { chart, left }) {
    state.charts = { ...state.charts, [hit]: chart };
    return left.length > 0
      ? ['These are shown with the dice, and left for you to apply:', ...left]
      : ['Its results apply themselves.'];
  },
};
