import type { Overlay, Piece, Silhouette } from '../../toolkit.ts';
import { holderOf, openTable, scenarioOf, sideNumber, unitsOfKind } from '../../toolkit.ts';
import type { AwiKit, AwiTable } from '../kit.ts';
import { leaderOf, livingTroops } from '../records/troops.ts';
import { type Arm, reachOf } from '../resolvers/combat.ts';
import type { State, Troops } from '../state.ts';
import { at, battleOf, whyNoShot } from './ground.ts';

const SILHOUETTES: Record<Arm, Silhouette> = { foot: 'infantry', horse: 'cavalry', guns: 'gun' };

function counter(state: State, unit: Troops): Piece {
  const { id, name, seat, quality, disruption, disordered, allowance, activated, lost } = unit;
  const star = leaderOf(state, unit) ? '*' : '';
  const harm = [disruption > 0 && `${disruption} DP`, disordered && 'dis'].filter(Boolean).join(' ');
  const notes = { note: `Q${quality}${star}`, harm: harm || undefined };
  const progress = allowance ? 'active' : activated ? 'spent' : undefined;
  return { id, name, seat, ...at(unit), silhouette: SILHOUETTES[unit.arm], ...notes, state: lost ? 'lost' : progress };
}

export function fieldOfFire(table: AwiTable, unit: Troops): Overlay {
  const { options } = table;
  const [spread, radius] = [2 * options.arc, reachOf(unit.arm, options)];
  return {
    kind: 'arc',
    at: at(unit),
    heading: at(unit).heading,
    spread,
    radius,
    side: sideNumber(scenarioOf(table), unit.seat),
  };
}

function overlaysOf(table: AwiTable, unit: Troops): Overlay[] {
  const side = sideNumber(scenarioOf(table), unit.seat);
  const track: Overlay[] = unit.track?.length ? [{ kind: 'path', points: unit.track, side }] : [];
  return unit.allowance && !table.options['roll-ahead'] ? [...track, fieldOfFire(table, unit)] : track;
}

export const open = openTable<AwiKit>({
  pieces: ({ view }) => [
    ...unitsOfKind(view, 'unit').map((unit) => counter(view, unit)),
    ...unitsOfKind(view, 'leader').flatMap(({ id, name, seat, at: spot, with: unit }): Piece[] =>
      spot && !unit ? [{ id, name, seat, x: spot.x, y: spot.y, silhouette: 'leader' }] : [],
    ),
  ],
  overlays: (table) => livingTroops(table.view).flatMap((unit) => overlaysOf(table, unit)),
  holder({ view, options }, objective, pieces) {
    const troops = pieces.filter((piece) => livingTroops(view).some(({ id }) => id === piece.id));
    return holderOf(objective, troops, options['objective-range']);
  },
  measured(table, from, to) {
    const [unit, target] = [from, to].map((mark) => livingTroops(table.view).find(({ id }) => id === mark.id));
    if (!unit || !target || unit.seat === target.seat) return [];
    return [whyNoShot(battleOf(table), unit, target) ?? `${unit.name} can shoot at ${target.name}.`];
  },
});
