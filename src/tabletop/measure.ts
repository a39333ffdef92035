import { bearing, pointOf, range } from '../geometry/points.ts';
import type { Battlefield } from './battlefield.ts';
import { compassText, gridReference, headingText, lengthText, pointText } from './grid.ts';
import { type Mark, offNoseText } from './landmarks.ts';
import type { Overlay } from './overlays.ts';
import { sightBlocker, terrainAt, terrainName } from './terrain.ts';

interface Measurement {
  report: { headline: string; reasons: string[] };
  overlay: Overlay;
}

function whereLine(field: Battlefield, mark: Mark): string {
  const terrain = terrainAt(field, mark).map(terrainName);
  const at = `${mark.name}: ${gridReference(field, mark)} (${pointText(mark)})`;
  return [at, ...terrain.filter((name) => name !== mark.name)].join(', ');
}

function facingLine(viewer: Mark, other: Mark): string[] {
  const { heading } = viewer;
  return heading === undefined
    ? []
    : [`${viewer.name} has ${other.name} ${offNoseText({ ...viewer, heading }, other)}`];
}

/** Distance, bearing and sight. With `aloft`, one end is above any terrain. */
export function measurement(field: Battlefield, from: Mark, to: Mark, aloft: boolean): Measurement {
  const apart = range(from, to);
  const length = lengthText(field, apart);
  const heading = bearing(from, to);
  const blocker = aloft ? undefined : sightBlocker(field, from, to);
  const direction = [
    `Bearing ${headingText(heading)} (${compassText(heading)})`,
    blocker ? `Sight is blocked by ${terrainName(blocker)}` : 'No terrain blocks sight',
    ...facingLine(from, to),
    ...facingLine(to, from),
  ];
  return {
    report: {
      headline: `${from.name} to ${to.name}: ${length}`,
      reasons: [...(apart > 0 ? direction : []), whereLine(field, from), whereLine(field, to)],
    },
    overlay: { kind: 'arrow', from: pointOf(from), to: pointOf(to), label: length },
  };
}
