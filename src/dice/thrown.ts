import { strong } from '../report/text.ts';
import {
  ARTILLERY_FACES,
  type ArtilleryFace,
  type Dice,
  type Random,
  SCATTER_HIT_FACES,
  type ScatterFace,
} from './dice.ts';

/** Where faces come from: a generator, or a player's typing. */
export interface FaceSource {
  face(sides: number, purpose: string): number;
  /** A HIT, or an arrow's bearing. */
  scatter(): 'hit' | number;
  smallArrow(): number;
  artillery(): ArtilleryFace;
}

interface Throw {
  purpose: string;
  faces: string[];
  meaning?: string;
}

const ARROWS = '↑↗→↘↓↙←↖';
const arrow = (bearing: number): string =>
  `${ARROWS[Math.round(bearing / 45) % 8]} ${String(bearing).padStart(3, '0')}°`;

/** Dice that really fall one way, and remember how for the report. */
export class ThrownDice implements Dice {
  readonly #source: FaceSource;
  #throws: Throw[] = [];

  constructor(source: FaceSource) {
    this.#source = source;
  }

  #throw(count: number, sides: number, purpose: string, show: (face: number) => string = String): number[] {
    const faces: number[] = [];
    while (faces.length < count) faces.push(this.#source.face(sides, purpose));
    if (count > 0) this.#throws.push({ purpose, faces: faces.map(show) });
    return faces;
  }

  roll(sides: number, purpose: string): number {
    return this.total(1, sides, purpose);
  }

  pool(count: number, sides: number, purpose: string): number[] {
    return this.#throw(count, sides, purpose).sort((a, b) => a - b);
  }

  total(count: number, sides: number, purpose: string): number {
    return this.#throw(count, sides, purpose).reduce((sum, face) => sum + face, 0);
  }

  successes(count: number, sides: number, passes: (face: number) => boolean, purpose: string): number {
    const show = (face: number): string => (passes(face) ? strong(face) : String(face));
    return this.#throw(count, sides, purpose, show).filter(passes).length;
  }

  scatter(): ScatterFace {
    const face = this.#source.scatter();
    const faces = [face === 'hit' ? 'HIT' : arrow(face)];
    this.#throws.push({ purpose: 'Scatter', faces });
    let bearing = face === 'hit' ? undefined : face;
    return {
      hit: face === 'hit',
      bearing: () => {
        if (bearing === undefined) {
          bearing = this.#source.smallArrow();
          faces.push(arrow(bearing));
        }
        return bearing;
      },
    };
  }

  artillery(): ArtilleryFace {
    const face = this.#source.artillery();
    this.#throws.push({ purpose: 'Artillery', faces: [String(face)] });
    return face;
  }

  means(meaning: string): void {
    const last = this.#throws.at(-1);
    if (last) last.meaning = last.meaning ? `${last.meaning}, ${meaning}` : meaning;
  }

  step<Result>(_key: string, part: () => Result): Result {
    return part();
  }

  /** The throws since the last call, as a report's dice line. */
  takeLine(): string | undefined {
    if (this.#throws.length === 0) return undefined;
    const throws = this.#throws;
    this.#throws = [];
    return throws
      .map(({ purpose, faces, meaning }) => `${purpose}: ${faces.join(' ')}${meaning ? ` (${meaning})` : ''}`)
      .join(' · ');
  }
}

export function randomDice(random: Random): ThrownDice {
  const bearing = (): number => random(360) - 1;
  return new ThrownDice({
    face: (sides) => random(sides),
    scatter: () => (random(6) <= SCATTER_HIT_FACES ? 'hit' : bearing()),
    smallArrow: bearing,
    artillery: () => ARTILLERY_FACES[random(6) - 1] ?? 'misfire',
  });
}
