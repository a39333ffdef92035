import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Scene } from '../report/scene.ts';
import { offThread } from '../threads/pools.ts';
import type { render } from './render.ts';

export interface Picture {
  name: string;
  bytes: Uint8Array;
}

const drawn = offThread<typeof render>('pictures', 'src/pictures/render', 'render');

const diagrams = new LRUCache<string, Uint8Array, Scene>({
  maxSize: 10 * 2 ** 20,
  sizeCalculation: (bytes) => bytes.length,
  fetchMethod: (_digest, _stale, { context }) => drawn(context),
  ignoreFetchAbort: true,
});

/**
 * A scene as a file. `images` holds the bytes of users' images by key; a scene whose image is missing is drawn
 * without it. A scene with no background is a diagram, and is kept in case it is wanted again.
 */
export async function drawScene(scene: Scene, images?: ReadonlyMap<string, Uint8Array>): Promise<Picture> {
  if (scene.background) {
    const { image } = scene.background;
    return { name: 'map.jpg', bytes: await drawn(scene, image && images?.get(image.key)) };
  }
  const digest = hash('sha256', JSON.stringify({ ...scene, alt: '' }));
  return { name: 'diagram.jpg', bytes: await diagrams.forceFetch(digest, { context: scene }) };
}
