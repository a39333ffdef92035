import type { Report } from '../../report/report.ts';
import { clip, percent, plural, strong } from '../../report/text.ts';
import type { Random } from '../dice.ts';
import { COMPARISON_WORDS, numeral } from './describe.ts';
import { chanceWithin } from './distribution.ts';
import { evaluate, type Fall } from './evaluate.ts';
import { diceLine } from './faces.ts';
import { forecastOf, type Pool } from './forecast.ts';
import { recentRolls } from './recent.ts';
import { rollArtillery, rollScatter } from './scatter.ts';
import { type Question, type Roll, type Rolls, rangeOf, unitOf, within } from './syntax.ts';

const LONGEST_REPORT = 3400;
const LONGEST_HEADLINE = 250;
const LONGEST_READING = 1200;

/** One roll's answer, and its number of hits when it is a pool. */
type Answer = Report & { hits?: number };

function answer(question: Question, random: Random): Answer {
  if (question.kind === 'artillery') return rollArtillery(random);
  if (question.kind === 'scatter') return rollScatter(question, random);
  const falls: Fall[] = [];
  const total = evaluate(question.total, random, falls);
  if (question.kind === 'total') {
    const unit = unitOf(question.total);
    if (!unit) return { headline: numeral(total), dice: diceLine(falls) };
    return {
      headline: unit === 'hits' ? plural(total, 'hit') : `${total} ${unit}`,
      dice: diceLine(falls),
      hits: total,
    };
  }
  const target = evaluate(question.target, random, falls);
  const passed = within(total, rangeOf(question.comparison, target));
  if (!passed && question.retried) {
    const again = answer({ ...question, retried: false }, random);
    return { ...again, dice: `${diceLine(falls)} · failed, so again · ${again.dice}` };
  }
  const needed = `${COMPARISON_WORDS[question.comparison]} ${numeral(target)}`;
  return {
    headline: `${numeral(total)}: ${passed ? 'success' : 'failure'}, needing ${needed}`,
    dice: diceLine(falls),
    tone: passed ? 'good' : 'bad',
  };
}

function luck(hits: number, { chances, mean }: Pool): string {
  const badly = hits < mean - 1e-9;
  const chance = chanceWithin(chances, rangeOf(badly ? '<=' : '>=', hits));
  return `${percent(chance)} chance of ${hits} or ${badly ? 'fewer' : 'more'}`;
}

function single(roll: Roll, random: Random): Report {
  const { question, label } = roll;
  const { reading, pool } = forecastOf(roll, 1);
  const { headline, dice, hits, tone, scene } = answer(question, random);
  const read = `Read as ${clip(reading, LONGEST_READING)}`;
  const reasons = pool && hits !== undefined ? [read, `Expected ${pool.expected} · ${luck(hits, pool)}`] : [read];
  const fits = dice === undefined || dice.length <= LONGEST_REPORT - LONGEST_READING - LONGEST_HEADLINE - 100;
  const report: Report = {
    headline: label ? clip(`${headline} · ${label}`, LONGEST_HEADLINE) : headline,
    dice: fits ? dice : 'Too many dice to show',
    reasons,
  };
  if (tone) report.tone = tone;
  if (scene) report.scene = scene;
  return report;
}

/** Every result is always shown. To fit, the faces go first, then the luck and the ends of long readings. */
function several(rolls: readonly Roll[], random: Random): Report {
  const groups = rolls.map((roll) => {
    const { question, times, label } = roll;
    const { reading, pool } = forecastOf(roll, 1 / rolls.length);
    const answers = Array.from({ length: times }, () => answer(question, random));
    const read = `${label ? `${label}: read` : 'Read'} as ${reading}`;
    return {
      answers,
      summary: `${answers.map(({ headline }) => headline).join(', ')}${label && ` ${label}`}`,
      heading: `${read}${times > 1 ? `, ${times} times` : ''}${pool ? ` · expected ${pool.expected}` : ''}`,
      luck: answers.map(({ hits }) => (pool && hits !== undefined ? ` · ${luck(hits, pool)}` : '')),
    };
  });
  const lines = (detail: 'faces' | 'luck' | 'results'): string[] =>
    groups.flatMap((group) => [
      detail === 'results' ? clip(group.heading, 70) : group.heading,
      ...group.answers.map(({ headline, dice }, index) => {
        const faces = detail === 'faces' ? ` · ${dice}` : '';
        return `${strong(headline)}${faces}${detail === 'results' ? '' : group.luck[index]}`;
      }),
    ]);
  const answers = groups.flatMap((group) => group.answers);
  const summary = groups.map((group) => group.summary).join(' · ');
  const report: Report = {
    headline: summary.length <= LONGEST_HEADLINE ? summary : plural(answers.length, 'roll'),
    reasons: lines('faces'),
  };
  for (const detail of ['luck', 'results'] as const) {
    if (`${report.headline}${report.reasons}`.length <= LONGEST_REPORT) break;
    report.reasons = lines(detail);
    report.footnote = 'Too many dice to show';
  }
  const [pictured, another] = answers.filter(({ scene }) => scene);
  if (pictured && !another) report.scene = pictured.scene;
  return report;
}

export const rollAll = (rolls: Rolls, random: Random): Report =>
  rolls.length === 1 && rolls[0].times === 1 ? single(rolls[0], random) : several(rolls, random);

/** Rolls a request such as `10d6 4+ flak`. Whatever it refuses, it refuses before the first die. */
export const rollNotation = (text: string, random: Random): Report => rollAll(recentRolls(text), random);
