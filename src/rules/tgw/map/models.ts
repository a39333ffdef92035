import { coverage } from '../../../geometry/areas.ts';
import { inRange, type Point, shifted } from '../../../geometry/points.ts';
import type { TgwUnit } from '../state.ts';

/** Inches across every base, an aircraft's included. */
export const BASE = 1;
/** How far from an aircraft's path a named mark may lie. The aim is then at the nearest point of the path. */
export const AIM_SLACK = 3;
const RANK = 5;

/** A unit's models stand base to base in ranks of five, centred on its counter. */
export function modelsUnder(unit: TgwUnit, centre: Point, marker: number): { under: number; partly: number } {
  const { pose } = unit;
  const models = unit.kind === 'aircraft' ? 1 : unit.models;
  const count = { under: 0, partly: 0 };
  if (!pose || !inRange(pose, centre, marker / 2 + models * BASE)) return count;
  const ranks = Math.ceil(models / RANK);
  for (let model = 0; model < models; model++) {
    const rank = Math.floor(model / RANK);
    const across = (model % RANK) - (Math.min(RANK, models - rank * RANK) - 1) / 2;
    const middleOfRank = shifted(pose, pose.heading, ((ranks - 1) / 2 - rank) * BASE);
    const covered = coverage(centre, marker, shifted(middleOfRank, pose.heading + 90, across * BASE), BASE);
    if (covered !== 'none') count[covered === 'whole' ? 'under' : 'partly']++;
  }
  return count;
}
