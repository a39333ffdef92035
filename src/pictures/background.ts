import { hash } from 'node:crypto';
import { type Image, loadImage } from '@napi-rs/canvas';
import { LRUCache } from 'lru-cache';
import type { Background, Shape } from '../report/scene.ts';
import { sharpness } from './effort.ts';
import { drawShapes } from './shapes.ts';
import { project, reusedCanvas, type Surface } from './surface.ts';

const blankDraft = reusedCanvas();
const photographs = new LRUCache<string, Image, Uint8Array>({
  maxSize: 24 * 2 ** 20,
  sizeCalculation: ({ width, height }) => width * height * 4,
  fetchMethod: (_digest, _stale, { context }) => loadImage(context),
});

/** A user's image, which was checked and made small enough as it came in. */
export const decodePhotograph = (bytes: Uint8Array): Promise<Image> =>
  photographs.forceFetch(hash('sha256', bytes), { context: bytes });

/** Ground too tangled to draw quickly is drawn small and enlarged, so that none of it is left out. */
function drawGround(surface: Surface, shapes: readonly Shape[]): void {
  const share = sharpness(surface, shapes);
  if (share === 1) {
    drawShapes(surface, shapes);
    return;
  }
  const [width, height] = [Math.ceil(surface.width * share), Math.ceil(surface.height * share)];
  const { scale, pixel, left, top } = surface;
  const small = { scale: scale * share, pixel: pixel * share, left: left * share, top: top * share };
  // Patterns would be finer than the draft's pixels.
  const plain = shapes.map((shape) => ({ ...shape, hatch: undefined, dash: undefined }));
  const context = blankDraft(width, height);
  drawShapes({ context, width, height, ...small }, plain);
  surface.context.drawImage(context.canvas, 0, 0, width / share, height / share);
}

export function drawBackground(surface: Surface, { image, shapes }: Background, photograph?: Image): void {
  const { context, scale } = surface;
  if (image && photograph) {
    const { x, y } = project(surface, image.box);
    context.drawImage(photograph, x, y, image.box.width * scale, image.box.height * scale);
  } else drawGround(surface, image?.otherwise ?? []);
  drawShapes(surface, shapes);
}
