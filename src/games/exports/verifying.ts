import { keyedFace, shortHash } from '../../dice/random.ts';
import type { Entry } from '../../formats/exports/game-file.ts';
import type { Export } from '../../formats/exports/reading.ts';
import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import { sealWith } from './audit.ts';

type Kind = 'open' | 'secret';

/** Every roll has to be there, in order, and be the face that its key gives. */
class Rolls {
  readonly #kind: Kind;
  readonly #eras: Export['keys'][number][Kind][];
  #number = 0;
  #checked = 0;

  constructor({ keys }: Export, kind: Kind) {
    this.#kind = kind;
    this.#eras = keys.map((pair) => pair[kind]);
    for (const { key, hash } of this.#eras)
      if (key !== undefined && shortHash(key) !== hash) refuse(`The ${kind} key does not match its hash.`);
  }

  check({ rolls }: Entry): void {
    const kind = this.#kind;
    const drawn = rolls?.[kind];
    if (!rolls || !drawn) return;
    const next = this.#number + 1;
    if (drawn.first !== next)
      refuse(`Rolls have been dropped or reordered: ${kind} roll ${drawn.first} stands where ${next} should.`);
    for (const [sides, face] of drawn.dice) {
      const number = ++this.#number;
      const key = this.#eras.find(({ rolled = 0 }) => number <= rolled)?.key;
      if (key === undefined) continue;
      const due = keyedFace(key, number, rolls.nonce, sides);
      if (face !== due)
        refuse(
          `A roll has been altered: ${kind} roll ${number} shows ${face} on a d${sides}, but the key gives ${due}.`,
        );
      this.#checked++;
    }
  }

  /** Returns how many had a key to check by. */
  finish(): number {
    const rolled = this.#eras.at(-1)?.rolled ?? 0;
    if (this.#number !== rolled)
      refuse(
        `Rolls have been dropped or added: the game made ${plural(rolled, `${this.#kind} roll`)}, and the file has ${this.#number}.`,
      );
    return this.#checked;
  }
}

/** Audits an export against any hashes that were posted in the channel. Returns what it found, or refuses. */
export async function verify(file: Export, posted: readonly string[]): Promise<string[]> {
  const { keys, seal } = file;
  const openRolls = new Rolls(file, 'open');
  const secretRolls = keys.some((pair) => pair.secret.key) ? new Rolls(file, 'secret') : undefined;
  let sealed = '';
  for await (const piece of file.pieces) {
    if (!('entry' in piece)) continue;
    openRolls.check(piece.entry);
    secretRolls?.check(piece.entry);
    sealed = sealWith(sealed, piece.entry);
  }
  const [open, secret] = [openRolls.finish(), secretRolls?.finish()];
  if (sealed !== seal)
    refuse('The record has been altered: its rolls and what was said of them do not match the seal.');
  const hashes = keys.flatMap((pair) => [pair.open.hash, pair.secret.hash]);
  for (const hash of posted)
    if (![...hashes, seal].includes(hash.toLowerCase()))
      refuse(`${hash} is neither a key’s hash nor the seal of this export.`);
  if (keys.some((pair) => pair.open.key === undefined))
    refuse('The game had not ended, so this export lacks the key that its rolls are checked by.');
  return [
    `${file.title}: ${plural(open, 'open roll')} verified.`,
    secret === undefined
      ? 'Its secret draws cannot be checked until its secrets are opened.'
      : `${plural(secret, 'secret draw')} verified.`,
    ...keys.map((pair) => `Hash of the open key: ${pair.open.hash}`),
    ...(seal ? [`Seal: ${seal}`] : []),
    posted.length > 0
      ? `${plural(posted.length, 'hash', 'hashes')} from the channel matched.`
      : 'Now compare those with the ones posted in the channel.',
  ];
}
