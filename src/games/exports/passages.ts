import { statusReport } from '../../engine/views/status.ts';
import type { Passage } from '../../formats/exports/battle-report.ts';
import { capitalised } from '../../report/text.ts';
import type { LogEntry } from '../storage/records.ts';
import { type Exporting, knownLog } from './known-log.ts';
import { ReportMaps } from './report-maps.ts';

/** A battle report: the position, each turn, and then the set-up. Each picture follows the first report that names it. */
export async function* passagesOf(exporting: Exporting): AsyncGenerator<Passage> {
  const { store, open, viewer } = exporting;
  const { game, rules } = open;
  const maps = new ReportMaps(store, open, viewer);
  const unshown = new Set(game.desk?.pictures.map(({ key }) => key));
  async function* told({ facts }: LogEntry): AsyncGenerator<Passage> {
    for (const { audience, report, routine } of facts) {
      yield { report: { ...report, routine, secret: audience !== 'everyone' } };
      for (const key of report.pictures ?? []) {
        const picture = unshown.delete(key) && (await open.picture(key));
        if (picture) yield { picture };
      }
    }
  }

  const { sections = [], reasons = [] } = statusReport(open);
  yield {
    chapter: { title: game.ending ? 'The final position' : 'The position now', maps: await maps.of(game.board) },
  };
  yield { report: { headline: reasons.join('. '), sections: sections.filter(({ title }) => title !== 'Seats') } };

  let setUp = 0;
  let turn: number | undefined;
  for await (const entry of knownLog(exporting)) {
    // The first entry, with the keys' hashes, made the game, even in a log that does not mark its set-up.
    if (turn === undefined && (entry.setUp || setUp === 0)) {
      setUp++;
      continue;
    }
    if (entry.turn !== turn)
      yield { chapter: { title: `${capitalised(rules.turnName)} ${entry.turn}`, maps: await maps.ofTurn(entry.turn) } };
    turn = entry.turn;
    yield* told(entry);
  }

  yield { chapter: { title: 'How the game was set up', maps: [] } };
  for await (const entry of knownLog(exporting)) {
    if (setUp-- === 0) return;
    yield* told(entry);
  }
}
