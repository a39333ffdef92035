import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Fact, hears, type Viewer } from '../engine/facts.ts';
import type { Report } from '../report/report.ts';
import { moment, strong } from '../report/text.ts';
import type { Entry, Store } from '../store/store.ts';
import { type Head, type LogEntry, logPages } from './records.ts';

const ENTRIES_A_PAGE = 8;
const PAGES_AT_A_STRETCH = 100;
const FACTS_SHOWN = 15;

/** A full tail is sealed into a page, so that the head stays small however long the game runs. */
export function appendToLog(
  { id, log }: Pick<Head, 'id' | 'log'>,
  entries: readonly LogEntry[],
): { log: Head['log']; sealed: Entry[] } {
  const all = [...log.tail, ...entries];
  const sealed = Array.from({ length: Math.floor(all.length / ENTRIES_A_PAGE) }, (_, page) =>
    logPages.entry(`${id}:${log.pages + page}`, all.slice(page * ENTRIES_A_PAGE, (page + 1) * ENTRIES_A_PAGE)),
  );
  return { log: { pages: log.pages + sealed.length, tail: all.slice(sealed.length * ENTRIES_A_PAGE) }, sealed };
}

/** Newest first, reading pages only as they are reached. */
export async function* logBackwards(store: Store, { id, log }: Head): AsyncGenerator<LogEntry> {
  yield* log.tail.toReversed();
  for (let page = log.pages - 1; page >= 0; page--) {
    // SQLite answers without waiting, so a long log would otherwise hold up every other game.
    if ((log.pages - page) % PAGES_AT_A_STRETCH === 0) await nextTurn();
    const entries = await store.read(logPages, `${id}:${page}`);
    if (!entries) throw new Error(`Log page ${page} of game ${id} is missing`);
    yield* entries.toReversed();
  }
}

export function factDetails({ dice, reasons = [], sections = [], footnote = '' }: Report): string[] {
  return [dice ? `🎲 ${dice}` : '', ...reasons, ...sections.flatMap(({ lines }) => lines), footnote].filter(Boolean);
}

/** A fact as a few lines among others. */
export function factLines(report: Report): string[] {
  const details = factDetails(report);
  return [strong(report.headline), ...(details.length > 0 ? [details.join(' · ')] : [])];
}

/** Page 1 is the latest. Pages count only what the viewer may see. */
export async function logReport(store: Store, head: Head, viewer: Viewer, page: number): Promise<Report> {
  const seen: { fact: Fact; entry: LogEntry }[] = [];
  for await (const entry of logBackwards(store, head)) {
    for (const fact of entry.facts.toReversed()) if (hears(viewer, fact.audience)) seen.push({ fact, entry });
    if (seen.length > page * FACTS_SHOWN) break;
  }
  const shown = seen.slice((page - 1) * FACTS_SHOWN, page * FACTS_SHOWN).reverse();
  const lines = shown.flatMap(({ fact, entry }, index) => {
    const [headline, ...details] = factLines(fact.report);
    const when = entry === shown[index - 1]?.entry ? '' : ` · turn ${entry.turn}, ${moment(entry.at)}`;
    return [`${fact.audience === 'everyone' ? '' : '🔒 '}${headline}${when}`, ...details];
  });
  const turnTo = (label: string, to: number): Report['choices'] => [
    { label, command: 'game log', input: { page: to } },
  ];
  return {
    headline: page === 1 ? 'The log, latest last' : `The log, page ${page}`,
    reasons: lines.length > 0 ? lines : ['The log does not go back that far.'],
    choices: [
      ...((seen.length > page * FACTS_SHOWN && turnTo('Earlier', page + 1)) || []),
      ...((page > 1 && turnTo('Later', page - 1)) || []),
    ],
  };
}
