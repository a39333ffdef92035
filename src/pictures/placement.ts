import { type Box, boxAround, holds, type Spot } from '../report/scene.ts';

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

const toward = (degrees: number): Spot => ({
  x: Math.sin((degrees * Math.PI) / 180),
  y: -Math.cos((degrees * Math.PI) / 180),
});
const DIRECTIONS = [180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290].map(toward);
/** For threading a stalk between counters. */
const FINE_DIRECTIONS = Array.from({ length: 48 }, (_, index) => toward(index * 7.5));

/**
 * How plainly a label is its own spot's. A `nearest` one is nearer to that than to any other. An `aloof` one touches no
 * other. Both of those, and a `traced` one, have a stalk that can be followed all the way. A `loose` one only has room.
 */
type Standard = 'nearest' | 'aloof' | 'traced' | 'loose';
interface Search {
  /** In steps from the spot. */
  rings: number[];
  standard: Standard;
}

const outward = (from: number, to: number, standard: Standard): Search[] =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ rings: [from + index], standard }));
/** A short form close by is better than a full one far off, and a little way off is better than beside a neighbour. */
const CLOSE: Search[] = [{ rings: [0, 1], standard: 'nearest' }, ...outward(2, 2, 'nearest')];
const NEARBY: Search[] = [...CLOSE, { rings: [0, 1], standard: 'traced' }];
const ANYWHERE = [...CLOSE, ...outward(1, 8, 'aloof'), ...outward(0, 12, 'traced'), ...outward(0, 31, 'loose')];
/** What an arrangement loses for each plate of a standard, besides one for each search that failed. */
const FLAWS: Record<Standard, number> = { nearest: 0, aloof: 0, traced: 10, loose: 40 };
const MOST_ATTEMPTS = 10;
/** With more plates than this, or more that are doubtful, another attempt takes too long and gains little. */
const [MOST_REARRANGED, MOST_DOUBTFUL] = [30, 8];
/** The share of a spot's clearance that a stalk may not cross. */
const CORE = 0.6;

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Boxes that are all built alike are compared several times as fast. */
const plainBox = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

const squaredGap = (box: Box, { x, y }: Spot): number =>
  Math.max(box.x - x, 0, x - box.x - box.width) ** 2 + Math.max(box.y - y, 0, y - box.y - box.height) ** 2;

/** The line from a spot to the nearest point of its label. */
type Stalk = [Spot, Spot];

const stalkTo = (box: Box, spot: Spot): Stalk => [
  spot,
  { x: Math.max(box.x, Math.min(spot.x, box.x + box.width)), y: Math.max(box.y, Math.min(spot.y, box.y + box.height)) },
];

function crosses([from, to]: Stalk, { x, y, width, height }: Box): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // From the middle of the box to the middle of the stalk. They meet unless an axis or the stalk's line parts them.
  const [across, down] = [from.x + dx / 2 - x - width / 2, from.y + dy / 2 - y - height / 2];
  return (
    2 * Math.abs(across) < width + Math.abs(dx) &&
    2 * Math.abs(down) < height + Math.abs(dy) &&
    2 * Math.abs(across * dy - down * dx) < width * Math.abs(dy) + height * Math.abs(dx)
  );
}

const sideOf = ([from, to]: Stalk, { x, y }: Spot): number =>
  (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
const straddles = (one: Stalk, other: Stalk): boolean => sideOf(other, one[0]) * sideOf(other, one[1]) < 0;

function boxesAround({ spot, clear }: Wanted, { width, height }: Size, gap: number, directions: Spot[]): Box[] {
  const centred = { x: spot.x - width / 2, y: spot.y - height / 2, width, height };
  // The extra pixel keeps rounding from laying a label on the edge of its own counter.
  const apart = clear + gap + 1;
  const ring = directions.map(({ x, y }) => {
    const reach = Math.min((width / 2 + apart) / Math.abs(x), (height / 2 + apart) / Math.abs(y));
    return { x: centred.x + x * reach, y: centred.y + y * reach, width, height };
  });
  return clear === 0 && gap === 0 ? [centred, ...ring] : ring;
}

interface Attempt {
  places: Map<Wanted, Placed>;
  /** The plates that are not plainly their own spot's. */
  doubtful: Wanted[];
  flaws: number;
}

function placeInTurn(labels: readonly Wanted[], obstacles: readonly Box[], frame: Size, step: number): Attempt {
  const attempt: Attempt = { places: new Map(), doubtful: [], flaws: 0 };
  const written: Box[] = [];
  const taken = obstacles.map(plainBox);
  const stalks: Stalk[] = [];
  const free = (box: Box, near: readonly Box[]): boolean =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= frame.width &&
    box.y + box.height <= frame.height &&
    !near.some((other) => overlap(box, other));

  for (const label of labels) {
    const others = labels.filter((other) => other !== label && other.clear > 0);
    const counters = label.essential ? others.filter(({ essential }) => essential) : [];
    // A stalk cannot help starting on a counter that lies over its own spot.
    const cores = counters
      .map(({ spot, clear }) => boxAround([spot], clear * CORE))
      .filter((core) => !holds(core, label.spot));
    const meets = (box: Box, standard: Standard): boolean => {
      if (standard === 'loose') return true;
      const gap = squaredGap(box, label.spot);
      if (standard === 'nearest' && others.some(({ spot }) => squaredGap(box, spot) < gap - 1)) return false;
      if (standard === 'aloof' && counters.some(({ spot, clear }) => squaredGap(box, spot) < (clear + step) ** 2))
        return false;
      if (stalks.some((stalk) => crosses(stalk, box))) return false;
      if (!label.essential) return true;
      const stalk = stalkTo(box, label.spot);
      if (stalks.some((other) => straddles(stalk, other) && straddles(other, stalk))) return false;
      return ![written, cores].some((boxes) => boxes.some((other) => crosses(stalk, other)));
    };
    const look = ({ rings, standard }: Search): Placed | undefined => {
      const directions = standard === 'traced' && label.essential ? FINE_DIRECTIONS : DIRECTIONS;
      for (const [form, size] of label.sizes.entries())
        for (const ring of rings) {
          const reach = boxAround([label.spot], label.clear + ring * step + Math.max(size.width, size.height) + 2);
          const near = taken.filter((other) => overlap(reach, other));
          const box = boxesAround(label, size, ring * step, directions).find(
            (each) => free(each, near) && meets(each, standard),
          );
          if (box) return { ...box, form };
        }
      return undefined;
    };
    for (const search of label.essential ? ANYWHERE : NEARBY) {
      const place = look(search);
      if (label.essential) attempt.flaws += place ? FLAWS[search.standard] : 1;
      if (!place) continue;
      attempt.places.set(label, place);
      written.push(place);
      taken.push(plainBox(place));
      if (!label.essential) break;
      stalks.push(stalkTo(place, label.spot));
      if (FLAWS[search.standard] > 0) attempt.doubtful.push(label);
      break;
    }
    if (label.essential && !attempt.places.has(label)) attempt.flaws = Infinity;
  }
  return attempt;
}

/**
 * Finds room for each label in turn, inside the frame and clear of the obstacles and of each other.
 * One that has no room is left out, rather than written over another. If a plate is hemmed in by those that came
 * before it, all begin again with that one first.
 */
export function placeLabels(
  labels: readonly Wanted[],
  obstacles: readonly Box[],
  frame: Size,
  step: number,
): (Placed | undefined)[] {
  let order = labels;
  let latest = placeInTurn(order, obstacles, frame, step);
  let best = latest;
  const plates = labels.filter(({ essential }) => essential);
  const most = plates.length > MOST_REARRANGED || best.doubtful.length > MOST_DOUBTFUL ? 1 : MOST_ATTEMPTS;
  for (let attempts = 1; attempts < most && latest.doubtful.length > 0; attempts++) {
    // A label that sits on its spot would lose it by waiting.
    order = [...new Set([...plates.filter(({ clear }) => clear === 0), ...latest.doubtful, ...order])];
    latest = placeInTurn(order, obstacles, frame, step);
    if (latest.flaws < best.flaws) best = latest;
  }
  return labels.map((label) => best.places.get(label));
}
