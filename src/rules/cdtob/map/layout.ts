import type { Overlay, Piece, Point, Silhouette } from '../../toolkit.ts';
import { alongEdge, homeEdge, inwardHeading, openTable, scenarioOf, sideNumber, unitsOfKind } from '../../toolkit.ts';
import type { CdtobKit, CdtobTable } from '../kit.ts';
import { attacksGround, overTable } from '../records/sorties.ts';
import { has } from '../records/stands.ts';
import { weaponOf } from '../resolvers/attack.ts';
import { PATROL_RADIUS } from '../resolvers/fighters.ts';
import { reachOf } from '../resolvers/flak.ts';
import { type Aircraft, opponentOf, type Stand } from '../state.ts';
import {
  asFlak,
  fieldOf,
  gunsAgainst,
  sitedAircraft,
  sitedStands,
  squareOf,
  whyHiddenFrom,
  whySilentAt,
} from './field.ts';

function silhouetteOf({ gun, controller, type }: Stand): Silhouette {
  if (gun) return 'flak';
  if (controller) return 'leader';
  return type === 'personnel' ? 'infantry' : type === 'soft' ? 'lorry' : 'tank';
}

function standPieces({ view, turn }: CdtobTable): Piece[] {
  return unitsOfKind(view, 'stand').flatMap((stand): Piece[] => {
    const { id, name, seat, at, fate } = stand;
    if (!at || (fate !== 'in play' && fate !== 'eliminated')) return [];
    const suppressed = has(stand, 'suppressed');
    const harms = [
      has(stand, 'forced-back') && 'falls back',
      stand.pinnedUntil >= turn && 'pinned',
      suppressed && 'suppr.',
    ];
    const harm = harms.find((each) => each !== false);
    const note = stand.gun && has(stand, 'moving') ? 'moved' : undefined;
    const state = fate === 'eliminated' ? 'lost' : suppressed ? 'spent' : undefined;
    return [{ id, name, seat, ...at, silhouette: silhouetteOf(stand), note, harm, state, group: stand.company }];
  });
}

/** One that has arrived waits at its own table edge until it is placed. */
function aircraftPieces(table: CdtobTable): Piece[] {
  const field = fieldOf(table);
  const flying = overTable(table.view).filter(({ sortie }) => sortie?.end !== 'aborted');
  return flying.map(({ id, name, seat, profile, sortie }, index) => {
    const edge = homeEdge(scenarioOf(table), seat);
    const at = sortie?.at ?? alongEdge(field, edge, index, flying.length);
    const silhouette = profile.role === 'fighter' ? 'fighter' : profile.role === 'spotter' ? 'biplane' : 'twin-fighter';
    const inbound = sortie?.at ? {} : ({ note: 'inbound', state: 'away' } as const);
    return { id, name, seat, ...at, heading: inwardHeading(edge), silhouette, flying: true, ...inbound };
  });
}

function flakRings(table: CdtobTable, seat: string): Overlay[] {
  return gunsAgainst(table, seat)
    .filter((gun) => !has(gun, 'moving'))
    .map((gun) => ({ kind: 'ring', at: gun, radius: reachOf(gun.gun), label: 'flak' }));
}

export function templateOf(table: CdtobTable, { profile }: Aircraft, strafing: boolean, at: Point): Overlay {
  return { kind: 'template', at, shape: 'square', size: weaponOf(profile, strafing, table.options).square };
}

export function airOverlays(table: CdtobTable): Overlay[] {
  const scenario = scenarioOf(table);
  const smoke = table.view.sides.flatMap(({ smoke, smokeAt }): Overlay[] =>
    smoke === 'marked' && smokeAt ? [{ kind: 'marker', at: smokeAt, silhouette: 'smoke' }] : [],
  );
  const sorties = sitedAircraft(table.view).flatMap((aircraft): Overlay[] => {
    const { sortie, seat } = aircraft;
    const side = sideNumber(scenario, seat);
    if (sortie?.mission === 'patrol')
      return [{ kind: 'ring', at: aircraft, radius: PATROL_RADIUS, side, label: 'patrol' }];
    if (!sortie || sortie.end || !attacksGround(sortie.mission)) return [];
    const template = templateOf(table, aircraft, sortie.mission === 'strafe', aircraft);
    return sortie.alternative
      ? [template, { kind: 'arrow', from: aircraft, to: sortie.alternative, label: 'alternative' }]
      : [template];
  });
  return [...sorties, ...smoke];
}

export const open = openTable<CdtobKit>({
  pieces: (table) => [...standPieces(table), ...aircraftPieces(table)],
  confined: ({ view }) =>
    view.units.flatMap((unit) =>
      (unit.kind === 'stand' ? [unit.at, unit.march?.goal] : [unit.sortie?.at, unit.sortie?.alternative]).flatMap(
        (point) => (point ? { ...point, name: unit.name } : []),
      ),
    ),
  overlays(table) {
    const [step] = table.view.agenda;
    const rings = step?.kind === 'attack' || step?.kind === 'spot' ? flakRings(table, step.seat) : [];
    const bursts = table.view.bursts.map((at): Overlay => ({ kind: 'marker', at, silhouette: 'burst' }));
    return [...rings, ...airOverlays(table), ...bursts];
  },
  // A spotter gets no bonus for its height.
  aboveTerrain: ({ view }, { id }) =>
    unitsOfKind(view, 'aircraft').some((each) => each.id === id && each.profile.role !== 'spotter'),
  measured(table, from, to) {
    const stands = sitedStands(table.view);
    const [source, target] = [from, to].map(({ id }) => stands.find((stand) => stand.id === id));
    const lines: string[] = [];
    if (source?.gun) {
      const why = whySilentAt(table, asFlak(source, source.gun), to);
      lines.push(
        why ? `${source.name} has no shot at an aircraft there: ${why}` : `${source.name} bears on an aircraft there`,
      );
    }
    if (target) {
      const why = whyHiddenFrom(table, opponentOf(table.seats, target.seat), target);
      lines.push(why ? `Aircraft cannot attack ${target.name}: ${why}` : `${target.name} is open to air attack`);
    }
    return lines;
  },
});

/** The start of a unit's line in the roster. */
export function whereabouts(unit: Aircraft | Stand, table: CdtobTable): string {
  const at = unit.kind === 'aircraft' ? unit.sortie?.at : unit.fate === 'in play' && unit.at;
  return at ? `${squareOf(table, at)} · ` : '';
}
