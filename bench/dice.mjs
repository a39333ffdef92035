// Dice notation, parsed each time, on cryptographic dice, as far as the text that a user reads.
import { DiceRoll, NumberGenerator } from '@dice-roller/rpg-dice-roller';
import { rollNotation } from '../dist/src/dice/notation/roll.js';
import { cryptoRandom } from '../dist/src/dice/random.js';
import { contest, perSecond, row } from './measure.mjs';

function rate(roll) {
  const start = performance.now();
  let rolls = 0;
  for (; performance.now() - start < 200; rolls += 50) for (let batch = 0; batch < 50; batch++) roll();
  return { rate: (rolls * 1000) / (performance.now() - start) };
}

export async function run() {
  for (const notation of ['1d20+5', '4d6kh3', '10d6>=4', '100d6']) {
    // The peer is timed at its best: on its default generator, which is not cryptographic, and for the total alone.
    NumberGenerator.generator.engine = NumberGenerator.engines.nativeMath;
    const { ours, theirs } = await contest(5, {
      ours: () => rate(() => rollNotation(notation, cryptoRandom)),
      theirs: () => rate(() => new DiceRoll(notation).total),
    });
    const ratio = ours.rate / theirs.rate;
    row(`\`${notation}\``, perSecond(ours.rate), `rpg-dice-roller: ${perSecond(theirs.rate)}`, ratio, '5×', ratio >= 5);
  }
}
