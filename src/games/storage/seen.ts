// An interaction that Discord sends twice is played once. The router remembers those of this run of the bot. Ids rise
// with time, so for earlier runs a game need only keep its newest.
import type { Head } from './records.ts';

const MOST_PRESSES = 24;

const isLater = (id: string, than: string): boolean =>
  id.length === than.length ? id > than : id.length > than.length;

export const newestOf = (ids: readonly string[]): string =>
  ids.reduce((newest, id) => (isLater(id, newest) ? id : newest), '');

const floorOf = (seen: Head['seen'], run: string): string => (seen.run === run ? seen.floor : seen.newest);

/** Whether it is older than this run's first. Within a run, a slow command can be overtaken by any number of others. */
export const hasSeen = (seen: Head['seen'], run: string, id: string): boolean => !isLater(id, floorOf(seen, run));

export function withSeen(seen: Head['seen'], run: string, id: string, press: string | undefined): Head['seen'] {
  const { newest, presses } = seen;
  return {
    run,
    floor: floorOf(seen, run),
    newest: newestOf([newest, id]),
    presses: press ? [...presses.slice(1 - MOST_PRESSES), press] : presses,
  };
}
