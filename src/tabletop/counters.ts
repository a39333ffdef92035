import { type Point, shifted } from '../geometry/points.ts';
import { boxAround, type Paint, type Shape, type Silhouette } from '../report/scene.ts';
import { clip } from '../report/text.ts';
import type { Landmark } from './battlefield.ts';

export interface Counter extends Landmark {
  /** 0 for the first side, 1 for the second, and so on. */
  side: number;
  silhouette: Silhouette;
  /** Left out for something that has no facing. */
  heading?: number;
  tag?: string;
  /** The company that it belongs to. Typed as a target, that means the unit nearest the company's middle. */
  group?: string;
  /** Drawn in place of the name, which orders still use. */
  label?: string;
  /** A few characters after the name, such as "2 DP" or "high". */
  note?: string;
  /** In place of `note` on a crowded map. It may be empty. */
  briefNote?: string;
  /** Airborne: drawn over the ground units, with a shadow and no base. */
  flying?: boolean;
  /** `active` is ringed; `spent` (moved, suppressed) is faded; `lost` is a wreck. */
  state?: 'active' | 'spent' | 'lost';
}

const SHORT_NAME = 8;
const WIDEST_LABEL = 14;
const DANGER = '#c2410c';
const SIDE_COLOURS = ['#1d4fa3', '#b3202c', '#17694a', '#6d3a9c'];

export const colourOf = (side?: number): string => (side === undefined ? DANGER : (SIDE_COLOURS[side % 4] ?? DANGER));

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
    return [{ kind: 'silhouette', name: 'wreck', x, y, size: size * 0.6, fill: colourOf(side), opacity: 0.55 }];
  const { body, trim } = liveryOf(side);
  const opacity = state === 'spent' ? 0.7 : 1;
  const radius = (size / 2) * pixel;
  const shapes: Shape[] = [];
  if (state === 'active')
    shapes.push({ kind: 'circle', x, y, radius: radius * 1.65, fill: '#ffd23f99', stroke: '#a87900' });
  if (counter.flying) {
    const outline = { kind: 'silhouette', name, heading, size: size * 1.35 } as const;
    shapes.push(
      { ...outline, x: x + 1.5 * pixel, y: y + 2 * pixel, fill: '#00000038', opacity: state === 'spent' ? 0 : 1 },
      { ...outline, x, y, fill: body, stroke: trim, lineWidth: side % 2 ? 1.1 : 0.7, opacity },
    );
    return shapes;
  }
  if (heading !== undefined) {
    const points = [
      shifted(counter, heading, radius * 1.65),
      ...[-42, 42].map((off) => shifted(counter, heading + off, radius)),
    ];
    shapes.push({ kind: 'polygon', points, fill: colourOf(side), opacity });
  }
  shapes.push(baseShape(counter, side, radius, { stroke: colourOf(side), opacity }), {
    kind: 'silhouette',
    name,
    x,
    y,
    heading,
    size: size * 0.74,
    fill: trim,
    opacity,
  });
  return shapes;
}

/** "2nd Grenadiers" becomes "2 Gre". The end is always kept, since that is where like units differ. */
function abbreviated(name: string): string {
  if (name.length <= SHORT_NAME) return name;
  const short = name.replace(/(?<=\d)(st|nd|rd|th)\b/g, '').replace(/(\p{L}{3})\p{L}+/gu, '$1');
  const letters = [...short];
  return letters.length <= SHORT_NAME + 1 ? short : `${letters.slice(0, 4).join('')}…${letters.slice(-3).join('')}`;
}

export function counterLabel(counter: Counter, size: number, pixel: number, crowded: boolean): Shape {
  const { name, label = name, note, briefNote = note, side, heading, flying, state } = counter;
  const { body, trim } = liveryOf(side);
  // The label keeps clear of the point that shows a ground unit's facing, too.
  const nose = flying || heading === undefined ? 0 : 0.14 * size;
  const { x, y } = shifted(counter, heading ?? 0, nose * pixel);
  const brief = crowded && !flying && state !== 'active';
  const parts = (brief ? [abbreviated(label), briefNote] : [clip(label, 20), note]).filter(Boolean);
  return {
    kind: 'label',
    x,
    y,
    // A wide label reaches past its neighbours, and could be taken for theirs.
    text: parts.join(parts.join('').length > WIDEST_LABEL ? '\n' : ' · '),
    short: abbreviated(label),
    ...(side % 2 ? { colour: trim, fill: `${body}e6` } : { colour: body, fill: '#dfeaffe6' }),
    size: crowded ? 8 : 9,
    clear: size * (flying ? 0.68 : 0.55) + nose,
    priority: state === 'active' ? 4 : flying ? 3 : 2,
  };
}
