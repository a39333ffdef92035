import type { Random } from '../dice/dice.ts';
import { keyedFace } from '../dice/random.ts';
import type { DiceKey } from './game.ts';

/** The dice that one command drew from one key: numbers `first` onwards, as sides and face. */
export interface Rolls {
  first: number;
  dice: [sides: number, face: number][];
}

/** Far beyond any one command, so that a damaged game cannot hold up the bot for ever. */
const MOST_DICE = 250_000;

export class NumberedDice {
  readonly rolls: Rolls;
  readonly random: Random;

  constructor(key: DiceKey, nonce: string) {
    this.rolls = { first: key.rolled + 1, dice: [] };
    this.random = (sides) => {
      if (this.rolls.dice.length >= MOST_DICE) throw new RangeError('A rule does not stop rolling');
      const face = keyedFace(key.key, ++key.rolled, nonce, sides);
      this.rolls.dice.push([sides, face]);
      return face;
    };
  }

  get used(): boolean {
    return this.rolls.dice.length > 0;
  }
}
