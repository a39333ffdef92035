import { type Bar, barChart } from '../../report/diagrams.ts';
import type { Report } from '../../report/report.ts';
import { capitalised, clip, percent, plural, strong } from '../../report/text.ts';
import { ARTILLERY_FACES, SCATTER_HIT_FACES } from '../dice.ts';
import { bandsOf } from './bands.ts';
import { chancesOf, type Effort } from './chances.ts';
import { describeQuestion, numeral, tenths } from './describe.ts';
import { chanceWithin, type Distribution, greatest, least, mean } from './distribution.ts';
import { grouped } from './reader.ts';
import { type Expression, type Question, type Roll, type Rolls, rangeOf, unitOf, within } from './syntax.ts';

const MOST_ROWS = 42;
const MOST_BARS = 101;
/** With more than five rolls, there is room only for their headlines. */
const LEAST_SHARE_FOR_ROWS = 1 / 5;

interface Answer {
  headline: string;
  lines: string[];
  bars: Bar[];
  trials?: number;
}

const barLine = ({ label, chance }: Bar): string => `${strong(label)}: ${percent(chance)}`;

function rows(distribution: Distribution, share: number): string[] {
  return bandsOf(distribution, Math.floor(MOST_ROWS * share)).map((band, index) => {
    if (index === 0 || band.high === Infinity) return barLine(band);
    return `${barLine(band)} · ${numeral(band.low)} or more: ${percent(chanceWithin(distribution, rangeOf('>=', band.low)))}`;
  });
}

function totalOdds(total: Expression, effort: Effort): Answer {
  const { distribution, trials } = chancesOf(total, effort);
  const unit = unitOf(total);
  const span = trials ? '' : `, from ${numeral(least(distribution))} to ${numeral(greatest(distribution))}`;
  return {
    headline: `Average ${tenths(mean(distribution))}${unit ? ` ${unit}` : ''}${span}`,
    lines: rows(distribution, effort.share),
    bars: bandsOf(distribution, MOST_BARS),
    trials,
  };
}

function testOdds({ total, comparison, target, retried }: Extract<Question, { kind: 'test' }>, effort: Effort): Answer {
  const fixed = target.kind === 'number';
  const { distribution, trials } = chancesOf(
    fixed ? total : { kind: 'sum', operator: '−', left: total, right: target },
    effort,
  );
  const passing = rangeOf(comparison, fixed ? target.value : 0);
  const once = chanceWithin(distribution, passing);
  const failing =
    chanceWithin(distribution, rangeOf('<', passing.low)) + chanceWithin(distribution, rangeOf('>', passing.high));
  const chance = retried && once < 1 ? Math.min(once * (2 - once), 1 - 1e-11) : once;
  return {
    headline: `${percent(chance)} chance of success`,
    lines: [
      `Failure: ${percent(chance > 0 ? Math.min(retried ? failing ** 2 : failing, 1 - 1e-11) : 1)}`,
      `${fixed ? 'The total' : 'The first total minus the second'}${retried ? ', on one throw' : ''}:`,
      ...rows(distribution, effort.share),
    ],
    bars: bandsOf(distribution, MOST_BARS).map((band) => ({
      ...band,
      marked: within(band.low, passing) && within(band.high, passing),
    })),
    trials,
  };
}

function artilleryOdds(): Answer {
  const chance = 1 / ARTILLERY_FACES.length;
  const bars = ARTILLERY_FACES.map((face) => ({ label: capitalised(`${face}`), chance, marked: face === 'misfire' }));
  return { headline: `${percent(chance)} chance of a misfire`, lines: bars.map(barLine), bars };
}

function scatterOdds(distance: Expression | 'artillery' | undefined, effort: Effort): Answer {
  const hit = SCATTER_HIT_FACES / 6;
  const bars = [
    { label: 'HIT', chance: hit, marked: true },
    { label: 'Arrow', chance: 1 - hit },
  ];
  const headline = `${percent(hit)} chance of a HIT`;
  if (!distance) return { headline, lines: bars.map(barLine), bars };
  const far = distance === 'artillery' ? artilleryOdds() : totalOdds(distance, effort);
  return {
    ...far,
    headline,
    lines: [...bars.map(barLine), `Distance, whichever face shows. ${far.headline}:`, ...far.lines],
  };
}

function answer(question: Question, effort: Effort): Answer {
  if (question.kind === 'artillery') return artilleryOdds();
  if (question.kind === 'scatter') return scatterOdds(question.distance, effort);
  return question.kind === 'test' ? testOdds(question, effort) : totalOdds(question.total, effort);
}

function oddsReport({ question, times, label }: Roll, share: number, brief: boolean): Report & { reasons: string[] } {
  const { headline, lines, bars, trials } = answer(question, { share, brief });
  const reading = clip(describeQuestion(question), 800 * share);
  const reasons = [
    `Read as ${reading}${times > 1 ? `, for each of ${times} rolls` : ''}`,
    ...(share < LEAST_SHARE_FOR_ROWS ? [] : lines),
  ];
  if (trials) {
    const margin = percent(Math.min(1, 0.98 / Math.sqrt(trials)));
    reasons.splice(
      1,
      0,
      `Too big to work out: simulated ${grouped(trials)} ${trials === 1 ? 'time' : 'times'}, ±${margin} at 95% confidence.`,
    );
  }
  return {
    headline: clip(`${headline}${trials ? ' (simulated)' : ''}${label && ` · ${label}`}`, Math.max(250 * share, 70)),
    reasons,
    scene: barChart(`The chance of each result of ${reading}`, bars),
  };
}

/** The chances of everything that a request can roll, with a chart. If `brief`, long work throws `TooMuchWork`. */
export function oddsOfAll(rolls: Rolls, brief = false): Report {
  if (rolls.length === 1) return oddsReport(rolls[0], 1, brief);
  const reports = rolls.map((roll) => oddsReport(roll, 1 / rolls.length, brief));
  return {
    headline: `Odds of ${plural(rolls.length, 'roll')}`,
    sections: reports.map(({ headline, reasons }) => ({
      title: headline,
      lines: reasons,
    })),
    scene: reports[0]?.scene,
    footnote: 'The chart shows the first roll.',
  };
}
