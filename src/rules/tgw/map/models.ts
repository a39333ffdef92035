import { coverage, inRange, type Point, shifted } from '../../toolkit.ts';
import type { TgwUnit } from '../state.ts';

/** How far from an aircraft's path a named mark may lie. The aim is then at the nearest point of the path. */
export const AIM_SLACK = 3;
const RANK = 5;

export interface Underneath {
  under: number;
  partly: number;
}

/** A unit's models stand base to base in ranks of five, centred on its counter. */
export function modelsUnder(unit: TgwUnit, centre: Point, marker: number, base: number): Underneath {
  const { pose } = unit;
  const models = unit.kind === 'aircraft' ? 1 : unit.models;
  const count = { under: 0, partly: 0 };
  const ranks = Math.ceil(models / RANK);
  const diagonal = Math.hypot(Math.min(RANK, models), ranks) * base;
  if (!pose || !inRange(pose, centre, (marker + diagonal) / 2)) return count;
  for (let model = 0; model < models; model++) {
    const rank = Math.floor(model / RANK);
    const across = (model % RANK) - (Math.min(RANK, models - rank * RANK) - 1) / 2;
    const middleOfRank = shifted(pose, pose.heading, ((ranks - 1) / 2 - rank) * base);
    const covered = coverage(centre, marker, shifted(middleOfRank, pose.heading + 90, across * base), base);
    if (covered !== 'none') count[covered === 'whole' ? 'under' : 'partly']++;
  }
  return count;
}
