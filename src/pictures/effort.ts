import { boxAround, type Shape, type Spot } from '../report/scene.ts';
import { project, type Surface, visiblePart } from './surface.ts';

// A native call cannot be interrupted, so the work is weighed before it is begun. These are in real pixels, and each
// is a tenth or two of a second's drawing.
const MOST_HATCHED = 2_000_000;
const MOST_DASHED = 150_000;
const MOST_EDGE = 200_000;
/** Filling this many pixels takes as long as one pixel of edge. */
const FILL_TO_EDGE = 200;

interface Extent {
  /** Of the box round it, as far as that is in view. */
  area: number;
  /** The lengths of its edges, in view or not. */
  edges: number[];
}

function extentOf(surface: Surface, shape: Shape): Extent | undefined {
  const extent = (spots: readonly Spot[], reach: number, edges: number[]): Extent | undefined => {
    const corners = spots.map((spot) => project(surface, spot));
    const part = visiblePart(surface, boxAround(corners, reach * surface.scale));
    return part && { area: part.width * part.height, edges: edges.map((edge) => edge * surface.scale) };
  };
  if ('points' in shape) {
    const edges = shape.points.map((point, index, points) => {
      const before = index > 0 || shape.kind === 'polygon' ? (points.at(index - 1) ?? point) : point;
      return Math.hypot(point.x - before.x, point.y - before.y);
    });
    return extent(shape.points, shape.kind === 'strip' ? shape.width / 2 : 0, edges);
  }
  if (shape.kind === 'circle' || shape.kind === 'sector')
    return extent([shape], shape.radius, [2 * Math.PI * shape.radius]);
  if (shape.kind !== 'rect') return undefined;
  const { x, y, width, height } = shape;
  return extent([shape, { x: x + width, y: y + height }], 0, [width, height, width, height]);
}

function total(surface: Surface, shapes: readonly Shape[], weigh: (extent: Extent) => number): number {
  return shapes.reduce((sum, shape) => {
    const extent = extentOf(surface, shape);
    return sum + (extent ? weigh(extent) : 0);
  }, 0);
}

const lengthOf = ({ edges }: Extent, longest = Infinity): number =>
  edges.reduce((sum, edge) => sum + Math.min(edge, longest), 0);

/** Every shape, but unhatched or in solid lines if there is too much of either to draw quickly. */
export function affordable(surface: Surface, shapes: readonly Shape[]): readonly Shape[] {
  const hatched = shapes.filter((shape) => 'hatch' in shape && shape.hatch);
  const dashed = shapes.filter((shape) => 'dash' in shape && shape.dash);
  const without = {
    ...(total(surface, hatched, ({ area }) => area) > MOST_HATCHED && { hatch: undefined }),
    ...(total(surface, dashed, lengthOf) > MOST_DASHED && { dash: undefined }),
  };
  return Object.keys(without).length > 0 ? shapes.map((shape) => ({ ...shape, ...without })) : shapes;
}

/** The share of full resolution at which these shapes can be drawn quickly: 1 unless they lie many deep. */
export function sharpness(surface: Surface, shapes: readonly Shape[]): number {
  const diagonal = Math.hypot(surface.width, surface.height);
  const edge = total(surface, shapes, (extent) => lengthOf(extent, diagonal));
  const area = total(surface, shapes, (extent) => extent.area);
  return Math.min(1, MOST_EDGE / edge, Math.sqrt((MOST_EDGE * FILL_TO_EDGE) / area));
}
