import { keyedFace, shortHash } from '../../dice/random.ts';
import type { GameFile } from '../../formats/exports/game-file.ts';
import { refuse } from '../../report/refusal.ts';
import { plural } from '../../report/text.ts';
import { sealWith } from './audit.ts';

type Kind = 'open' | 'secret';

/** Every roll has to be there, in order, and be the face that its key gives. Returns how many had a key to check by. */
function checkRolls({ keys, log }: GameFile, kind: Kind): number {
  const eras = keys.map((pair) => pair[kind]);
  for (const { key, hash } of eras)
    if (key !== undefined && shortHash(key) !== hash) refuse(`The ${kind} key does not match its hash.`);
  let number = 0;
  let checked = 0;
  for (const { rolls } of log) {
    const drawn = rolls?.[kind];
    if (!rolls || !drawn) continue;
    if (drawn.first !== number + 1)
      refuse(`Rolls have been dropped or reordered: ${kind} roll ${drawn.first} stands where ${number + 1} should.`);
    for (const [sides, face] of drawn.dice) {
      number++;
      const key = eras.find(({ rolled = 0 }) => number <= rolled)?.key;
      if (key === undefined) continue;
      const due = keyedFace(key, number, rolls.nonce, sides);
      if (face !== due)
        refuse(
          `A roll has been altered: ${kind} roll ${number} shows ${face} on a d${sides}, but the key gives ${due}.`,
        );
      checked++;
    }
  }
  const rolled = eras.at(-1)?.rolled ?? 0;
  if (number !== rolled)
    refuse(
      `Rolls have been dropped or added: the game made ${plural(rolled, `${kind} roll`)}, and the file has ${number}.`,
    );
  return checked;
}

/** Audits an export against any hashes that were posted in the channel. Returns what it found, or refuses. */
export function verify(file: GameFile, posted: readonly string[]): string[] {
  const { keys, log, seal } = file;
  const open = checkRolls(file, 'open');
  const secret = keys.some((pair) => pair.secret.key) ? checkRolls(file, 'secret') : undefined;
  if (log.reduce(sealWith, '') !== seal)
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
