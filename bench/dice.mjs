// Dice notation, new and repeated, on cryptographic dice, as far as the text that a user reads.
import { DiceRoll, NumberGenerator } from '@dice-roller/rpg-dice-roller';
import { recent } from '../dist/src/dice/notation/recent.js';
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
  // Forgetting the only recent roll would rebuild the whole cache, which a bot never does.
  rollNotation('d6', cryptoRandom);
  for (const notation of ['1d20+5', '4d6kh3', '10d6>=4', '100d6']) {
    // The peer is timed at its best: on its default generator, which is not cryptographic, and for the total alone.
    NumberGenerator.generator.engine = NumberGenerator.engines.nativeMath;
    const { again, first, theirs } = await contest(5, {
      again: () => rate(() => rollNotation(notation, cryptoRandom)),
      first: () =>
        rate(() => {
          rollNotation(notation, cryptoRandom);
          recent.delete(notation);
        }),
      theirs: () => rate(() => new DiceRoll(notation).total),
    });
    const beside = `rpg-dice-roller: ${perSecond(theirs.rate)}`;
    for (const [when, ours] of Object.entries({ 'rolled again': again, 'first time': first })) {
      const ratio = ours.rate / theirs.rate;
      row(`\`${notation}\`, ${when}`, perSecond(ours.rate), beside, ratio, '5×', ratio >= 5);
    }
  }
}
