import { Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import {
  type Box,
  boxAround,
  type Hatch,
  type LabelShape,
  type Paint,
  type Shape,
  type Spot,
} from '../report/scene.ts';
import { affordable } from './effort.ts';
import { OUTLINES } from './silhouettes.ts';
import { project, type Surface, visiblePart } from './surface.ts';
import { drawText } from './words.ts';

type Kind<K extends Shape['kind']> = Extract<Shape, { kind: K }>;

const HATCH_PITCH = 3.5;
/** Hexes smaller than this many real pixels would be a grey wash, and there could be millions. */
const SMALLEST_HEX = 3;
const radians = (degrees: number): number => (degrees * Math.PI) / 180;

function projectBox(surface: Surface, box: Box): Box {
  return { ...project(surface, box), width: box.width * surface.scale, height: box.height * surface.scale };
}

function hatch(surface: Surface, area: Box, pattern: Hatch, colour: string): void {
  const { context, pixel, left, top } = surface;
  const pitch = HATCH_PITCH * pixel * (pattern === 'horizontal' ? 1 : 1.4);
  // Strokes are laid out from the world's origin, so that they stay put as the crop moves.
  const x = Math.floor((area.x + left) / pitch) * pitch - left;
  const y = Math.floor((area.y + top) / pitch) * pitch - top;
  const width = area.width + pitch;
  const height = (Math.ceil(area.height / pitch) + 1) * pitch;
  context.strokeStyle = colour;
  context.lineWidth = pixel * (pattern === 'dots' ? 1.3 : 0.6);
  context.lineCap = 'round';
  context.setLineDash(pattern === 'dots' ? [0, pitch] : []);
  const stroke = (fromX: number, fromY: number, toX: number, toY: number): void => {
    context.beginPath();
    context.moveTo(x + fromX, y + fromY);
    context.lineTo(x + toX, y + toY);
    context.stroke();
  };
  if (pattern === 'horizontal' || pattern === 'dots') {
    for (let down = 0; down <= height; down += pitch) stroke(0, down, width, down);
    return;
  }
  for (let across = 0; across <= width + height; across += pitch) {
    stroke(across, 0, across - height, height);
    if (pattern === 'cross') stroke(across - height, 0, across, height);
  }
}

function setStroke(context: SKRSContext2D, { lineWidth = 1, dash }: Paint, colour: string, pixel: number): void {
  context.strokeStyle = colour;
  context.lineWidth = lineWidth * pixel;
  if (dash) context.setLineDash(dash.map((length) => length * pixel));
}

/** Traces on the canvas's own path. A `Path2D` for each shape would hold native memory until it was collected. */
type Outline = (path: SKRSContext2D) => void;

function paintPath(surface: Surface, outline: Outline, bounds: Box, paint: Paint): void {
  const { context, pixel } = surface;
  const area = visiblePart(surface, bounds);
  if (!area) return;
  const follow = (): void => {
    context.beginPath();
    outline(context);
  };
  follow();
  if (paint.fill) {
    context.fillStyle = paint.fill;
    context.fill();
  }
  if (paint.hatch) {
    context.save();
    context.clip();
    hatch(surface, area, paint.hatch.pattern, paint.hatch.colour);
    context.restore();
    follow();
  }
  if (paint.stroke) {
    setStroke(context, paint, paint.stroke, pixel);
    context.stroke();
  }
}

function trace(points: readonly Spot[], closed: boolean, smooth: boolean): Outline {
  return (path) => {
    points.forEach((point, index) => {
      const before = points.at(index - 1) ?? point;
      const after = points[(index + 1) % points.length] ?? point;
      if (smooth && (closed || (index > 0 && index < points.length - 1))) {
        path.lineTo((before.x + point.x) / 2, (before.y + point.y) / 2);
        path.quadraticCurveTo(point.x, point.y, (point.x + after.x) / 2, (point.y + after.y) / 2);
      } else path.lineTo(point.x, point.y);
    });
    if (closed) path.closePath();
  };
}

function drawLine(surface: Surface, line: Kind<'line'>): void {
  const points = line.points.map((point) => project(surface, point));
  const tip = points.at(-1);
  const tail = points.findLast((point) => point.x !== tip?.x || point.y !== tip.y);
  if (!tip || !tail) return;
  const bounds = boxAround(points);
  if (line.arrow) {
    const size = (3 + 2 * (line.lineWidth ?? 1)) * surface.pixel;
    const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
    const [dx, dy] = [(tip.x - tail.x) / length, (tip.y - tail.y) / length];
    const from = (back: number, aside: number): Spot => ({
      x: tip.x - dx * back - dy * aside,
      y: tip.y - dy * back + dx * aside,
    });
    const head = trace([tip, from(size, size * 0.45), from(size, -size * 0.45)], true, false);
    paintPath(surface, head, bounds, { fill: line.stroke });
    points[points.length - 1] = from(Math.min(size, length), 0);
  }
  paintPath(surface, trace(points, false, line.smooth ?? false), bounds, line);
}

function drawStrip(surface: Surface, strip: Kind<'strip'>): void {
  const points = strip.points.map((point) => project(surface, point));
  const width = strip.width * surface.scale;
  surface.context.lineCap = 'round';
  const paint = { stroke: strip.colour, lineWidth: width / surface.pixel };
  paintPath(surface, trace(points, false, false), boxAround(points, width / 2), paint);
}

function drawRound(surface: Surface, shape: Kind<'circle' | 'sector'>): void {
  const centre = project(surface, shape);
  const radius = Math.max(0, shape.radius * surface.scale);
  const outline: Outline = (path) => {
    if (shape.kind === 'sector' && shape.spread < 360) {
      const start = radians(shape.heading - 90 - shape.spread / 2);
      path.moveTo(centre.x, centre.y);
      path.arc(centre.x, centre.y, radius, start, start + radians(shape.spread));
    } else path.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    path.closePath();
  };
  paintPath(surface, outline, boxAround([centre], radius), shape);
}

function drawGlow(surface: Surface, glow: Kind<'glow'>): void {
  const { context } = surface;
  const { x, y } = project(surface, glow);
  const radius = glow.radius * surface.scale;
  const area = visiblePart(surface, boxAround([{ x, y }], radius));
  if (!area) return;
  const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, glow.colour);
  gradient.addColorStop(1, faded(context, glow.colour));
  context.fillStyle = gradient;
  context.fillRect(area.x, area.y, area.width, area.height);
}

/** The same hue with no opacity: a gradient to plain `transparent` would pass through grey. */
function faded(context: SKRSContext2D, colour: string): string {
  context.fillStyle = colour;
  const normal = String(context.fillStyle);
  return normal.startsWith('#') ? `${normal.slice(0, 7)}00` : normal.replace(/[\d.]+\)$/, '0)');
}

function drawGradient(surface: Surface, shape: Kind<'gradient'>): void {
  const { x, y, width, height } = projectBox(surface, shape);
  const gradient = surface.context.createLinearGradient(x, y, x, y + height);
  gradient.addColorStop(0, shape.from);
  gradient.addColorStop(1, shape.to);
  surface.context.fillStyle = gradient;
  surface.context.fillRect(x, y, width, height);
}

function drawHexes(surface: Surface, grid: Kind<'hexes'>): void {
  const box = projectBox(surface, grid);
  const area = visiblePart(surface, box);
  const radius = grid.radius * surface.scale;
  if (!area || radius < SMALLEST_HEX) return;
  // A pointed grid is a flat one with its axes exchanged.
  const turn = (spot: Spot): Spot => (grid.top === 'flat' ? spot : { x: spot.y, y: spot.x });
  const origin = turn(project(surface, grid.origin));
  const from = turn(area);
  const to = turn({ x: area.x + area.width, y: area.y + area.height });
  const [stride, half] = [1.5 * radius, (Math.sqrt(3) / 2) * radius];
  surface.context.beginPath();
  surface.context.rect(box.x, box.y, box.width, box.height);
  surface.context.clip();
  for (let column = Math.floor((from.x - origin.x) / stride); origin.x + (column - 1) * stride <= to.x; column++) {
    const x = origin.x + column * stride;
    const shifted = origin.y + (column & 1) * half;
    const outline: Outline = (path) => {
      for (let y = shifted + Math.floor((from.y - shifted) / (2 * half)) * 2 * half; y - half <= to.y; y += 2 * half) {
        const upperEdges = [
          { x: x - radius, y },
          { x: x - radius / 2, y: y - half },
          { x: x + radius / 2, y: y - half },
          { x: x + radius, y },
        ];
        upperEdges.map(turn).forEach((corner, index) => {
          if (index === 0) path.moveTo(corner.x, corner.y);
          else path.lineTo(corner.x, corner.y);
        });
      }
    };
    paintPath(surface, outline, area, { stroke: grid.stroke, lineWidth: grid.lineWidth, dash: grid.dash });
  }
}

export const silhouetteBox = (surface: Surface, shape: Kind<'silhouette'>): Box =>
  boxAround([project(surface, shape)], (shape.size * surface.pixel) / 2);

const silhouettePaths = new Map<string, Path2D>();

function drawSilhouette(surface: Surface, shape: Kind<'silhouette'>): void {
  const bounds = silhouetteBox(surface, shape);
  if (!visiblePart(surface, bounds)) return;
  const { path: data, upright } = OUTLINES[shape.name];
  const path = silhouettePaths.get(data) ?? new Path2D(data);
  silhouettePaths.set(data, path);
  const { context, pixel } = surface;
  const { x, y } = project(surface, shape);
  const scale = bounds.width / 100;
  context.translate(x, y);
  context.rotate(upright ? 0 : radians(shape.heading ?? 0));
  context.scale(scale, scale);
  // The stroke goes beneath the fill: it then outlines the whole, and hides none of a small shape.
  if (shape.stroke) {
    setStroke(context, { ...shape, lineWidth: 2 * (shape.lineWidth ?? 1) }, shape.stroke, pixel / scale);
    context.stroke(path);
  }
  if (!shape.fill) return;
  context.fillStyle = shape.fill;
  context.fill(path);
}

function drawShape(surface: Surface, shape: Exclude<Shape, LabelShape>): void {
  switch (shape.kind) {
    case 'circle':
    case 'sector':
      drawRound(surface, shape);
      break;
    case 'rect': {
      const box = projectBox(surface, shape);
      paintPath(surface, (path) => path.rect(box.x, box.y, box.width, box.height), box, shape);
      break;
    }
    case 'polygon': {
      const points = shape.points.map((point) => project(surface, point));
      paintPath(surface, trace(points, true, shape.smooth ?? false), boxAround(points), shape);
      break;
    }
    case 'line':
      drawLine(surface, shape);
      break;
    case 'strip':
      drawStrip(surface, shape);
      break;
    case 'glow':
      drawGlow(surface, shape);
      break;
    case 'gradient':
      drawGradient(surface, shape);
      break;
    case 'hexes':
      drawHexes(surface, shape);
      break;
    case 'silhouette':
      drawSilhouette(surface, shape);
      break;
    case 'text':
      drawText(surface, shape);
  }
}

/** Draws all but the labels, in order. */
export function drawShapes(surface: Surface, shapes: readonly Shape[]): void {
  const { context } = surface;
  context.lineJoin = 'round';
  for (const shape of affordable(surface, shapes)) {
    if (shape.kind === 'label') continue;
    context.save();
    if ('opacity' in shape && shape.opacity !== undefined) context.globalAlpha = shape.opacity;
    drawShape(surface, shape);
    context.restore();
  }
}
