import type { Head } from './records.ts';

const MOST_REMEMBERED = 64;
const MOST_PRESSES = 24;

/** Ids are decimal numbers that rise with time. */
const isLater = (id: string, than: string): boolean =>
  id.length === than.length ? id > than : id.length > than.length;

/** A replayed interaction. Anything older than all that are remembered was handled long ago. */
export const hasSeen = ({ ids, floor }: Head['seen'], id: string): boolean => ids.includes(id) || !isLater(id, floor);

export function withSeen({ ids, floor, presses }: Head['seen'], id: string, press: string | undefined): Head['seen'] {
  const forgotten = ids.length < MOST_REMEMBERED ? undefined : ids[0];
  return {
    ids: [...ids.slice(forgotten ? 1 : 0), id],
    floor: forgotten && isLater(forgotten, floor) ? forgotten : floor,
    presses: press ? [...presses.slice(1 - MOST_PRESSES), press] : presses,
  };
}
