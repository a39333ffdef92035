import type { LogEntry, OpenGame } from '../storage/records.ts';

/** Beside the maps, and in base 64, these still fit in a file that Discord takes. */
const MOST_BYTES = 3_000_000;

interface ReportPictures {
  /** In base 64, by their keys, oldest first. */
  included: Map<string, string>;
  leftOut: number;
}

/** The newest that fit, of the pictures in this log, or for a complete export in the drafts too. */
export async function reportPictures(
  { game, picture }: OpenGame,
  log: readonly LogEntry[],
  complete: boolean,
): Promise<ReportPictures> {
  const shown = new Set(log.flatMap(({ facts }) => facts.flatMap(({ report }) => report.pictures ?? [])));
  const wanted = game.desk?.pictures.filter(({ key }) => complete || shown.has(key)) ?? [];
  const included: [string, string][] = [];
  let room = MOST_BYTES;
  for (const { key, size } of wanted.toReversed()) {
    const bytes = size <= room ? await picture(key) : undefined;
    if (!bytes) continue;
    included.unshift([key, Buffer.from(bytes).toString('base64')]);
    room -= size;
  }
  return { included: new Map(included), leftOut: wanted.length - included.length };
}
