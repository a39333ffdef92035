import { briefOddsOf, oddsOf } from '../../dice/odds.ts';
import type { Report } from '../../report/report.ts';
import { naturally, percent, strong } from '../../report/text.ts';
import type { AnyResolver } from '../contract/actions.ts';

/** Counts come in order; named outcomes come likeliest first. */
function rows(chances: ReadonlyMap<string, number>): string[] {
  const counted = [...chances.keys()].filter((label) => /\d/.test(label)).length * 2 > chances.size;
  return [...chances]
    .sort(([one, a], [other, b]) => (counted ? naturally(one, other) : b - a))
    .map(([label, chance]) => `${strong(percent(chance))} ${label}`);
}

export function oddsReport(resolver: AnyResolver, given: unknown, brief = false): Report {
  const { chances, simulated } = (brief ? briefOddsOf : oddsOf)((dice) =>
    resolver.label(resolver.resolve(given, dice), given),
  );
  const outcomes = new Map<string, number>();
  const totals = new Map<string, number>();
  for (const { outcome, chance } of chances)
    for (const [index, label] of [outcome].flat().entries()) {
      const tally = index === 0 ? outcomes : totals;
      tally.set(label, (tally.get(label) ?? 0) + chance);
    }
  return {
    headline: `Odds: ${resolver.description}`,
    reasons: resolver.explain?.(given),
    sections: [
      { title: 'Outcomes', lines: rows(outcomes) },
      ...(totals.size > 0 ? [{ title: 'In all', lines: rows(totals) }] : []),
    ],
    footnote: simulated
      ? `Too big to count exactly: simulated ${simulated.trials} times, so each figure is within ${percent(simulated.margin)}, 19 times in 20`
      : 'Exact. No dice were rolled',
  };
}
