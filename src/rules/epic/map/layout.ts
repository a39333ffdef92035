import type { Overlay, Piece, Silhouette } from '../../toolkit.ts';
import { objectivesOf, openTable, scenarioOf, sideNumber } from '../../toolkit.ts';
import type { EpicKit, EpicTable } from '../kit.ts';
import { hasFacing, isAlive, isOnTable, passengersOf } from '../records/detachments.ts';
import { isAirborne, isFlyer, type Kind } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { phaseOf } from '../state.ts';

const SILHOUETTES: Record<Kind, Silhouette> = {
  thruster: 'jet',
  floater: 'airship',
  infantry: 'infantry',
  'jump-troops': 'infantry',
  skimmer: 'tank',
  vehicle: 'tank',
  artillery: 'gun',
  titan: 'leader',
};

function silhouetteOf({ kind, profile }: Detachment): Silhouette {
  if (kind === 'thruster' && profile.carries > 0) return 'transport';
  if (kind === 'thruster' && profile.weapons.some(({ barrage }) => barrage)) return 'bomber';
  if (kind === 'vehicle' && profile.move === 0) return 'factory';
  return kind === 'vehicle' && profile.weapons.some(({ antiAir }) => antiAir) ? 'flak' : SILHOUETTES[kind];
}

function pieceOf(state: State, unit: Detachment): Piece {
  const { id, name, seat, at, models, elevation } = unit;
  const notes = [
    unit.size > 1 && models === unit.size && `×${models}`,
    isFlyer(unit) && (elevation === 'ground' ? 'landed' : elevation),
    passengersOf(state, unit).length > 0 && 'laden',
  ];
  const harms = [models < unit.size && `${models} of ${unit.size}`, unit.nerve === 'falling-back' && 'falling back'];
  const spent = unit.moved && phaseOf(state).kind === 'movement';
  return {
    id,
    name,
    seat,
    ...at,
    heading: hasFacing(unit) ? at.heading : undefined,
    silhouette: silhouetteOf(unit),
    note: notes.filter(Boolean).join(' ') || undefined,
    harm: harms.filter(Boolean).join('\n') || undefined,
    flying: isAirborne(unit),
    state: !isAlive(unit) ? 'lost' : spent ? 'spent' : undefined,
  };
}

function overlays(table: EpicTable): Overlay[] {
  const scenario = scenarioOf(table);
  const tracks = table.view.units
    .filter((unit) => isAlive(unit) && unit.track.length > 1)
    .map((unit): Overlay => ({ kind: 'path', points: unit.track, side: sideNumber(scenario, unit.seat) }));
  const holdings = objectivesOf(scenario.table).flatMap(({ name, ...at }): Overlay[] => {
    const holder = table.view.objectives.find((objective) => objective.name === name);
    return holder
      ? [{ kind: 'ring', at, radius: table.options['objective-range'], side: sideNumber(scenario, holder.seat) }]
      : [];
  });
  return [...holdings, ...tracks];
}

export const open = openTable<EpicKit>({
  pieces: ({ view }) =>
    view.units.filter((unit) => !unit.reserve && unit.carrier === null).map((unit) => pieceOf(view, unit)),
  confined: ({ view }) =>
    view.units.filter((unit) => isOnTable(unit) && !isFlyer(unit)).map(({ at, name }) => ({ ...at, name })),
  overlays,
  holder: ({ view }, { name }) => view.objectives.find((objective) => objective.name === name)?.seat,
  focus: (table) => [
    ...table.view.units.filter(isOnTable).map(({ at }) => at),
    ...objectivesOf(scenarioOf(table).table),
  ],
  aboveTerrain: ({ view }, { id }) => view.units.some((unit) => unit.id === id && unit.elevation === 'high'),
});
