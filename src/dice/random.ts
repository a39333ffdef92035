import { hash, randomFillSync } from 'node:crypto';
import type { Random } from './dice.ts';

const entropy = new Uint32Array(2048);
let unused = 0;

/** Draws on a buffer, as `randomInt` checks its arguments for longer than it takes to make a face. */
export const cryptoRandom: Random = (sides) => {
  if (!Number.isInteger(sides) || sides < 1 || sides > 2 ** 32)
    throw new RangeError(`A die cannot have ${sides} sides`);
  // Words past the last whole run of faces are thrown away, since they would favour the low faces.
  const run = Math.floor(2 ** 32 / sides);
  for (;;) {
    if (unused === 0) unused = randomFillSync(entropy).length;
    const face = Math.floor((entropy[--unused] ?? 0) / run) + 1;
    if (face <= sides) return face;
  }
};

/** Repeatable and not secret: for simulations, bots' planning and tests. */
export function seededRandom(seed: number): Random {
  let state = seed | 0;
  return (sides) => {
    // A Weyl sequence through an integer mixer.
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return Math.floor((((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * sides) + 1;
  };
}

/** A game's numbered roll. Forty-eight bits leave a bias far below one in a billion for any die in use. */
export function keyedFace(key: string, number: number, nonce: string, sides: number): number {
  return (Number.parseInt(hash('sha512-256', `${key}:${number}:${nonce}`).slice(0, 12), 16) % sides) + 1;
}

/** The first 128 bits of a SHA-256: past forging, and short enough to post where it is read on a phone. */
export const shortHash = (text: string): string => hash('sha256', text).slice(0, 32);

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[random(items.length) - 1];
  if (item === undefined) throw new RangeError('There is nothing to pick from');
  return item;
}
