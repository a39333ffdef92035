import { setImmediate as nextTurn } from 'node:timers/promises';
import { findNamed } from '../../engine/names.ts';
import { gameTitle } from '../../engine/views/status.ts';
import type { Entry } from '../../store/store.ts';
import type { Caller, Reply, Work } from '../calls.ts';
import type { Games } from '../games.ts';
import { appendToLog } from '../storage/log.ts';
import { keepMapPicture, keepReportPicture } from '../storage/pictures.ts';
import type { LogEntry } from '../storage/records.ts';
import { bytesBesidesPictures } from '../storage/sizes.ts';
import { readHead } from '../storage/stored-games.ts';
import type { Imported } from './import-reading.ts';
import { gameFrom } from './portable.ts';

/** A bigger write would hold up every other game. */
const MOST_BYTES_IN_A_WRITE = 500_000;

/** Makes a new game from a complete export that has been read and checked. */
export async function importGame(games: Games, caller: Caller, imported: Imported, umpire: boolean): Promise<Reply> {
  const { gameStore } = games;
  const { guild, id, user } = caller;
  const { store, ruleSets, entropy } = games.ports;
  const rules = findNamed(ruleSets, imported.rules, 'rule set');
  const game = gameFrom(imported.game, { rules, host: user, umpire, newKey: () => entropy(16) });
  let wroteAhead = false;

  const fill: Work = async (session, context) => {
    const commit = { ...context, named: [] as Entry[] };
    let unwritten = 0;
    // A big game's records go ahead of its head. They are counted as they go, so any that a crash leaves can be deleted.
    async function added({ length }: Uint8Array): Promise<void> {
      unwritten += length;
      if (unwritten <= MOST_BYTES_IN_A_WRITE) return;
      [unwritten, wroteAhead] = [0, true];
      await nextTurn();
      const entries = commit.named.splice(0);
      const bytes = (old: number): number => old + bytesBesidesPictures(entries);
      await gameStore.holdings.commit({ guild, id, kind: 'game', owner: user, isNew: true, bytes }, entries);
    }
    for (const { of, bytes } of imported.pictures) {
      if (of === 'map') keepMapPicture(commit, bytes);
      else keepReportPicture(commit, session.game, bytes);
      await added(bytes);
    }
    for (const batch of imported.log) {
      const entries: LogEntry[] = JSON.parse(Buffer.from(batch).toString());
      const { log, sealed } = appendToLog({ ...context.open.head, ...context.head }, entries);
      context.head.log = log;
      commit.named.push(...sealed);
      await added(batch);
    }
    context.named.push(...commit.named);
    session.tell('everyone', {
      headline: gameTitle(session),
      reasons: [
        'Whoever imported it gives out its seats. Its dice have fresh keys, and it counts in no campaign. Whoever had the file could read its secrets.',
      ],
    });
  };

  try {
    return await games.create(caller, game, imported.game.scenario ?? undefined, fill);
  } catch (error) {
    if (wroteAhead && !(await readHead(store, id))) await gameStore.delete(guild, id);
    throw error;
  }
}
