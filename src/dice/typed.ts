import { refuse } from '../report/refusal.ts';
import { plural, quoted } from '../report/text.ts';
import { ARTILLERY_FACES, type ArtilleryFace } from './dice.ts';
import { type FaceSource, ThrownDice } from './thrown.ts';

/** The rule needs one more die than the player typed. */
export class DieWanted extends Error {
  /** The faces to offer as buttons. Any bearing is legal too where `arrow` is set. */
  readonly faces: string[];
  readonly arrow: boolean;

  constructor(die: string, faces: string[], arrow = false) {
    super(die);
    this.faces = faces;
    this.arrow = arrow;
  }
}

class TypedFaces implements FaceSource {
  readonly #words: string[];
  #used = 0;

  constructor(typed: string) {
    this.#words = typed.toLowerCase().match(/[^\s,;]+/g) ?? [];
  }

  #take<Face>(wanted: DieWantedArguments, read: (word: string) => Face | undefined, legal: string): Face {
    const word = this.#words[this.#used++];
    if (word === undefined) throw new DieWanted(...wanted);
    return read(word) ?? refuse(`Die ${this.#used} is ${wanted[0]}, which cannot show ${quoted(word)}. Type ${legal}.`);
  }

  face(sides: number, purpose: string): number {
    const faces = Array.from({ length: sides }, (_, index) => String(index + 1));
    // Most ten-sided dice are printed 0–9.
    const read = (word: string): number | undefined =>
      word === '0' && sides === 10 ? 10 : faces.includes(word) ? Number(word) : undefined;
    return this.#take([`a d${sides} (${purpose})`, faces], read, `1 to ${sides}`);
  }

  scatter(): 'hit' | number {
    const read = (word: string): 'hit' | number | undefined => (word === 'hit' ? word : readBearing(word));
    return this.#take(['the scatter die', ['hit'], true], read, '“hit”, or the arrow’s bearing in degrees');
  }

  smallArrow(): number {
    return this.#take(['the small arrow on the HIT face', [], true], readBearing, 'its bearing in degrees, 0 to 360');
  }

  artillery(): ArtilleryFace {
    const read = (word: string): ArtilleryFace | undefined => ARTILLERY_FACES.find((face) => String(face) === word);
    return this.#take(['the artillery die', ARTILLERY_FACES.map(String)], read, '2, 4, 6, 8, 10 or “misfire”');
  }

  refuseLeftovers(): void {
    if (this.#used >= this.#words.length) return;
    const spare = quoted(this.#words.slice(this.#used).join(' '));
    refuse(
      `Too many dice: the rule used ${plural(this.#used, 'die', 'dice')}, which leaves ${spare} over. Leave that out.`,
    );
  }
}

type DieWantedArguments = ConstructorParameters<typeof DieWanted>;

function readBearing(word: string): number | undefined {
  const degrees = /^\d{1,3}°?$/.test(word) ? Number.parseInt(word, 10) : Number.NaN;
  return degrees <= 360 ? degrees % 360 : undefined;
}

/** Runs a rule on dice from a real table. Throws `DieWanted` for too few, and refuses too many. */
export function withTypedDice<Outcome>(
  typed: string,
  rule: (dice: ThrownDice) => Outcome,
): { outcome: Outcome; line: string | undefined } {
  const source = new TypedFaces(typed);
  const dice = new ThrownDice(source);
  const outcome = rule(dice);
  source.refuseLeftovers();
  return { outcome, line: dice.takeLine() };
}
