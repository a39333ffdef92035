import { type Point, shifted } from '../geometry/points.ts';
import { boxAround, type LabelShape, type Paint, type Shape, type Silhouette } from '../report/scene.ts';
import type { Landmark } from './battlefield.ts';

export interface Counter extends Landmark {
  /** 0 for the first side, 1 for the second, and so on. */
  side: number;
  silhouette: Silhouette;
  /** Left out for something that has no facing. */
  heading?: number;
  /** Written in place of the name. */
  tag?: string;
  /** Its company, which a crowded map names once. Typed as a target, that means the unit nearest its middle. */
  group?: string;
  /** A few characters after the tag, such as "Q4" or "high". A crowded map leaves it out. */
  note?: string;
  /** What is wrong with it, such as "2 DP" or "evading". It is always shown, on amber. */
  harm?: string;
  /** Airborne: drawn over the ground units, with a shadow and no base. */
  flying?: boolean;
  /** `active` is ringed; `spent` (moved, suppressed) is faded; `lost` is a wreck; `away` is faded, and not followed. */
  state?: 'active' | 'spent' | 'lost' | 'away';
}

const DANGER = '#c2410c';
/** By side. The last is for a counter whose side is not known. */
export const SIDE_COLOURS = {
  Blue: '#1d4fa3',
  Red: '#b3202c',
  Green: '#17694a',
  Purple: '#6d3a9c',
  Black: '#1c1c1f',
  White: '#55555c',
  Gold: '#946c00',
  Orange: '#b85400',
  Brown: '#68411f',
  Pink: '#b8327d',
  Teal: '#0c6e7a',
  Grey: '#4b5c6b',
  unknown: '#6b6b70',
};
const COLOURS = Object.values(SIDE_COLOURS);
/** An aircraft's span, to a counter's width. */
export const WINGSPAN = 1.25;

export const isPresent = ({ state }: Pick<Counter, 'state'>): boolean => state !== 'lost' && state !== 'away';

export const colourOf = (side?: number): string => (side === undefined ? DANGER : (COLOURS[side] ?? DANGER));

/** Every other side is dark on light, so that sides differ by more than colour. */
export function liveryOf(side: number): { body: string; trim: string } {
  return side % 2 ? { body: '#fffaf0', trim: colourOf(side) } : { body: colourOf(side), trim: '#ffffff' };
}

export function baseShape({ x, y }: Point, side: number, radius: number, paint: Paint): Shape {
  const fill = liveryOf(side).body;
  if (side % 2) return { kind: 'rect', ...boxAround([{ x, y }], radius * 0.92), fill, ...paint };
  return { kind: 'circle', x, y, radius, fill, ...paint };
}

export function counterShapes(counter: Counter, size: number, pixel: number): Shape[] {
  const { x, y, side, heading, silhouette: name, state } = counter;
  if (state === 'lost')
    return [{ kind: 'silhouette', name: 'wreck', x, y, size: 7, fill: colourOf(side), opacity: 0.55 }];
  const { body, trim } = liveryOf(side);
  const opacity = state === 'spent' || state === 'away' ? 0.65 : 1;
  const radius = (size / 2) * pixel;
  const shapes: Shape[] = [];
  if (state === 'active')
    shapes.push({ kind: 'circle', x, y, radius: radius * 1.6, fill: '#ffd23fb0', stroke: '#a87900' });
  if (counter.flying) {
    const outline = { kind: 'silhouette', name, heading, size: size * WINGSPAN } as const;
    if (opacity === 1) shapes.push({ ...outline, x: x + pixel, y: y + 1.5 * pixel, fill: '#00000038' });
    return [...shapes, { ...outline, x, y, fill: body, stroke: trim, lineWidth: side % 2 ? 1 : 0.6, opacity }];
  }
  if (heading !== undefined) {
    const points = [
      shifted(counter, heading, radius * 1.65),
      ...[-42, 42].map((off) => shifted(counter, heading + off, radius)),
    ];
    shapes.push({ kind: 'polygon', points, fill: colourOf(side), opacity });
  }
  return [
    ...shapes,
    baseShape(counter, side, radius, { stroke: colourOf(side), lineWidth: 0.8, opacity }),
    { kind: 'silhouette', name, x, y, heading, size: size * 0.76, room: size, fill: trim, opacity },
  ];
}

/** A counter's plate: its tag, its note if that is wanted and fits, and its harm. */
export function counterLabel(counter: Counter, size: number, pixel: number, withNote: boolean): LabelShape {
  const { name, tag = name, note, harm, side, heading, flying, state } = counter;
  const { body, trim } = liveryOf(side);
  // The plate keeps clear of the point that shows a ground unit's facing, too.
  const nose = flying || heading === undefined ? 0 : 0.16 * size;
  const { x, y } = shifted(counter, heading ?? 0, nose * pixel);
  return {
    kind: 'label',
    x,
    y,
    text: note && (withNote || state === 'active') ? `${tag} ${note}` : tag,
    short: tag,
    alert: harm,
    colour: trim,
    fill: body,
    stroke: colourOf(side),
    clear: size * (flying ? WINGSPAN / 2 : 0.5) + nose,
    priority: state === 'active' ? 4 : harm || flying ? 3 : 2,
  };
}
