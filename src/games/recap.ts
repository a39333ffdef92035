import { hears, UMPIRE, type Viewer } from '../engine/facts.ts';
import { mapOf, turnReport } from '../engine/views/status.ts';
import type { Report } from '../report/report.ts';
import { slash } from '../report/text.ts';
import type { Store } from '../store/store.ts';
import { type LoggedFact, logBackwards, loggedLines } from './storage/log.ts';
import type { OpenGame } from './storage/records.ts';

const MOST_FACTS = 25;

/** What has happened since the viewer last acted, without the routine; then the map and their move. */
export async function recapReports(store: Store, open: OpenGame, viewer: Viewer): Promise<Report[]> {
  const news: LoggedFact[] = [];
  for await (const entry of logBackwards(store, open.head)) {
    const { by, automatic, facts } = entry;
    if (!automatic && by !== null && (by === UMPIRE ? viewer.umpire : viewer.seats.includes(by))) break;
    for (const fact of facts.toReversed())
      if (!fact.routine && hears(viewer, fact.audience)) news.push({ fact, entry });
    if (news.length > MOST_FACTS) break;
  }
  const lines = loggedLines(news.slice(0, MOST_FACTS).reverse(), open.rules.turnName);
  const recap = {
    headline: news.length > 0 ? 'Since you last acted' : 'Nothing of note has happened since you last acted',
    reasons: news.length > MOST_FACTS ? [`There is more before this in ${slash('/game log')}.`, ...lines] : lines,
  };
  const turn = turnReport(open, viewer);
  return [recap, { ...turn, scene: turn.scene ?? mapOf(open, viewer) }];
}
