import { bearing, between, type Point, pointOf, shifted } from '../geometry/points.ts';
import { boxAround, type Paint, type Shape, type Silhouette } from '../report/scene.ts';
import { colourOf } from './counters.ts';
import { PARCHMENT } from './terrain-shapes.ts';

/** Something drawn on the table. With a `side` it takes that side's colour; without, the colour of danger. */
export type Overlay = { side?: number; label?: string } & (
  | { kind: 'path'; points: Point[]; planned?: boolean }
  /** A shot, a scatter or a measurement. */
  | { kind: 'arrow'; from: Point; to: Point }
  /** A range or a patrol. */
  | { kind: 'ring'; at: Point; radius: number }
  | { kind: 'arc'; at: Point; heading: number; spread: number; radius: number }
  | { kind: 'template'; at: Point; size: number; shape: 'round' | 'square' }
  | { kind: 'marker'; at: Point; silhouette: Silhouette }
);

function overlayShape(overlay: Overlay, middle: Point): { shape: Shape; anchor?: Point } {
  const colour = colourOf(overlay.side);
  const wash: Paint = {
    stroke: colour,
    lineWidth: 0.7,
    fill: `${colour}0e`,
    dash: (overlay.side ?? 0) % 2 ? [1.5, 2] : [5, 3],
  };
  switch (overlay.kind) {
    case 'path': {
      const { points, planned } = overlay;
      const paint = planned ? { lineWidth: 1.7, dash: [4, 2.5], arrow: true } : { lineWidth: 1, opacity: 0.45 };
      return { shape: { kind: 'line', points, stroke: colour, ...paint }, anchor: points.at(-1) };
    }
    case 'arrow': {
      const { from, to } = overlay;
      const shape: Shape = { kind: 'line', points: [from, to], stroke: colour, lineWidth: 1.2, arrow: true };
      return { shape, anchor: between(from, to, 0.5) };
    }
    case 'ring': {
      const { at, radius } = overlay;
      return {
        shape: { kind: 'circle', ...pointOf(at), radius, ...wash },
        anchor: shifted(at, bearing(at, middle), radius),
      };
    }
    case 'arc': {
      const { at, radius, heading, spread } = overlay;
      const shape: Shape = { kind: 'sector', ...pointOf(at), radius, heading, spread, ...wash };
      return { shape, anchor: shifted(at, heading, radius * 0.7) };
    }
    case 'template': {
      const { at, size } = overlay;
      const paint: Paint = { stroke: colour, fill: '#ff9a3c55', hatch: { pattern: 'diagonal', colour: `${colour}88` } };
      const shape: Shape =
        overlay.shape === 'round'
          ? { kind: 'circle', ...pointOf(at), radius: size / 2, ...paint }
          : { kind: 'rect', ...boxAround([at], size / 2), ...paint };
      return { shape, anchor: at };
    }
    case 'marker': {
      const { at, silhouette: name } = overlay;
      const fill = name === 'smoke' ? '#77777f' : colour;
      return { shape: { kind: 'silhouette', name, ...pointOf(at), size: 11, fill, stroke: PARCHMENT }, anchor: at };
    }
  }
}

/** `middle` is the middle of the view: a ring is labelled on that side, which is the likeliest to be seen. */
export function overlayShapes(overlay: Overlay, middle: Point): Shape[] {
  const { shape, anchor } = overlayShape(overlay, middle);
  if (!overlay.label || !anchor) return [shape];
  const colour = colourOf(overlay.side);
  return [
    shape,
    { kind: 'label', ...pointOf(anchor), text: overlay.label, colour, halo: PARCHMENT, clear: 3, priority: 1 },
  ];
}
