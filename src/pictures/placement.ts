import type { Box, Spot } from '../report/scene.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Wanted {
  spot: Spot;
  /** How far from the spot the words must keep. */
  clear: number;
  /** The forms that the words can take, fullest first. */
  sizes: Size[];
  /** It goes as far off as it must to find room. */
  essential?: boolean;
}

export interface Placed extends Box {
  /** Which of its sizes it took. */
  form: number;
}

const DIRECTIONS = [180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290].map((degrees) => ({
  x: Math.sin((degrees * Math.PI) / 180),
  y: -Math.cos((degrees * Math.PI) / 180),
}));
/**
 * Where to look, in order. Rings are in steps from the spot: a short form close by is better than a full one far off,
 * and a little way off is better than beside a neighbour.
 */
const NEARBY = [
  { rings: [0, 1], clearly: true },
  { rings: [2], clearly: true },
  { rings: [0, 1], clearly: false },
];
const ANYWHERE = [...NEARBY, ...Array.from({ length: 30 }, (_, index) => ({ rings: [index + 2], clearly: false }))];

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Whether the box lies nearer to another label's spot, and so would be read as that one's. */
function misleads(box: Box, own: Wanted, labels: readonly Wanted[]): boolean {
  const squaredGap = ({ spot: { x, y } }: Wanted): number =>
    Math.max(box.x - x, 0, x - box.x - box.width) ** 2 + Math.max(box.y - y, 0, y - box.y - box.height) ** 2;
  const gap = squaredGap(own);
  return labels.some((other) => other.clear > 0 && squaredGap(other) < gap - 1);
}

function boxesAround({ spot, clear }: Wanted, { width, height }: Size, gap: number): Box[] {
  const centred = { x: spot.x - width / 2, y: spot.y - height / 2, width, height };
  // The extra pixel keeps rounding from laying a label on the edge of its own counter.
  const apart = clear + gap + 1;
  const ring = DIRECTIONS.map(({ x, y }) => {
    const reach = Math.min((width / 2 + apart) / Math.abs(x), (height / 2 + apart) / Math.abs(y));
    return { x: centred.x + x * reach, y: centred.y + y * reach, width, height };
  });
  return clear === 0 && gap === 0 ? [centred, ...ring] : ring;
}

/**
 * Finds room for each label in turn, inside the frame and clear of the obstacles and of each other.
 * One that has no room is left out, rather than written over another.
 */
export function placeLabels(
  labels: readonly Wanted[],
  obstacles: readonly Box[],
  frame: Size,
  step: number,
): (Placed | undefined)[] {
  const taken = [...obstacles];
  const free = (box: Box): boolean =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= frame.width &&
    box.y + box.height <= frame.height &&
    !taken.some((other) => overlap(box, other));

  return labels.map((label) => {
    for (const { rings, clearly } of label.essential ? ANYWHERE : NEARBY) {
      for (const [form, size] of label.sizes.entries()) {
        for (const ring of rings) {
          const box = boxesAround(label, size, ring * step).find(
            (each) => free(each) && !(clearly && misleads(each, label, labels)),
          );
          if (!box) continue;
          taken.push(box);
          return { ...box, form };
        }
      }
    }
    return undefined;
  });
}
