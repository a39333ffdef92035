import { ARTILLERY_FACES, type ArtilleryFace, type Dice, SCATTER_HIT_FACES, type ScatterFace } from './dice.ts';
import { seededRandom } from './random.ts';
import { randomDice } from './thrown.ts';

export interface Chance<Outcome> {
  outcome: Outcome;
  chance: number;
}

export interface Odds<Outcome> {
  chances: Chance<Outcome>[];
  /** Set when the rule was too big to enumerate: the number of trials, and the 95% margin of any one chance. */
  simulated?: { trials: number; margin: number };
}

const MOST_LEAVES = 100_000;
const TRIALS = 10_000;
/** A few milliseconds' work, and enough for all but the largest volleys. */
const BRIEF_LEAVES = 5_000;

export class TooManyLeaves extends Error {}

class Tally<Outcome> {
  readonly #byJson = new Map<string | undefined, Chance<Outcome>>();

  add(outcome: Outcome, chance: number): void {
    const json = JSON.stringify(outcome);
    const known = this.#byJson.get(json);
    if (known) known.chance += chance;
    else this.#byJson.set(json, { outcome, chance });
  }

  get chances(): Chance<Outcome>[] {
    return [...this.#byJson.values()];
  }
}

/** One run through a rule: the branch taken at each throw, and how many there were. */
interface Walk {
  taken: number[];
  widths: number[];
  depth: number;
  chance: number;
}

/** Every way that dice can fall, found by running the rule again for each path of branches. */
class EveryWay implements Dice {
  readonly #known = new Map<string, Chance<unknown>[]>();
  #walk: Walk = { taken: [], widths: [], depth: 0, chance: 1 };
  #leavesLeft: number;

  constructor(mostLeaves: number) {
    this.#leavesLeft = mostLeaves;
  }

  enumerate<Outcome>(rule: () => Outcome): Chance<Outcome>[] {
    const outer = this.#walk;
    const tally = new Tally<Outcome>();
    const walk: Walk = { taken: [], widths: [], depth: 0, chance: 1 };
    this.#walk = walk;
    do {
      if (--this.#leavesLeft < 0) throw new TooManyLeaves();
      walk.depth = 0;
      walk.chance = 1;
      tally.add(rule(), walk.chance);
    } while (nextPath(walk));
    this.#walk = outer;
    return tally.chances;
  }

  #branch<Outcome>(key: string, list: () => Chance<Outcome>[]): Outcome {
    let branches = this.#known.get(key) as Chance<Outcome>[] | undefined;
    if (!branches) {
      branches = list();
      this.#known.set(key, branches);
    }
    const walk = this.#walk;
    const depth = walk.depth++;
    walk.widths[depth] = branches.length;
    walk.taken[depth] ??= 0;
    const branch = branches[walk.taken[depth]];
    if (!branch) throw new Error(`A rule took different paths on the same dice, at ${key}`);
    walk.chance *= branch.chance;
    return branch.outcome;
  }

  #either(chance: number): boolean {
    const branches = [
      { outcome: true, chance },
      { outcome: false, chance: 1 - chance },
    ];
    return this.#branch(`\0either ${chance}`, () => branches.filter((branch) => branch.chance > 0));
  }

  roll(sides: number): number {
    return this.#branch(`\0d${sides}`, () =>
      Array.from({ length: sides }, (_, index) => ({ outcome: index + 1, chance: 1 / sides })),
    );
  }

  pool(count: number, sides: number): number[] {
    if (count <= 0) return [];
    const hand = (): number[] => [...this.pool(count - 1, sides), this.roll(sides)].sort((a, b) => a - b);
    return [...this.step(`\0pool ${count}d${sides}`, hand)];
  }

  total(count: number, sides: number): number {
    return count <= 0
      ? 0
      : this.step(`\0total ${count}d${sides}`, () => this.total(count - 1, sides) + this.roll(sides));
  }

  successes(count: number, sides: number, passes: (face: number) => boolean): number {
    let passing = 0;
    for (let face = 1; face <= sides; face++) if (passes(face)) passing++;
    return this.#binomial(count, passing / sides);
  }

  #binomial(count: number, chance: number): number {
    if (count <= 0) return 0;
    return this.step(`\0${count} at ${chance}`, () => this.#binomial(count - 1, chance) + Number(this.#either(chance)));
  }

  scatter(): ScatterFace {
    return { hit: this.#either(SCATTER_HIT_FACES / 6), bearing: () => 0 };
  }

  artillery(): ArtilleryFace {
    return ARTILLERY_FACES[this.roll(6) - 1] ?? 'misfire';
  }

  means(): void {}

  step<Result>(key: string, part: () => Result): Result {
    return this.#branch(key, () => this.enumerate(part));
  }
}

/** Advances the walk like an odometer. False once every path has been run. */
function nextPath({ taken, widths, depth }: Walk): boolean {
  for (let at = depth - 1; at >= 0; at--) {
    const next = (taken[at] ?? 0) + 1;
    if (next < (widths[at] ?? 0)) {
      taken.length = at;
      taken.push(next);
      return true;
    }
  }
  return false;
}

function exactOdds<Outcome>(rule: (dice: Dice) => Outcome, mostLeaves: number): Odds<Outcome> {
  const everyWay = new EveryWay(mostLeaves);
  return { chances: everyWay.enumerate(() => rule(everyWay)) };
}

/** The same as `oddsOf` if that is quick. Otherwise it throws `TooManyLeaves`. */
export const briefOddsOf: typeof oddsOf = (rule) => exactOdds(rule, BRIEF_LEAVES);

/** The chance of each outcome of a rule: exact up to `MOST_LEAVES` runs of it, simulated beyond. */
export function oddsOf<Outcome>(rule: (dice: Dice) => Outcome): Odds<Outcome> {
  try {
    return exactOdds(rule, MOST_LEAVES);
  } catch (error) {
    if (!(error instanceof TooManyLeaves)) throw error;
  }
  const random = seededRandom(1);
  const tally = new Tally<Outcome>();
  for (let trial = 0; trial < TRIALS; trial++) tally.add(rule(randomDice(random)), 1 / TRIALS);
  return { chances: tally.chances, simulated: { trials: TRIALS, margin: 0.98 / Math.sqrt(TRIALS) } };
}

/** The exact chance that a rule's outcome passes a test. */
export function chanceThat(happens: (dice: Dice) => boolean): number {
  return oddsOf(happens).chances.find(({ outcome }) => outcome)?.chance ?? 0;
}
