import type { SKRSContext2D } from '@napi-rs/canvas';
import { type Box, type LabelShape, SMALLEST_TEXT, type Spot, type TextShape } from '../report/scene.ts';
import { clip, plainText } from '../report/text.ts';
import { placeLabels } from './placement.ts';
import { font, project, type Surface } from './surface.ts';

const LABEL_CLEARANCE = 8;
const LABEL_STEP = 5;
const LINE_HEIGHT = 1.12;
const LONGEST_LINE = 24;
const MOST_LINES = 4;
const TIGHTEST_SQUEEZE = 0.85;
const ALERT = { fill: '#ffc93c', colour: '#2a1a00' };

const sizeOf = ({ size = 0 }: TextShape | LabelShape, { pixel }: Surface): number =>
  Math.max(size, SMALLEST_TEXT) * pixel;

function write(context: SKRSContext2D, text: string, x: number, y: number, halo?: string, maxWidth?: number): void {
  if (halo) {
    context.strokeStyle = halo;
    context.strokeText(text, x, y, maxWidth);
  }
  context.fillText(text, x, y, maxWidth);
}

/** Sets the font, and gives the words as they will be written with the room that they take. */
function layOut(surface: Surface, shape: TextShape): Box & { text: string } {
  const { context, pixel } = surface;
  const height = sizeOf(shape, surface);
  context.font = font(height, shape.bold);
  const room = (shape.maxWidth ?? Infinity) * pixel;
  const whole = plainText(shape.text).replaceAll('\n', ' ');
  const natural = context.measureText(whole).width;
  const fits = Math.floor((whole.length * room) / TIGHTEST_SQUEEZE / natural);
  const text = fits < whole.length ? clip(whole, Math.max(2, fits)) : whole;
  const width = Math.min(room, text === whole ? natural : context.measureText(text).width);
  const { x, y } = project(surface, shape);
  const shift = { left: 0, centre: 0.5, right: 1 }[shape.align ?? 'centre'];
  return { text, x: x - width * shift, y: y - height / 2, width, height };
}

export const textBox = (surface: Surface, shape: TextShape): Box => layOut(surface, shape);

export function drawText(surface: Surface, shape: TextShape): void {
  const { context } = surface;
  const { text, x, y, width, height } = layOut(surface, shape);
  if (!text) return;
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  context.fillStyle = shape.colour;
  context.lineWidth = height / 4;
  write(context, text, x, y + height / 2, shape.halo, width + 0.5);
}

const linesOf = (text: string): string[] =>
  plainText(text)
    .split('\n', MOST_LINES)
    .map((line) => clip(line, LONGEST_LINE));

/** A label as it will be drawn, in real pixels. Its last `alerts` lines are on amber. */
export interface Arranged {
  shape: LabelShape;
  spot: Spot;
  size: number;
  clear: number;
  lines: string[];
  alerts: number;
  box: Box | undefined;
}

/** The labels that are in view, each with its place if it has room. */
export function arrangeLabels(surface: Surface, shapes: readonly LabelShape[], obstacles: readonly Box[]): Arranged[] {
  const { context, pixel } = surface;
  const measured = shapes
    .map((shape) => ({ shape, spot: project(surface, shape) }))
    .filter(({ spot }) => spot.x >= 0 && spot.y >= 0 && spot.x <= surface.width && spot.y <= surface.height)
    .sort((a, b) => (b.shape.priority ?? 0) - (a.shape.priority ?? 0))
    .map(({ shape, spot }) => {
      const size = sizeOf(shape, surface);
      const alert = shape.alert ? linesOf(shape.alert) : [];
      const forms = [...new Set([shape.text, shape.short ?? shape.text])].map((text) => [...linesOf(text), ...alert]);
      context.font = font(size, true);
      const sizes = forms.map((lines) => ({
        width: Math.max(...lines.map((line) => context.measureText(line).width)) + size * 0.6,
        height: lines.length * size * LINE_HEIGHT + 2 * pixel,
      }));
      const clear = (shape.clear ?? LABEL_CLEARANCE) * pixel;
      return { shape, spot, size, forms, sizes, clear, alerts: alert.length, essential: shape.fill !== undefined };
    });
  const places = placeLabels(measured, obstacles, surface, LABEL_STEP * pixel);
  return measured.map((label, index) => {
    const box = places[index];
    return { ...label, box, lines: label.forms[box?.form ?? 0] ?? [] };
  });
}

/** From a plate to what it names, so that it cannot be taken for a neighbour's. */
function drawStalk({ context, pixel }: Surface, { shape, spot, clear }: Arranged, box: Box): void {
  const x = Math.max(box.x + pixel, Math.min(spot.x, box.x + box.width - pixel));
  const y = Math.max(box.y + pixel, Math.min(spot.y, box.y + box.height - pixel));
  const length = Math.hypot(x - spot.x, y - spot.y);
  if (length === 0) return;
  const stop = (0.65 * clear) / length;
  context.strokeStyle = context.fillStyle = shape.stroke ?? shape.colour;
  context.lineWidth = 1.1 * pixel;
  context.beginPath();
  context.moveTo(spot.x + (x - spot.x) * stop, spot.y + (y - spot.y) * stop);
  context.lineTo(x, y);
  context.stroke();
  if (clear > 0) return;
  context.beginPath();
  context.arc(spot.x, spot.y, 1.6 * pixel, 0, 2 * Math.PI);
  context.fill();
}

function drawPlate({ context, pixel }: Surface, { shape, size, lines, alerts }: Arranged, box: Box): void {
  const [x, y, width, height] = [box.x + pixel / 2, box.y + pixel / 2, box.width - pixel, box.height - pixel];
  const outline = (top: number, corners: number | number[]): void => {
    context.beginPath();
    context.roundRect(x, top, width, y + height - top, corners);
  };
  const corner = lines.join('').length === 1 ? size : size / 4;
  context.fillStyle = shape.fill ?? 'transparent';
  outline(y, corner);
  context.fill();
  if (alerts > 0) {
    context.fillStyle = ALERT.fill;
    outline(y + height - alerts * size * LINE_HEIGHT - pixel / 2, [0, 0, corner, corner]);
    context.fill();
  }
  context.strokeStyle = shape.stroke ?? shape.colour;
  context.lineWidth = 0.7 * pixel;
  outline(y, corner);
  context.stroke();
}

export function drawLabels(surface: Surface, labels: readonly Arranged[]): void {
  const { context, pixel } = surface;
  for (const label of labels) if (label.box && label.shape.fill) drawStalk(surface, label, label.box);
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const label of labels) {
    const { shape, size, lines, alerts, box } = label;
    if (!box) continue;
    if (shape.fill) drawPlate(surface, label, box);
    context.font = font(size, true);
    context.lineWidth = size / 4;
    lines.forEach((line, row) => {
      context.fillStyle = row < lines.length - alerts ? shape.colour : ALERT.colour;
      write(context, line, box.x + box.width / 2, box.y + 1.3 * pixel + (row + 0.5) * size * LINE_HEIGHT, shape.halo);
    });
  }
}
