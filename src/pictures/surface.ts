import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import type { Box, Spot } from '../report/scene.ts';

const FAMILY = 'Tallyho Sans';
for (const face of ['DejaVuSansCondensed', 'DejaVuSansCondensed-Bold']) {
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`), FAMILY);
}

/** A canvas, and how the world lies on it. */
export interface Surface {
  context: SKRSContext2D;
  width: number;
  height: number;
  /** Real pixels to one world unit. */
  scale: number;
  /** Real pixels to one of a scene's pixels. */
  pixel: number;
  /** The canvas's corner, in real pixels from the world's origin. */
  left: number;
  top: number;
}

/** Gives a blank canvas, the same one each time, since a discarded one holds its pixels until it is collected. */
export function reusedCanvas(): (width: number, height: number) => SKRSContext2D {
  const canvas = createCanvas(1, 1);
  const context = canvas.getContext('2d');
  return (width, height) => {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    context.reset();
    return context;
  };
}

export const project = ({ scale, left, top }: Surface, { x, y }: Spot): Spot => ({
  x: x * scale - left,
  y: y * scale - top,
});

/** The part of a box of real pixels that is on the canvas or near enough to mark it. */
export function visiblePart({ width, height, pixel }: Surface, box: Box): Box | undefined {
  const reach = 16 * pixel;
  const x = Math.max(box.x, -reach);
  const y = Math.max(box.y, -reach);
  const east = Math.min(box.x + box.width, width + reach);
  const south = Math.min(box.y + box.height, height + reach);
  return east >= x && south >= y ? { x, y, width: east - x, height: south - y } : undefined;
}

export const font = (size: number, bold = false): string => `${bold ? 'bold ' : ''}${size.toFixed(1)}px "${FAMILY}"`;
