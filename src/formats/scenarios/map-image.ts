import { Refusal, refuse } from '../../report/refusal.ts';
import { checkSize, MOST_IMAGE_BYTES, MOST_IMAGE_PIXELS } from '../limits.ts';

export interface MapImage {
  bytes: Uint8Array;
  width: number;
  height: number;
}

const LONGEST_SIDE = 2048;
/** Even noise is kept in less. */
const MOST_KEPT_BYTES = 5 * 2 ** 20;
// No other decoder sees an upload: an SVG, for one, can name files and addresses.
const PNG_JPEG_OR_WEBP = /^(?:89504e47|ffd8ff|52494646.{8}57454250)/;

export const isImage = (bytes: Uint8Array): boolean =>
  PNG_JPEG_OR_WEBP.test(Buffer.from(bytes.subarray(0, 12)).toString('hex'));

/** The image as it is kept: upright, no larger than a map is drawn, and without a camera's notes of time and place. */
export async function readMapImage(bytes: Uint8Array): Promise<MapImage> {
  checkSize('The image', bytes.length, MOST_IMAGE_BYTES);
  if (!isImage(bytes)) refuse('The image must be a PNG, JPEG or WebP file.');
  const { default: sharp } = await import('sharp');
  try {
    const { width, height } = await sharp(bytes, { limitInputPixels: false }).metadata();
    if (width * height > MOST_IMAGE_PIXELS)
      refuse(
        `The image is ${width} × ${height} pixels, and the limit is ${MOST_IMAGE_PIXELS / 1e6} million in all. ${LONGEST_SIDE} across is plenty.`,
      );
    const { data, info } = await sharp(bytes, { limitInputPixels: MOST_IMAGE_PIXELS, autoOrient: true })
      .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .jpeg({ quality: 80 })
      .toBuffer({ resolveWithObject: true });
    return { bytes: data, width: info.width, height: info.height };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse('The image is damaged. Save it again as PNG or JPEG.');
  }
}

/** Refuses a picture that `readMapImage` could not have given. */
export async function checkKeptImage(bytes: Uint8Array): Promise<void> {
  checkSize('A picture in that export', bytes.length, MOST_KEPT_BYTES);
  const damaged = (): never => refuse('A picture in that export is damaged.');
  if (!isImage(bytes)) damaged();
  const { default: sharp } = await import('sharp');
  const { width, height } = await sharp(bytes, { limitInputPixels: false }).metadata().catch(damaged);
  if (Math.max(width, height) > LONGEST_SIDE)
    refuse(`A picture in that export is ${width} × ${height} pixels, and a game keeps none over ${LONGEST_SIDE}.`);
  await sharp(bytes).resize(8).raw().toBuffer().catch(damaged);
}
