import { speaksFor, type Viewer } from '../toolkit.ts';
import { type FreeUnit, isLost, type State } from './state.ts';

export interface SeenUnit extends FreeUnit {
  lost: boolean;
}

export interface View {
  units: SeenUnit[];
}

export function unitSeenBy(unit: FreeUnit, viewer: Viewer): SeenUnit {
  const { id, name, seat, kind, tag, details } = unit;
  const known = ({ secret }: { secret: boolean }): boolean => !secret || speaksFor(viewer, seat);
  const card = { tracks: unit.tracks.filter(known), conditions: unit.conditions.filter(known) };
  return { id, name, seat, kind, tag, details, ...card, lost: isLost(unit) };
}

export const view = ({ units }: State, viewer: Viewer): View => ({
  units: units.map((unit) => unitSeenBy(unit, viewer)),
});
