// All the work of an import that needs no database. It is for a worker thread.
import type { RuleSet } from '../../engine/contract/rule-set.ts';
import type { Game } from '../../engine/game.ts';
import { findNamed } from '../../engine/names.ts';
import { checked } from '../../formats/exports/checking.ts';
import type { Entry, Picture } from '../../formats/exports/game-file.ts';
import { MOST_IMPORTED, megabytes } from '../../formats/exports/limits.ts';
import { type Source, unpacked } from '../../formats/exports/parts.ts';
import { type Export, readExport } from '../../formats/exports/reading.ts';
import { checkKeptImage } from '../../formats/scenarios/map-image.ts';
import { at, attempt, type NamedFile } from '../../formats/upload.ts';
import { refuse } from '../../report/refusal.ts';
import { slash } from '../../report/text.ts';
import { shared } from '../../threads/shared.ts';
import { boardFromFormat1, gameFromFormat1 } from '../format-1/index.ts';
import { entriesFromFormat1 } from '../format-1/log.ts';
import { checkLimits, checkPlaces } from './play-limits.ts';
import { gameFrom, type PortableGame, portableShape } from './portable.ts';
import { tryOut } from './trial.ts';

export interface Imported {
  rules: string;
  game: PortableGame;
  pictures: { of: Picture['of']; bytes: Uint8Array }[];
  /** Lists of entries as JSON, each short enough to read and store without holding anybody up. */
  log: Uint8Array[];
}

const BATCH_BYTES = 200_000;
/** Without its dice. Dealing every card of the largest deck logs less. */
const MOST_ENTRY_BYTES = 4_000_000;

const refuseOver = (limit: string): never => refuse(`That export is too big to import: the limit is ${limit}.`);

/** Unpacking is quick and keeps nothing, so this comes before all else. */
async function checkUnpackedSize(sources: readonly Source[]): Promise<void> {
  let size = 0;
  for (const source of sources) {
    for await (const { length } of unpacked(source)) {
      size += length;
      if (size > MOST_IMPORTED.unpackedBytes) refuseOver(`${megabytes(MOST_IMPORTED.unpackedBytes)} unpacked`);
    }
  }
}

class Batches {
  readonly #done: Uint8Array[] = [];
  #held: string[] = [];
  #heldBytes = 0;
  #bytes = 0;
  #entries = 0;

  /** The old rolls were made with other keys, so their record stays with the old export. */
  add({ rolls: _rolls, ...entry }: Entry): void {
    const json = JSON.stringify(entry);
    const size = Buffer.byteLength(json);
    this.#bytes += size;
    if (size > MOST_ENTRY_BYTES) refuseOver(`${megabytes(MOST_ENTRY_BYTES)} for one step of its log`);
    if (this.#bytes > MOST_IMPORTED.logBytes)
      refuseOver(`${megabytes(MOST_IMPORTED.logBytes)} of log, besides its dice`);
    if (++this.#entries > MOST_IMPORTED.entries) refuseOver(`${MOST_IMPORTED.entries} steps in its log`);
    this.#held.push(json);
    this.#heldBytes += size;
    if (this.#heldBytes > BATCH_BYTES) this.close();
  }

  close(): Uint8Array[] {
    this.#done.push(shared(Buffer.from(`[${this.#held.splice(0)}]`)));
    this.#heldBytes = 0;
    return this.#done;
  }
}

async function contentsOf(file: Export): Promise<Pick<Imported, 'pictures' | 'log'>> {
  const pictures: Imported['pictures'] = [];
  const log = new Batches();
  for await (const piece of file.pieces) {
    if ('entry' in piece) {
      for (const entry of file.tallyho === 1 ? entriesFromFormat1([piece.entry]) : [piece.entry]) log.add(entry);
    } else if ('picture' in piece) {
      if (pictures.length === MOST_IMPORTED.pictures) refuseOver(`${MOST_IMPORTED.pictures} pictures`);
      pictures.push({ of: piece.picture.of, bytes: shared(Buffer.from(piece.picture.base64, 'base64')) });
    } else if (!piece.intact)
      refuse('That export has been changed or damaged since it was made. Export the game again.');
  }
  return { pictures, log: log.close() };
}

const trialGame = (portable: PortableGame, rules: RuleSet): Game =>
  gameFrom(portable, { rules, host: 'host', umpire: true, newKey: () => 'trial' });

/** It has yet to be checked, so whatever goes wrong is the file's fault. */
function fromFormat1(old: PortableGame, rules: RuleSet): unknown {
  const upgraded = attempt(() => {
    const game = trialGame(old, rules);
    const { standing, serial, rewound } = gameFromFormat1(game);
    return { ...old, standing, serial, rewound, board: boardFromFormat1(game, game.board) };
  }, TypeError);
  return upgraded instanceof TypeError ? refuse('The export is damaged: part of its game is missing.') : upgraded;
}

/** Refuses anything that is not a whole game, within the limits of play. */
export async function readImport(files: readonly NamedFile[], ruleSets: readonly RuleSet[]): Promise<Imported> {
  const [first, ...rest] = files.map(({ name, bytes }) => ({ name, read: () => bytes }));
  if (!first) refuse(`Attach the .json file from ${slash('/game export')}.`);
  await checkUnpackedSize([first, ...rest]);
  const file = await readExport([first, ...rest]);
  if (file.game === undefined)
    refuse(
      `That export holds only one player’s view. Ask for a complete one with ${slash('/game export complete:true')}.`,
    );
  // Every move copies the position and the umpire's desk.
  if (JSON.stringify({ ...file.game, scenario: null }).length > MOST_IMPORTED.gameBytes)
    refuseOver(`${megabytes(MOST_IMPORTED.gameBytes)} of units, decks, charts and dispatches`);
  const contents = await contentsOf(file);
  const rules = findNamed(ruleSets, file.rules, 'rule set');
  const current = file.tallyho === 1 ? fromFormat1(file.game as PortableGame, rules) : file.game;
  const game = checked(portableShape(rules), current, 'game');
  const loaded = { game: trialGame(game, rules), rules, scenario: game.scenario?.scenario };
  at('The export is damaged', () => checkLimits(loaded));
  tryOut(loaded);
  at('The export is damaged', () => checkPlaces(loaded));
  for (const { base64 } of game.scenario?.images ?? []) await checkKeptImage(Buffer.from(base64, 'base64'));
  for (const { bytes } of contents.pictures) await checkKeptImage(bytes);
  return { rules: rules.name, game, ...contents };
}
