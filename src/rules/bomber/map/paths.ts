import { ahead, HEADINGS, type Heading, type Hex, hexDistance, plural, quoted, refuse, turned } from '../../toolkit.ts';

export interface Position extends Hex {
  heading: Heading;
}

/** One letter for each hex flown, saying how the aircraft turns in it: L, R, or S for straight on. */
export type Path = string;

export interface Handling {
  turns: number;
  /** Hexes to fly before each turn. */
  straight: number;
}

export interface Flight {
  path: Path;
  end: Position;
  turns: number;
}

const TURNS = [
  ['S', 0],
  ['L', -1],
  ['R', 1],
] as const;

/** Where the aircraft is, and how it faces, after each hex of a path. */
export function trace(from: Position, path: Path): Position[] {
  let at = from;
  return [...path].map((letter) => {
    const { q, r } = ahead(at, at.heading);
    at = { q, r, heading: letter === 'S' ? at.heading : turned(at.heading, letter === 'L' ? -1 : 1) };
    return at;
  });
}

/** Reads `3 L 2 R 2`. */
export function readPath(typed: string): Path {
  const words = typed.toUpperCase().match(/\d+|LEFT|RIGHT|[^\s,]/g) ?? [];
  let path = '';
  for (const word of words) {
    if (/^\d{1,2}$/.test(word)) path += 'S'.repeat(Number(word));
    else if (!/^(L|R|LEFT|RIGHT)$/.test(word))
      refuse(`${quoted(typed)} is not a path. Type the hexes to fly, with L or R for each turn, such as 3 L 2 R 2.`);
    else if (path.endsWith('S')) path = path.slice(0, -1) + word.charAt(0);
    else refuse('Each turn of 60° follows a hex flown. Put a number before every L or R, such as 1 L 1 L 5.');
  }
  return path || refuse('A path needs at least one hex, such as 7 or 3 L 4.');
}

export const writePath = (path: Path): string =>
  (path.match(/S*[LR]|S+/g) ?? []).map((leg) => `${leg.length} ${leg.slice(-1)}`.replace(' S', '')).join(' ');

/** A path that is too short goes on straight, and one that is too long stops, so it suits any speed. */
export const fitted = (path: Path, speed: number): Path => path.slice(0, speed).padEnd(speed, 'S');

/** The rule of turning that a path breaks, if any. */
export function turningFault(path: Path, { turns, straight }: Handling): string | undefined {
  const legs = path.match(/S*[LR]/g) ?? [];
  if (legs.length > turns) return `That path has ${plural(legs.length, 'turn')}, and this move allows ${turns}.`;
  if (legs.some((leg) => leg.length < straight)) return `Damaged controls need ${straight} hexes before each turn.`;
  return undefined;
}

interface Progress extends Flight {
  run: number;
}

/** Every way to end a flight of so many hexes without leaving the open sky, each by a path with the fewest turns. */
export function flightsFrom(from: Position, hexes: number, handling: Handling, open: (hex: Hex) => boolean): Flight[] {
  let reached: Progress[] = [{ path: '', end: from, turns: 0, run: 0 }];
  for (let flown = 1; flown <= hexes; flown++) {
    const next = new Map<number, Progress>();
    for (const { path, end, turns, run } of reached) {
      const { q, r } = ahead(end, end.heading);
      if (!open({ q, r })) continue;
      const mayTurn = turns < handling.turns && run + 1 >= handling.straight;
      for (const [letter, sixths] of TURNS) {
        if (sixths !== 0 && !mayTurn) break;
        const heading = turned(end.heading, sixths);
        const used = turns + Math.abs(sixths);
        const ran = sixths === 0 && flown < hexes ? Math.min(run + 1, handling.straight - 1) : 0;
        const key = (((q - from.q + 32) * 64 + r - from.r + 32) * 6 + HEADINGS.indexOf(heading)) * 2 + ran;
        if ((next.get(key)?.turns ?? Infinity) > used)
          next.set(key, { path: path + letter, end: { q, r, heading }, turns: used, run: ran });
      }
    }
    reached = [...next.values()];
  }
  return reached;
}

/** Roughly the hexes to fly to reach a hex, counting the turn towards it. */
export function flyingDistance(from: Position, to: Hex): number {
  const distance = hexDistance(from, to);
  return distance === 0
    ? 0
    : Math.max(distance, 1 + hexDistance(ahead(from, from.heading), to)) + (behind(from, to) ? 1 : 0);
}

const behind = (from: Position, to: Hex): boolean => hexDistance(ahead(from, from.heading), to) > hexDistance(from, to);
