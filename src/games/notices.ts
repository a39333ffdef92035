import type { Logger } from 'pino';
import { peopleIn } from '../engine/consent.ts';
import type { SeatId } from '../engine/facts.ts';
import type { Request } from '../engine/game.ts';
import { lobbyReport, waitingReport } from '../engine/status.ts';
import type { Report } from '../report/report.ts';
import { listed } from '../report/text.ts';
import { factDetails } from './log.ts';
import { minderOf } from './outbox.ts';
import type { Notice } from './ports.ts';
import type { Letter, OpenGame } from './records.ts';
import { isVote } from './waits.ts';

export function noticeIn({ head, images }: OpenGame, reports: Report[], ping: readonly SeatId[] = []): Notice {
  return {
    reports,
    game: head.id,
    images,
    ping: [...new Set(ping.flatMap((seat) => minderOf(head.game, seat) ?? []))],
  };
}

/** Each run of routine facts becomes one report. */
export function foldRoutine(facts: Letter['facts']): Report[] {
  const reports: Report[] = [];
  for (const [index, { report, routine }] of facts.entries()) {
    const run = routine && facts[index - 1]?.routine ? reports.pop() : undefined;
    if (!run) reports.push(report);
    else {
      const { headline, next, choices, scene = run.scene } = report;
      const line = `• ${[headline, ...factDetails(report)].join(' · ')}`;
      // The first fact's colour would pass for a verdict on the rest.
      const tone = run.tone === report.tone ? run.tone : undefined;
      reports.push({ ...run, reasons: [...(run.reasons ?? []), line], next, choices, scene, tone });
    }
  }
  return reports;
}

/** The moves are already made, so a fault in the rules' buttons or map must not hold up the telling of them. */
function closingReports(open: OpenGame, letters: readonly Letter[], log: Logger): Report[] {
  const closings = new Set(letters.map(({ closing }) => closing));
  try {
    const lobby = closings.has('lobby') && open.game.status !== 'ended' ? lobbyReport(open) : undefined;
    const waiting = closings.has('waiting') || closings.has('lobby') ? waitingReport(open) : undefined;
    return [lobby, waiting].filter((report) => report !== undefined);
  } catch (error) {
    log.error({ err: error, game: open.head.id }, 'A game’s buttons or map could not be made');
    return [];
  }
}

function withPeople(facts: Letter['facts'], request: Request | undefined): Letter['facts'] {
  const last = facts.at(-1);
  if (!request || !last) return facts;
  const reasons = [...(last.report.reasons ?? []), peopleIn(request)];
  return facts.with(-1, { ...last, report: { ...last.report, reasons } });
}

/** Letters to one recipient, as one notice. It closes with the game as it stands now. */
export function noticeOf(open: OpenGame, letters: readonly Letter[], log: Logger): Notice {
  const requestIn = (letter: Letter): Request | undefined => open.game.requests.find(({ id }) => id === letter.request);
  const facts = letters.flatMap((letter) => withPeople(letter.facts, requestIn(letter)));
  const notice = noticeIn(
    open,
    [...foldRoutine(facts), ...closingReports(open, letters, log)],
    letters.flatMap(({ ping = [] }) => ping),
  );
  const voters = open.head.waits
    .filter(isVote)
    .flatMap(({ user, letter }) => (letters.some(({ id }) => id === letter) ? user : []));
  return { ...notice, ping: [...new Set([...(notice.ping ?? []), ...voters])] };
}

export function permissionsReport(lacks: readonly string[]): Report {
  return {
    headline: `The bot lacks ${listed(lacks)} in this channel`,
    reasons: [
      'Commands still work, but reminders, bots’ moves and other messages of its own are held back until a server manager allows that.',
    ],
    tone: 'refusal',
  };
}
