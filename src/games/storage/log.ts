import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Fact, hears, roleName, type Viewer } from '../../engine/facts.ts';
import type { Choice, Report } from '../../report/report.ts';
import { moment, strong } from '../../report/text.ts';
import type { Entry, Store } from '../../store/store.ts';
import { type Head, type LogEntry, logPages, type OpenGame } from './records.ts';

const ENTRIES_A_PAGE = 8;
const MILLISECONDS_AT_A_STRETCH = 10;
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

export const logLength = ({ log }: Head): number => log.pages * ENTRIES_A_PAGE + log.tail.length;

/** Reads pages only as they are reached. The tail counts as the last. */
async function* entriesIn(store: Store, { id, log }: Head, backwards: boolean): AsyncGenerator<LogEntry> {
  let rested = performance.now();
  for (let read = 0; read <= log.pages; read++) {
    const page = backwards ? log.pages - read : read;
    const entries = page === log.pages ? log.tail : await store.read(logPages, `${id}:${page}`);
    if (!entries) throw new Error(`Log page ${page} of game ${id} is missing`);
    for (const entry of backwards ? entries.toReversed() : entries) {
      yield entry;
      // SQLite answers without waiting, so a long log would otherwise hold up every other game.
      if (performance.now() - rested > MILLISECONDS_AT_A_STRETCH)
        rested = await nextTurn().then(() => performance.now());
    }
  }
}

export const logForwards = (store: Store, head: Head): AsyncGenerator<LogEntry> => entriesIn(store, head, false);
export const logBackwards = (store: Store, head: Head): AsyncGenerator<LogEntry> => entriesIn(store, head, true);

export function factDetails({ dice, reasons = [], sections = [], pictures, footnote = '' }: Report): string[] {
  const titled = sections.map(({ title, lines }) => `${title}: ${lines.join(' · ')}`);
  return [dice ? `🎲 ${dice}` : '', ...reasons, ...titled, pictures ? 'With a picture' : '', footnote].filter(Boolean);
}

export interface LoggedFact {
  fact: Fact;
  entry: LogEntry;
}

/** Whose order it was. */
function author({ by, automatic }: LogEntry): string[] {
  return by === null ? [] : [`${automatic ? 'played for' : 'by'} ${roleName(by)}`];
}

/** Facts, oldest first, as a few lines each. The first of each order says whose it was, and when. */
export function loggedLines(shown: readonly LoggedFact[], turnName: string): string[] {
  return shown.flatMap(({ fact: { audience, report }, entry }, index) => {
    const stamp =
      entry === shown[index - 1]?.entry ? [] : [...author(entry), `${turnName} ${entry.turn}, ${moment(entry.at)}`];
    const headline = `${audience === 'everyone' ? '' : '🔒 '}${strong(report.headline)}`;
    return [[headline, ...stamp].join(' · '), factDetails(report).join(' · ')].filter(Boolean);
  });
}

interface Page {
  lines: string[];
  pictures: string[];
  choices: Choice[];
}

/** Page 1 is the latest. Pages count only the facts that are wanted, and `command` turns them. */
async function pageOf(
  store: Store,
  { head, rules }: OpenGame,
  wanted: (fact: Fact) => boolean,
  command: string,
  page: number,
): Promise<Page> {
  const shown: LoggedFact[] = [];
  let seen = 0;
  for await (const entry of logBackwards(store, head)) {
    for (const fact of entry.facts.toReversed())
      if (wanted(fact) && Math.ceil(++seen / FACTS_SHOWN) === page) shown.unshift({ fact, entry });
    if (seen > page * FACTS_SHOWN) break;
  }
  const turnTo = (label: string, to: number): Choice => ({ label, command, input: { page: to } });
  return {
    lines: loggedLines(shown, rules.turnName),
    pictures: shown.flatMap(({ fact }) => fact.report.pictures ?? []),
    choices: [
      ...(seen > page * FACTS_SHOWN ? [turnTo('Earlier', page + 1)] : []),
      ...(page > 1 ? [turnTo('Later', page - 1)] : []),
    ],
  };
}

export async function logReport(store: Store, open: OpenGame, viewer: Viewer, page: number): Promise<Report> {
  const { lines, choices } = await pageOf(store, open, ({ audience }) => hears(viewer, audience), 'game log', page);
  return {
    headline: page === 1 ? 'The log, latest last' : `The log, page ${page}`,
    reasons: lines.length > 0 ? lines : ['The log does not go back that far.'],
    choices,
  };
}

export const isStep = ({ facts }: LogEntry): boolean => facts.some(({ audience }) => audience === 'everyone');

/** For the Details button: those steps in full. */
export async function detailsReport(
  store: Store,
  { head, rules }: OpenGame,
  viewer: Viewer,
  { from, to }: { from: number; to: number },
): Promise<Report> {
  const shown: LoggedFact[] = [];
  let step = head.steps?.count ?? 0;
  for await (const entry of logBackwards(store, head)) {
    if (step < from) break;
    if (!isStep(entry) || step-- > to) continue;
    shown.unshift(...entry.facts.filter(({ audience }) => hears(viewer, audience)).map((fact) => ({ fact, entry })));
  }
  return { headline: 'Details', reasons: loggedLines(shown, rules.turnName) };
}

/** For `/hand`: the viewer's whispers, secret rolls and sealed orders, if there are any. */
export async function toldReports(store: Store, open: OpenGame, viewer: Viewer, page: number): Promise<Report[]> {
  const isTold = ({ kept, audience }: Fact): boolean => kept === true && hears(viewer, audience);
  const { lines, ...rest } = await pageOf(store, open, isTold, 'hand', page);
  return lines.length > 0 ? [{ headline: 'Told in secret, latest last', reasons: lines, ...rest, tone: 'secret' }] : [];
}
