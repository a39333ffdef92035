import { hash } from 'node:crypto';
import { type Canvas, createCanvas, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { LRUCache } from 'lru-cache';
import sharp from 'sharp';
import type { Background, Shape } from '../report/scene.ts';
import { sharpness } from './effort.ts';
import { drawShapes } from './shapes.ts';
import { project, reusedCanvas, type Surface } from './surface.ts';

const TILE = 256;
const MEGABYTE = 2 ** 20;
const LONGEST_IMAGE_SIDE = 2048;
const MOST_IMAGE_PIXELS = 50e6;

const bytesOf = ({ width, height }: Canvas): number => width * height * 4;
const blankSheet = reusedCanvas();
// Laying a canvas takes half as long as laying its pixels.
const tiles = new LRUCache<string, Canvas>({ maxSize: 16 * MEGABYTE, sizeCalculation: bytesOf });
const photographs = new LRUCache<string, Canvas>({ maxSize: 32 * MEGABYTE, sizeCalculation: bytesOf });

export interface Photograph {
  digest: string;
  canvas: Canvas;
}

function canvasOf(pixels: Parameters<SKRSContext2D['putImageData']>[0]): Canvas {
  const canvas = createCanvas(pixels.width, pixels.height);
  canvas.getContext('2d').putImageData(pixels, 0, 0);
  return canvas;
}

/** A user's image, upright and no larger than any picture needs. */
export async function decodePhotograph(bytes: Uint8Array): Promise<Photograph> {
  const digest = hash('sha256', bytes);
  let canvas = photographs.get(digest);
  if (!canvas) {
    const { data, info } = await sharp(bytes, { limitInputPixels: MOST_IMAGE_PIXELS, autoOrient: true })
      .resize(LONGEST_IMAGE_SIDE, LONGEST_IMAGE_SIDE, { fit: 'inside', withoutEnlargement: true })
      .ensureAlpha()
      .toColourspace('srgb')
      .raw()
      .toBuffer({ resolveWithObject: true });
    canvas = canvasOf(new ImageData(new Uint8ClampedArray(data), info.width, info.height));
    photographs.set(digest, canvas);
  }
  return { digest, canvas };
}

/** Ground too tangled to draw quickly is drawn small and enlarged, so that none of it is left out. */
function drawGround(surface: Surface, shapes: readonly Shape[]): void {
  const share = sharpness(surface, shapes);
  if (share === 1) {
    drawShapes(surface, shapes);
    return;
  }
  const [width, height] = [Math.ceil(surface.width * share), Math.ceil(surface.height * share)];
  const draft = createCanvas(width, height);
  const { scale, pixel, left, top } = surface;
  const small = { scale: scale * share, pixel: pixel * share, left: left * share, top: top * share };
  // Patterns would be finer than the draft's pixels.
  const plain = shapes.map((shape) => ({ ...shape, hatch: undefined, dash: undefined }));
  const context = draft.getContext('2d');
  drawShapes({ context, width, height, ...small }, plain);
  surface.context.drawImage(canvasOf(context.getImageData(0, 0, width, height)), 0, 0, width / share, height / share);
}

function paint(surface: Surface, paper: string, { image, shapes }: Background, photograph?: Photograph): void {
  const { context, scale } = surface;
  context.fillStyle = paper;
  context.fillRect(0, 0, surface.width, surface.height);
  if (image && photograph) {
    const { x, y } = project(surface, image.box);
    context.drawImage(photograph.canvas, x, y, image.box.width * scale, image.box.height * scale);
  } else drawGround(surface, image?.otherwise ?? []);
  drawShapes(surface, shapes);
}

/**
 * Lays the background from tiles, which are kept by their content and scale: any crop at that scale can reuse them,
 * and a background that has changed never shows stale ones.
 */
export function layBackground(surface: Surface, paper: string, background: Background, photograph?: Photograph): void {
  const { left, top, width, height, scale, pixel } = surface;
  const digest = hash('sha256', JSON.stringify([paper, background, photograph?.digest, scale, pixel]));
  const missing: { x: number; y: number; key: string }[] = [];
  for (let y = Math.floor(top / TILE) * TILE; y < top + height; y += TILE) {
    for (let x = Math.floor(left / TILE) * TILE; x < left + width; x += TILE) {
      const key = `${digest} ${x} ${y}`;
      const tile = tiles.get(key);
      if (tile) surface.context.drawImage(tile, x - left, y - top);
      else missing.push({ x, y, key });
    }
  }
  if (missing.length === 0) return;

  // The missing tiles are painted as one sheet and cut up, so that the shapes are walked only once.
  const [xs, ys] = [missing.map(({ x }) => x), missing.map(({ y }) => y)];
  const corner = { left: Math.min(...xs), top: Math.min(...ys) };
  const size = { width: Math.max(...xs) + TILE - corner.left, height: Math.max(...ys) + TILE - corner.top };
  const context = blankSheet(size.width, size.height);
  paint({ context, scale, pixel, ...corner, ...size }, paper, background, photograph);
  for (const { x, y, key } of missing) {
    const tile = canvasOf(context.getImageData(x - corner.left, y - corner.top, TILE, TILE));
    tiles.set(key, tile);
    surface.context.drawImage(tile, x - left, y - top);
  }
}
