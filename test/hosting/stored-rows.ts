import sharp from 'sharp';
import { locate } from '../../src/store/location.ts';

export const END = 'umpire: /game end winner:Red\numpire: press End the game';
export const DELETE = 'mod: /game delete\nmod: press Delete for good';

export async function rowsOf({ database }) {
  const rows = [];
  for await (const batch of (await locate(database)).snapshot()) rows.push(...batch);
  return rows;
}

/** The keys of the rows that hold that text anywhere. */
export const mentions = async (club, text) =>
  (await rowsOf(club)).filter(({ key, value }) => (key + value).includes(text)).map(({ key }) => key);

export const bytesIn = (rows) => rows.reduce((sum, { value }) => sum + Buffer.byteLength(value), 0);

export async function picture(background = 'blue') {
  const image = sharp({ create: { width: 90, height: 60, channels: 3, background } });
  return { name: 'map.png', bytes: await image.png().toBuffer() };
}
