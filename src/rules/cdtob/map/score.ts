import { unitsOfKind } from '../../../engine/units.ts';
import type { Section } from '../../../report/report.ts';
import { scenarioOf } from '../../../tabletop/scenario.ts';
import { holderOf, scoreSection, type Tally } from '../../../tabletop/scoring.ts';
import { objectivesOf } from '../../../tabletop/terrain.ts';
import type { Seen } from '../state.ts';
import { fieldOf, sitedStands } from './field.ts';

/** A loss scores for the other side whoever caused it. */
export function tallies(table: Seen): Tally[] {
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

export function scoreboard(table: Seen): Section[] {
  if (!table.scenario) return [];
  const { title, lines } = scoreSection(tallies(table));
  return [{ title, lines: [...lines, `The last turn is turn ${scenarioOf(table).turns}`] }];
}
