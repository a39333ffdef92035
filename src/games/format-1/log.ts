import type { Fact } from '../../engine/facts.ts';

const KEPT = /^The umpire whispers to |’s secret orders$/;
const SECRET_ROLL = / rolls in secret$/;

/** Marks the whispers, sealed orders and secret rolls, which format 1 tells apart only by its fixed wording. */
export function entriesFromFormat1<Entry extends { facts: Fact[] }>(entries: Entry[]): Entry[] {
  return entries.map((entry) => {
    const rolled = entry.facts.some(
      ({ audience, report }) => audience === 'everyone' && SECRET_ROLL.test(report.headline),
    );
    const isKept = ({ audience, report }: Fact): boolean =>
      audience !== 'everyone' && (KEPT.test(report.headline) || (rolled && report.tone === 'secret'));
    return { ...entry, facts: entry.facts.map((fact) => (isKept(fact) ? { ...fact, kept: true } : fact)) };
  });
}
