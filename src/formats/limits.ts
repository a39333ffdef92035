import { refuse } from '../report/refusal.ts';

const KB = 1024;
export const MB = 1024 * KB;

export const MOST_SHEET_BYTES = 2 * MB;
export const MOST_UNZIPPED_BYTES = 10 * MB;
export const MOST_SCENARIO_BYTES = 200 * KB;
export const MOST_IMAGE_BYTES = 10 * MB;
export const MOST_REPORT_PICTURE_BYTES = 50 * MB;
export const MOST_IMAGE_PIXELS = 25e6;
export const MOST_ROWS = 5000;
export const MOST_COLUMNS = 100;
export const MOST_NESTING = 20;
export const MOST_ALIASES = 200;
export const MOST_VALUES = 20_000;

export const sizeText = (bytes: number): string => (bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`);

export function checkSize(name: string, bytes: number, most: number): void {
  if (bytes > most) refuse(`${name} is too big: the limit is ${sizeText(most)}. Send a smaller file.`);
}
