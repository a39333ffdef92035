import { hears, ONLOOKER, type Viewer } from '../../engine/facts.ts';
import type { Store } from '../../store/store.ts';
import { logBackwards, logForwards, logLength } from '../storage/log.ts';
import type { LogEntry, OpenGame } from '../storage/records.ts';

/** A game, and whom it is exported for. */
export interface Exporting {
  store: Store;
  open: OpenGame;
  viewer: Viewer;
  /** The secrets after this many entries of the log are left out. */
  logged?: number;
}

function known({ viewer: reader, logged = Infinity }: Exporting, entry: LogEntry, place: number): LogEntry | undefined {
  const viewer = place > logged ? ONLOOKER : reader;
  if (viewer.umpire) return entry;
  const { at, turn, by, automatic, setUp, rolls } = entry;
  const facts = entry.facts.filter(({ audience }) => hears(viewer, audience));
  if (facts.length === 0) return undefined;
  return { at, turn, by, automatic, setUp, facts, rolls: rolls?.open && { nonce: rolls.nonce, open: rolls.open } };
}

/** As much of the log as the viewer may know, oldest first. */
export async function* knownLog(exporting: Exporting): AsyncGenerator<LogEntry, void> {
  let place = 0;
  for await (const entry of logForwards(exporting.store, exporting.open.head)) {
    const shown = known(exporting, entry, ++place);
    if (shown) yield shown;
  }
}

/** When the first of that was, and the last. */
export async function knownTimes(exporting: Exporting): Promise<number[]> {
  const { store, open } = exporting;
  const first = (await knownLog(exporting).next()).value;
  let place = logLength(open.head);
  for await (const entry of logBackwards(store, open.head))
    if (first && known(exporting, entry, place--)) return [first.at, entry.at];
  return [];
}
