import type { Overlay, Piece, Pose, Silhouette } from '../../toolkit.ts';
import { activeSeat, openTable, range, scenarioOf, sideNumber, unitsOfKind, waypoints } from '../../toolkit.ts';
import type { TgwKit, TgwTable } from '../kit.ts';
import { evasionOf, isFalling, isLost } from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import { findWeapon } from '../records/profiles.ts';
import { yetToCrash, yetToFly } from '../records/turn.ts';
import { bandOf, TOP_SPEED } from '../resolvers/flight.ts';
import { airToAirNeeds, HEIGHT } from '../resolvers/shooting.ts';
import type { Aircraft, Ground, TgwUnit } from '../state.ts';

/** Every unit on the bot's table has a place. */
export function placeOf({ pose, name }: TgwUnit): Pose {
  if (!pose) throw new Error(`${name} has no place on the table`);
  return pose;
}

function noteOn(aircraft: Aircraft): string {
  if (aircraft.where === 'flying') return bandOf(aircraft.speed ?? 0);
  return aircraft.where === 'off-table' ? 'off table' : aircraft.where;
}

function harmTo(aircraft: Aircraft): string | undefined {
  if (isFalling(aircraft)) return 'going down';
  const { topSpeed, ailerons, rudder } = aircraft.harm;
  const harms = [
    evasionOf(aircraft) !== 'none' && 'evading',
    topSpeed < TOP_SPEED && 'engine',
    ailerons > 0 && (ailerons > 1 ? `ailerons ×${ailerons}` : 'ailerons'),
    rudder && 'rudder',
  ];
  return harms.filter(Boolean).join('\n') || undefined;
}

function silhouetteOf({ kind, weapon }: Ground, { options, view }: TgwTable): Silhouette {
  if (kind === 'target' || weapon === undefined) return 'factory';
  return ({ 'small-arm': 'infantry', 'machine-gun': 'flak', artillery: 'gun' } as const)[
    findWeapon(weapon, options, view).type
  ];
}

function pieceOf(unit: TgwUnit, table: TgwTable, next: Aircraft | undefined): Piece {
  const { x, y, heading } = placeOf(unit);
  const { id, name, seat } = unit;
  if (unit.kind !== 'aircraft') {
    const state = isLost(unit) ? 'lost' : unit.pinned === 'no' ? undefined : 'spent';
    const harm = unit.pinned === 'no' ? undefined : 'pinned';
    return { id, name, seat, x, y, silhouette: silhouetteOf(unit, table), note: `×${unit.models}`, harm, state };
  }
  const idle = unit.where === 'off-table' ? 'away' : isFalling(unit) ? 'spent' : undefined;
  const state = unit.where === 'crashed' ? 'lost' : unit === next ? 'active' : idle;
  return {
    id,
    name,
    seat,
    x,
    y,
    heading,
    silhouette: 'biplane',
    flying: unit.where !== 'landed',
    note: noteOn(unit),
    harm: harmTo(unit),
    state,
  };
}

export function trackOf({ lastFlight, seat }: Aircraft, table: TgwTable): Overlay[] {
  if (!lastFlight) return [];
  return [
    { kind: 'path', points: waypoints(lastFlight.start, lastFlight.legs), side: sideNumber(scenarioOf(table), seat) },
  ];
}

export const open = openTable<TgwKit>({
  pieces(table) {
    const { view } = table;
    const seat = activeSeat(view) ?? '';
    // Crashes come first, and their pictures are not about whoever flies next.
    const [next] = yetToCrash(view, seat).length > 0 ? [] : yetToFly(view, seat);
    return view.units.map((unit) => pieceOf(unit, table, next));
  },
  confined: ({ view }) =>
    view.units.filter(({ kind }) => kind !== 'aircraft').map((unit) => ({ ...placeOf(unit), name: unit.name })),
  overlays: (table) =>
    unitsOfKind(table.view, 'aircraft').flatMap((aircraft) => (isLost(aircraft) ? [] : trackOf(aircraft, table))),
  measured({ view }, from, to) {
    const aloft = unitsOfKind(view, 'aircraft').filter(
      ({ id, where }) => where === 'flying' && (id === from.id || id === to.id),
    );
    const tape = range(from, to);
    if (aloft.length === 2) return [`Air to air, guns that reach hit on ${airToAirNeeds(tape)}+`];
    return aloft.length === 1 ? [`With ${inches(HEIGHT)} for height, the range is ${inches(tape + HEIGHT)}`] : [];
  },
});
