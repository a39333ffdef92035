import type { Canvas, Image } from '@napi-rs/canvas';
import { type Box, PHONE_WIDTH, type Scene } from '../report/scene.ts';
import { decodePhotograph, drawBackground } from './background.ts';
import { drawShapes, silhouetteBox } from './shapes.ts';
import { project, reusedCanvas, type Surface } from './surface.ts';
import { type Arranged, arrangeLabels, drawLabels, textBox } from './words.ts';

const USUAL_WIDTH = 780;
const LONGEST_SIDE = 1600;
const QUALITY = 70;
/** As a share of the picture's width. */
const WIDEST_MARGIN = 0.1;

const blankCanvas = reusedCanvas();

function surfaceFor({ view, width = USUAL_WIDTH }: Scene): Surface {
  const across = Math.min(width, LONGEST_SIDE, (LONGEST_SIDE * view.width) / view.height);
  const scale = across / view.width;
  if (!(scale > 0 && Number.isFinite(scale + view.x + view.y)))
    throw new RangeError('A scene needs a view with an area');
  const size = {
    width: Math.max(1, Math.round(view.width * scale)),
    height: Math.max(1, Math.round(view.height * scale)),
  };
  const corner = { left: Math.round(view.x * scale), top: Math.round(view.y * scale) };
  return {
    context: blankCanvas(size.width, size.height),
    ...size,
    ...corner,
    scale,
    pixel: (view.width * scale) / PHONE_WIDTH,
  };
}

/** A narrow band that runs the whole way along the picture, such as holds the grid's letters or the key. */
const isMargin = ({ width, height }: Box, view: Box): boolean =>
  (width >= view.width && height < view.width * WIDEST_MARGIN) ||
  (height >= view.height && width < view.width * WIDEST_MARGIN);

function obstaclesIn(surface: Surface, { shapes, view }: Scene): Box[] {
  return shapes.flatMap((shape) => {
    if (shape.kind === 'rect' && isMargin(shape, view))
      return [{ ...project(surface, shape), width: shape.width * surface.scale, height: shape.height * surface.scale }];
    if (shape.kind === 'silhouette') return [silhouetteBox(surface, { ...shape, size: shape.room ?? shape.size })];
    return shape.kind === 'text' ? [textBox(surface, shape)] : [];
  });
}

/** Where a scene's labels go, and which have no room. */
export function labelsOf(scene: Scene, surface = surfaceFor(scene)): Arranged[] {
  const labels = [...scene.shapes, ...(scene.background?.shapes ?? [])].filter((shape) => shape.kind === 'label');
  return arrangeLabels(surface, labels, obstaclesIn(surface, scene));
}

/** The canvas is used again for the next picture. */
export function paint(scene: Scene, photograph?: Image): Canvas {
  const surface = surfaceFor(scene);
  const { context, width, height } = surface;
  context.fillStyle = scene.paper;
  context.fillRect(0, 0, width, height);
  if (scene.background) drawBackground(surface, scene.background, photograph);
  drawShapes(surface, scene.shapes);
  drawLabels(surface, labelsOf(scene, surface));
  return context.canvas;
}

/** As JPEG, since WebP takes three times as long. Handing the pixels to a quicker encoder held 100 MB of copies. */
export async function render(scene: Scene, image?: Uint8Array): Promise<Uint8Array> {
  return paint(scene, image && (await decodePhotograph(image))).encodeSync('jpeg', QUALITY);
}
