import type { Fact } from '../../engine/facts.ts';
import type { Report } from '../../report/report.ts';
import { strong } from '../../report/text.ts';
import type { OwedMessage } from '../storage/records.ts';

type Told = OwedMessage['facts'][number];

/** Leaves room in a message for what closes it. */
const MOST_PASSAGES = 6;

/**
 * What a go's message says of a fact. A roll keeps its outcome, its dice and what it did, and a routine one that did
 * nothing is left out. The rest is behind the Details button.
 */
export function inBrief({ report, routine }: Fact): Told[] {
  if (!report.dice && !routine) return [{ report }];
  const { reasons, sections, effects, dice, ...outcome } = report;
  if (!routine || effects?.length) return [{ report: { ...outcome, dice, reasons: effects }, routine }];
  // A footnote may say that the bot played it, or that its dice were typed.
  return dice && !outcome.footnote && !outcome.choices?.length ? [] : [{ report: outcome, routine }];
}

function linesOf({ report, routine }: Told): string[] {
  const { headline, dice, reasons = [], sections = [], next } = report;
  const titled = sections.flatMap(({ title, lines }) => [strong(title), ...lines]);
  const lines = [routine ? headline : strong(headline), dice && `🎲 ${dice}`, ...reasons, ...titled, next];
  return lines.flatMap((line) => line || []);
}

/** Runs of facts that can share a colour and a picture. */
function passagesOf(facts: readonly Told[]): Told[][] {
  const passages: Told[][] = [];
  for (const fact of facts) {
    const passage = passages.at(-1);
    const last = passage?.at(-1)?.report;
    if (passage && !last?.scene && last?.tone === fact.report.tone) passage.push(fact);
    else passages.push([fact]);
  }
  const spare = passages.length - MOST_PASSAGES;
  return spare > 0 ? [passages.slice(0, spare + 1).flat(), ...passages.slice(spare + 1)] : passages;
}

function reportOf(passage: readonly Told[]): Report {
  const reports = passage.map(({ report }) => report);
  const [first = { headline: '' }] = reports;
  return {
    headline: first.headline,
    reasons: passage.flatMap(linesOf).slice(1),
    tone: reports.every(({ tone }) => tone === first.tone) ? first.tone : undefined,
    scene: reports.findLast(({ scene }) => scene)?.scene,
    // A long footnote is clipped, and the last may be the dice's seal.
    footnote: [...new Set(reports.flatMap(({ footnote }) => footnote ?? []))].reverse().join(' · '),
    choices: reports.flatMap(({ choices = [] }) => choices),
  };
}

/** What has happened in these steps. Only the last says what may follow, and only while the message is live. */
export function storyOf(steps: readonly OwedMessage[], live: boolean): Report[] {
  const facts = steps.flatMap((step) =>
    live && step === steps.at(-1)
      ? step.facts
      : step.facts.map(({ report: { next, choices, ...report }, routine }) => ({ report, routine })),
  );
  return passagesOf(facts).map(reportOf);
}
