import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Scene } from '../report/scene.ts';
import type { Format } from './render.ts';

export interface Picture {
  name: string;
  /** Its media type. */
  type: string;
  bytes: Buffer;
}

/** Each picture in hand holds several megabytes of pixels; the rest wait as plain scenes. */
const AT_ONCE = 2;
let drawing = 0;
const waiting: (() => void)[] = [];

async function inTurn(scene: Scene, format: Format, image?: Uint8Array): Promise<Buffer> {
  if (drawing < AT_ONCE) drawing++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    // The native libraries load with the first picture, which keeps start-up quick.
    const { render } = await import('./render.ts');
    return await render(scene, format, image);
  } finally {
    const next = waiting.shift();
    if (next) setImmediate(next);
    else drawing--;
  }
}

const diagrams = new LRUCache<string, Buffer, Scene>({
  maxSize: 24 * 2 ** 20,
  sizeCalculation: (bytes) => bytes.length,
  fetchMethod: (_digest, _stale, { context }) => inTurn(context, 'png'),
  ignoreFetchAbort: true,
});

/**
 * A scene as a file. `images` holds the bytes of users' images by key; a scene whose image is missing is drawn
 * without it. A scene with no background is a diagram, and is kept whole in case it is wanted again.
 */
export async function drawScene(scene: Scene, images?: ReadonlyMap<string, Uint8Array>): Promise<Picture> {
  if (scene.background) {
    const { image } = scene.background;
    return {
      name: 'map.webp',
      type: 'image/webp',
      bytes: await inTurn(scene, 'webp', image && images?.get(image.key)),
    };
  }
  const digest = hash('sha256', JSON.stringify({ ...scene, alt: '' }));
  return { name: 'diagram.png', type: 'image/png', bytes: await diagrams.forceFetch(digest, { context: scene }) };
}
