import sharp from 'sharp';
import { type Box, PHONE_WIDTH, type Scene } from '../report/scene.ts';
import { decodePhotograph, layBackground } from './background.ts';
import { drawShapes, silhouetteBox } from './shapes.ts';
import { project, reusedCanvas, type Surface } from './surface.ts';
import { type Arranged, arrangeLabels, drawLabels, textBox } from './words.ts';

type Format = 'png' | 'webp';

const USUAL_WIDTH = 820;
const LONGEST_SIDE = 1600;
/** Scales that a background is drawn at, for each doubling. Fewer means more reuse, and less even picture sizes. */
const ZOOM_STEPS = 3;
/** As a share of the picture's width. */
const WIDEST_MARGIN = 0.1;

// libvips would keep recent operations, and their pixels, in case the same one came again. None does.
sharp.cache(false);

const blankCanvas = reusedCanvas();

function surfaceFor({ view, width = USUAL_WIDTH, background }: Scene): Surface {
  const across = Math.min(width, LONGEST_SIDE, (LONGEST_SIDE * view.width) / view.height);
  const exact = across / view.width;
  if (!(exact > 0 && Number.isFinite(exact + view.x + view.y)))
    throw new RangeError('A scene needs a view with an area');
  const scale = background ? 2 ** (Math.round(Math.log2(exact) * ZOOM_STEPS) / ZOOM_STEPS) : exact;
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

/** Draws a scene, then encodes it on libuv's thread pool. */
export async function render(scene: Scene, format: Format, image?: Uint8Array): Promise<Uint8Array> {
  const photograph = image && (await decodePhotograph(image));
  const surface = surfaceFor(scene);
  const { context, width, height } = surface;
  if (scene.background) {
    // Every crop at one scale must share its tiles, so their line widths do not follow the crop.
    const pixel = Math.min(scene.width ?? USUAL_WIDTH, LONGEST_SIDE) / PHONE_WIDTH;
    layBackground({ ...surface, pixel }, scene.paper, scene.background, photograph);
  } else {
    context.fillStyle = scene.paper;
    context.fillRect(0, 0, width, height);
  }
  drawShapes(surface, scene.shapes);
  drawLabels(surface, labelsOf(scene, surface));

  const { data } = context.getImageData(0, 0, width, height);
  const pixels = sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
  if (format === 'png') return pixels.png({ compressionLevel: 3 }).toBuffer();
  return pixels.webp({ quality: 75, effort: 0 }).toBuffer();
}
