import type { Section, Tally } from '../../toolkit.ts';
import { holderOf, objectivesOf, scenarioOf, scoreSection, unitsOfKind } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { fieldOf, sitedStands } from './field.ts';

/** A loss scores for the other side whoever caused it. */
export function tallies(table: CdtobTable): Tally[] {
  const { view, options, seats } = table;
  const stands = unitsOfKind(view, 'stand');
  const holders = objectivesOf(fieldOf(table)).map((objective) =>
    holderOf(objective, sitedStands(view), options['objective-reach']),
  );
  return seats.map((seat) => {
    const losses = stands.filter(
      (stand) => stand.seat !== seat && (stand.fate === 'eliminated' || stand.fate === 'routed'),
    );
    const downed = unitsOfKind(view, 'aircraft').filter((aircraft) => aircraft.seat !== seat && aircraft.lost);
    const exits = stands
      .filter((stand) => stand.seat === seat && stand.fate === 'exited')
      .map(({ march }) => march?.exit ?? 0);
    const items = [
      {
        what: 'Objectives held',
        count: holders.filter((holder) => holder === seat).length,
        each: options['objective-points'],
      },
      { what: 'Enemy stands lost', count: losses.length, each: options['stand-points'] },
      { what: 'Enemy aircraft lost', count: downed.length, each: options['aircraft-points'] },
      ...[...new Set(exits)].map((each) => ({
        what: 'Stands across',
        count: exits.filter((points) => points === each).length,
        each,
      })),
    ];
    return { seat, items };
  });
}

export function scoreboard(table: CdtobTable): Section[] {
  if (!table.scenario) return [];
  const { title, lines } = scoreSection(tallies(table));
  return [{ title, lines: [...lines, `The last turn is turn ${scenarioOf(table).turns}`] }];
}
