import { endOf, type Leg, lengthOf, turnsIn } from '../geometry/paths.ts';
import { clamp, distance, hundredths, lowest, turnBetween, within } from '../geometry/points.ts';
import { refuse } from '../report/refusal.ts';
import type { Choice } from '../report/report.ts';
import { code, plural } from '../report/text.ts';
import { type Extent, lengthText } from './grid.ts';
import { legsText } from './legs.ts';

/** What one move may be. */
export interface Limits {
  least: number;
  most: number;
  /** How many turns; or, where that depends on the distance, a list from the slowest band to the fastest. */
  turns: number | readonly { upTo: number; turns: number }[];
  /** The most for one turn, in degrees. */
  turnAngle: number;
  /** The least distance between two turns. */
  spacing?: number;
  /** Why the limits are not the usual ones, as a sentence for a refusal: "Its engine is damaged." */
  because?: string;
}

/** Limits for a range of distances over which the number of turns is the same. */
export interface Band extends Limits {
  turns: number;
  spacing: number;
}

export function bandsOf(limits: Limits): Band[] {
  const { turns, turnAngle, because, spacing = 0 } = limits;
  const most = hundredths(limits.most);
  const least = Math.min(hundredths(limits.least), most);
  const steps = typeof turns === 'number' ? [{ upTo: most, turns }] : turns;
  return steps
    .map((step, index) => ({
      turnAngle,
      because,
      spacing,
      turns: Math.max(0, step.turns),
      least: Math.max(least, hundredths((steps[index - 1]?.upTo ?? -1) + 0.01)),
      most: index === steps.length - 1 ? most : Math.min(most, step.upTo),
    }))
    .filter((band) => band.least <= band.most);
}

/** The rule that a path breaks, as the rest of a sentence about the mover; nothing if it is legal. */
export function pathFault(table: Pick<Extent, 'unit'>, limits: Limits, legs: readonly Leg[]): string | undefined {
  const text = (length: number): string => lengthText(table, length);
  const length = lengthOf(legs);
  const band = bandsOf(limits).find((each) => within(each.least, length) && within(length, each.most));
  if (!band) {
    const rule = within(length, limits.most)
      ? `must move at least ${text(Math.min(limits.least, limits.most))}`
      : `may move at most ${text(limits.most)}`;
    return `${rule}, and that path is ${text(length)}`;
  }
  const turns = turnsIn(legs);
  const speed = typeof limits.turns === 'number' ? 'this move' : `a move of ${text(length)}`;
  if (turns > band.turns) {
    if (band.turns === 0) return `may not turn in ${speed}`;
    return `may make ${plural(band.turns, 'turn')} in ${speed}, and that path has ${turns}`;
  }
  let sinceTurn = Infinity;
  for (const leg of legs) {
    if (leg.turn !== 0) {
      const angle = Math.abs(leg.turn);
      if (!within(angle, band.turnAngle)) return `may turn at most ${band.turnAngle}° at a time, not ${angle}°`;
      if (!within(band.spacing, sinceTurn))
        return `must move ${text(band.spacing)} between turns, not ${text(sinceTurn)}`;
      sinceTurn = 0;
    }
    sinceTurn += leg.distance;
  }
  return undefined;
}

/** Keeps as much of a path as a band allows: sharp turns are split, close ones put off, and the rest left out. */
function fitted(band: Band, legs: readonly Leg[]): Leg[] {
  const length = clamp(lengthOf(legs), band.least, band.most);
  const turns: { at: number; turn: number }[] = [];
  legs.forEach((leg, index) => {
    let left = leg.turn;
    while (left !== 0 && turns.length < band.turns) {
      const earliest = (turns.at(-1)?.at ?? -Infinity) + band.spacing;
      const at = hundredths(Math.max(earliest, Math.min(lengthOf(legs.slice(0, index)), length)));
      if (at > length) return;
      const turn = clamp(left, -band.turnAngle, band.turnAngle);
      turns.push({ at, turn });
      left = hundredths(left - turn);
    }
  });
  return [{ at: 0, turn: 0 }, ...turns]
    .map(({ at, turn }, index) => ({ turn, distance: hundredths((turns[index]?.at ?? length) - at) }))
    .filter((leg) => leg.turn !== 0 || leg.distance > 0);
}

/** The legal path that ends most nearly where, and facing how, this one would. */
export function nearestLegal(limits: Limits, legs: readonly Leg[]): Leg[] {
  const origin = { x: 0, y: 0, heading: 0 };
  const meant = endOf(origin, legs);
  const error = (path: Leg[]): number => {
    const end = endOf(origin, path);
    return distance(end, meant) + (Math.abs(turnBetween(end.heading, meant.heading)) / 180) * limits.most;
  };
  const paths = bandsOf(limits).map((band) => fitted(band, legs));
  return lowest(paths, error) ?? [];
}

/** Refuses an illegal path with the rule and the nearest legal one. `offer` makes the button for that path. */
export function checkPath(
  table: Pick<Extent, 'unit'>,
  mover: string,
  limits: Limits,
  legs: readonly Leg[],
  offer?: (path: string) => Choice,
): void {
  const fault = pathFault(table, limits, legs);
  if (!fault) return;
  const path = legsText(nearestLegal(limits, legs));
  const sentences = [`${mover} ${fault}.`, limits.because, `The nearest legal path is ${code(path)}.`];
  refuse(sentences.filter(Boolean).join(' '), offer && [offer(path)]);
}
