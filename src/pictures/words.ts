import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Box, LabelShape, TextShape } from '../report/scene.ts';
import { clip, plainText } from '../report/text.ts';
import { placeLargest } from './placement.ts';
import { font, project, type Surface } from './surface.ts';

const TEXT_SIZE = 11;
const LABEL_SIZE = 9;
const LABEL_CLEARANCE = 8;
const LABEL_STEP = 8;
const LINE_HEIGHT = 1.2;
const LONGEST_LINE = 32;
const MOST_LINES = 4;
const TIGHTEST_SQUEEZE = 0.75;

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
  const height = (shape.size ?? TEXT_SIZE) * pixel;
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

/** The labels that are in view and have room, each with its place. */
function arrange(surface: Surface, shapes: readonly LabelShape[], obstacles: readonly Box[]) {
  const { context, pixel } = surface;
  const measured = shapes
    .map((shape) => ({ shape, spot: project(surface, shape) }))
    .filter(({ spot }) => spot.x >= 0 && spot.y >= 0 && spot.x <= surface.width && spot.y <= surface.height)
    .sort((a, b) => (b.shape.priority ?? 0) - (a.shape.priority ?? 0))
    .map(({ shape, spot }) => {
      const size = (shape.size ?? LABEL_SIZE) * pixel;
      const forms = [shape.text, ...(shape.short ? [shape.short] : [])].map(linesOf);
      context.font = font(size, true);
      const sizes = forms.map((lines) => ({
        width: Math.max(...lines.map((line) => context.measureText(line).width)) + size * 0.6,
        height: lines.length * size * LINE_HEIGHT + pixel,
      }));
      return { shape, spot, size, forms, sizes, clear: (shape.clear ?? LABEL_CLEARANCE) * pixel };
    });
  const { places, growth } = placeLargest(measured, obstacles, surface, LABEL_STEP * pixel);
  return measured.flatMap((label, index) =>
    places[index] ? [{ ...label, size: label.size * growth, box: places[index] }] : [],
  );
}

export function drawLabels(surface: Surface, shapes: readonly LabelShape[], obstacles: readonly Box[]): void {
  const { context, pixel } = surface;
  const placed = arrange(surface, shapes, obstacles);
  for (const { shape, spot, clear, box } of placed) {
    if (!box.adrift) continue;
    const x = Math.max(box.x, Math.min(spot.x, box.x + box.width));
    const y = Math.max(box.y, Math.min(spot.y, box.y + box.height));
    const stop = (0.8 * clear) / Math.hypot(x - spot.x, y - spot.y);
    context.strokeStyle = shape.colour;
    context.lineWidth = 0.7 * pixel;
    context.beginPath();
    context.moveTo(spot.x + (x - spot.x) * stop, spot.y + (y - spot.y) * stop);
    context.lineTo(x, y);
    context.stroke();
  }
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const { shape, size, forms, box } of placed) {
    if (shape.fill) {
      context.fillStyle = shape.fill;
      context.beginPath();
      context.roundRect(box.x + pixel / 4, box.y + pixel / 4, box.width - pixel / 2, box.height - pixel / 2, size / 4);
      context.fill();
    }
    context.font = font(size, true);
    context.fillStyle = shape.colour;
    context.lineWidth = size / 4;
    forms[box.form]?.forEach((line, row) => {
      write(context, line, box.x + box.width / 2, box.y + pixel / 2 + (row + 0.5) * size * LINE_HEIGHT, shape.halo);
    });
  }
}
