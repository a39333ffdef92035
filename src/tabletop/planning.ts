import { afterLeg, closestPass, endOf, type Leg, lengthOf, turnsIn } from '../geometry/paths.ts';
import { clamp, distance, hundredths, lowest, offNose, type Point, type Pose, tenths } from '../geometry/points.ts';
import { capitalised } from '../report/text.ts';
import { type Extent, lengthText, onTable } from './grid.ts';
import { legsText } from './legs.ts';
import { type Band, bandsOf, type Limits, nearestLegal, pathFault } from './limits.ts';

/** To end on a point, to pass over it, or to end pointing at it from a given range. */
export type Goal = { to: Point } | { over: Point } | { lineUp: Point; range: number };

/** Distances tried for the first leg, as fractions of the longest move. */
const OPENINGS = [0.06, 0.12, 0.2, 0.28, 0.36, 0.45, 0.55, 0.65, 0.8, 1];
/** Turns tried before the first leg, as fractions of the sharpest. Swinging wide makes room, or uses up distance. */
const SWINGS = [0, 1, -1, 0.5, -0.5];
const REFINEMENTS = [0.05, 0.05, 0.025, 0.025, 0.012, 0.012, 0.006, 0.003, 0.002];

/** After an opening leg, turns toward a point as hard as the band allows, and runs on until `standOff` short of it. */
function steer(start: Pose, band: Band, opening: Leg, point: Point, standOff: number): Leg[] {
  let last: Leg = { ...opening };
  const legs = [last];
  let pose = afterLeg(start, last);
  let flown = last.distance;
  const runOn = (by: number): void => {
    last.distance = hundredths(last.distance + by);
    flown = hundredths(flown + by);
    pose = afterLeg(pose, { turn: 0, distance: by });
  };
  for (let turns = turnsIn(legs); turns < band.turns && Math.abs(offNose(pose, point)) > 0.051; turns++) {
    const wait = last.turn === 0 ? 0 : Math.max(0, band.spacing - last.distance);
    if (flown + wait > band.most) break;
    runOn(wait);
    const turn = clamp(tenths(offNose(pose, point)), -band.turnAngle, band.turnAngle);
    if (turn === 0) break;
    last = { turn, distance: 0 };
    legs.push(last);
    pose = afterLeg(pose, last);
  }
  const abeam = distance(pose, point) * Math.cos((offNose(pose, point) * Math.PI) / 180);
  runOn(clamp(tenths(abeam - standOff), Math.max(0, band.least - flown), band.most - flown));
  return legs.filter((leg) => leg.turn !== 0 || leg.distance > 0);
}

function shortfall(start: Pose, legs: readonly Leg[], goal: Goal, most: number): number {
  if ('over' in goal) return closestPass(start, legs, goal.over).miss;
  const end = endOf(start, legs);
  if ('to' in goal) return distance(end, goal.to);
  return Math.abs(distance(end, goal.lineUp) - goal.range) + (Math.abs(offNose(end, goal.lineUp)) / 30) * most;
}

function staysOn(table: Extent, start: Pose, legs: readonly Leg[]): boolean {
  let pose = start;
  return legs.every((leg) => {
    pose = afterLeg(pose, leg);
    return onTable(table, pose);
  });
}

/** Steps of distance and of angle that a planned path is rounded to, the roundest first. */
const GRAINS = [
  [1, 5],
  [1, 1],
  [0.5, 1],
  [0.1, 1],
  [1, 0.1],
] as const;

/** How much worse a rounded path may be, as a fraction of the longest move. */
const ROUNDING_SLACK = 0.032;

/** A path in round numbers. Each turn's place is rounded, not each leg, so that errors do not add up. */
function rounded(legs: readonly Leg[], [length, angle]: readonly [number, number]): Leg[] {
  const toStep = (value: number, step: number): number => hundredths(Math.round(value / step) * step);
  const reached = (count: number): number => toStep(lengthOf(legs.slice(0, count)), length);
  const path: Leg[] = [];
  legs.forEach((leg, index) => {
    const [turn, run] = [toStep(leg.turn, angle), hundredths(reached(index + 1) - reached(index))];
    const last = path.at(-1);
    if (turn === 0 && last) last.distance = hundredths(last.distance + run);
    else if (turn !== 0 || run > 0) path.push({ turn, distance: run });
  });
  return path;
}

function turningAtOnce(legs: readonly Leg[]): readonly Leg[] {
  const [opening, next, ...rest] = legs;
  return opening?.turn === 0 && next ? [{ ...next, distance: opening.distance + next.distance }, ...rest] : legs;
}

interface Attempt {
  band: Band;
  opening: Leg;
  legs: Leg[];
  cost: number;
}

/** First legs to try, plainest first: none, then a coarse spread, then ever finer changes to the best so far. */
function* openings(bands: readonly Band[], best: () => Attempt | undefined): Generator<[Band, number, number]> {
  for (const band of bands) yield [band, 0, 0];
  for (const band of bands.filter(({ turns }) => turns > 0)) {
    for (const swing of SWINGS) {
      for (const share of OPENINGS) yield [band, swing * band.turnAngle, share * band.most];
    }
  }
  for (const step of REFINEMENTS) {
    const { band, opening } = best() ?? {};
    if (!band?.turns || !opening) return;
    for (const by of [step, -step]) {
      yield [band, opening.turn + 4 * by * band.turnAngle, opening.distance];
      yield [band, opening.turn, opening.distance + by * band.most];
    }
  }
}

/**
 * A legal path that meets a goal, or comes as near as can be found. It stays on the table if it can, unless the goal
 * is off it. To plan at one speed, narrow the limits first.
 */
export function planPath(table: Extent, start: Pose, limits: Limits, goal: Goal): Leg[] {
  const point = 'to' in goal ? goal.to : 'over' in goal ? goal.over : goal.lineUp;
  const standOff = 'range' in goal ? goal.range : 'over' in goal ? -0.05 : 0;
  const penalty = onTable(table, point) ? 1e6 : 0;
  const closeEnough = 0.06 + limits.most / 1000;
  // When the point cannot be reached, it helps next move to be facing it. Otherwise the plainer path wins.
  const cost = (legs: Leg[]): number => {
    const miss = shortfall(start, legs, goal, limits.most);
    const askew = miss > closeEnough ? Math.abs(offNose(endOf(start, legs), point)) / 180 : 0;
    return miss + (askew * limits.most) / 50 + (staysOn(table, start, legs) ? 0 : penalty);
  };
  const attempt = (band: Band, turn: number, length: number): Attempt => {
    const opening = {
      turn: clamp(tenths(turn), -band.turnAngle, band.turnAngle),
      distance: clamp(tenths(length), 0, band.most),
    };
    const legs = steer(start, band, opening, point, standOff);
    return { band, opening, legs, cost: cost(legs) };
  };

  // A point that can be reached is reached. Otherwise a hair's breadth is not worth a path like `0.1 L6.6 29.9`.
  const tidied = (legs: Leg[]): Leg[] => {
    const exact = cost(legs);
    const worst = exact <= closeEnough && !('lineUp' in goal) ? closeEnough : exact + limits.most * ROUNDING_SLACK;
    const paths = [turningAtOnce(legs), legs].flatMap((path) => GRAINS.map((grain) => rounded(path, grain)));
    return paths.find((path) => !pathFault(table, limits, path) && cost(path) <= worst) ?? legs;
  };

  let best: Attempt | undefined;
  for (const [band, turn, length] of openings(bandsOf(limits), () => best)) {
    const tried = attempt(band, turn, length);
    if (tried.cost <= closeEnough) return tidied(tried.legs);
    if (!best || tried.cost < best.cost - 1e-6) best = tried;
  }
  const found = best?.legs ?? [];
  // Hard by an edge, the only way to stay on may be to turn away from the goal.
  if (staysOn(table, start, found)) return tidied(found);
  return lowest([found, ...manoeuvres(table, start, limits).map(({ legs }) => legs)], cost) ?? found;
}

export interface Manoeuvre {
  /** Short enough for a button: "Left 90°, 18″". */
  label: string;
  legs: Leg[];
}

/** Such as “Left 90°, 18″”. */
export function pathLabel(table: Extent, legs: readonly Leg[]): string {
  const turn = hundredths(legs.reduce((sum, leg) => sum + leg.turn, 0));
  const length = lengthText(table, lengthOf(legs));
  if (turn === 0) return `Straight on, ${length}`;
  const side = turn < 0 ? 'left' : 'right';
  const late = legs[0]?.turn === 0;
  return late ? `${length}, ending ${Math.abs(turn)}° ${side}` : `${capitalised(side)} ${Math.abs(turn)}°, ${length}`;
}

/**
 * A spread of legal moves for buttons and bots: the slowest and each band's fastest, straight or with each number of
 * full turns, made at once or at the end. Only those that stay on the table, unless none does.
 */
export function manoeuvres(table: Extent, start: Pose, limits: Limits): Manoeuvre[] {
  const paths = new Map<string, Leg[]>();
  bandsOf(limits).forEach((band, index) => {
    for (const length of index === 0 ? [band.least, band.most] : [band.most]) {
      const exact = { ...band, least: length, most: length };
      for (let turns = 0; turns <= Math.min(band.turns, 180 / band.turnAngle); turns++) {
        const late = Math.max(0, length - (turns - 1) * band.spacing);
        for (const before of turns === 0 ? [0] : [0, late]) {
          for (const turn of [-turns * band.turnAngle, turns * band.turnAngle]) {
            const legs = nearestLegal(exact, [
              { turn: 0, distance: before },
              { turn, distance: 0 },
            ]);
            paths.set(legsText(legs), legs);
          }
        }
      }
    }
  });
  const all = [...paths.values()];
  const staying = all.filter((legs) => staysOn(table, start, legs));
  return (staying.length > 0 ? staying : all).map((legs) => ({ label: pathLabel(table, legs), legs }));
}
