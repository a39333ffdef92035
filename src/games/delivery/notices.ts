import type { Logger } from 'pino';
import type { SeatId } from '../../engine/facts.ts';
import { hears, seatViewer } from '../../engine/facts.ts';
import type { Request, UserId } from '../../engine/game.ts';
import { viewerOf } from '../../engine/game.ts';
import { peopleIn } from '../../engine/people/requests.ts';
import type { Change, Session } from '../../engine/session.ts';
import { lobbyReport, mapOf, waitingReport } from '../../engine/views/status.ts';
import type { Report } from '../../report/report.ts';
import { listed } from '../../report/text.ts';
import type { Notice } from '../ports.ts';
import { factDetails } from '../storage/log.ts';
import type { OpenGame, OwedMessage } from '../storage/records.ts';
import { isVote } from '../timers/waits.ts';
import { pingedFor } from './recipients.ts';

export function noticeIn({ head, images, picture }: OpenGame, reports: Report[], ping: readonly SeatId[] = []): Notice {
  return {
    reports,
    guild: head.guild,
    game: head.id,
    images,
    picture,
    ping: [...new Set(ping.flatMap((seat) => pingedFor(head, seat)))],
  };
}

/** Each run of routine facts becomes one report. */
function foldRoutine(facts: OwedMessage['facts']): Report[] {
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
export function closingReports(open: OpenGame, messages: readonly OwedMessage[], log: Logger): Report[] {
  const closings = new Set(messages.map(({ closing }) => closing));
  try {
    const lobby = closings.has('lobby') && open.game.status !== 'ended' ? lobbyReport(open) : undefined;
    const waiting = closings.has('waiting') || closings.has('lobby') ? waitingReport(open) : undefined;
    return [lobby, waiting].filter((report) => report !== undefined);
  } catch (error) {
    log.error({ err: error, game: open.head.id }, 'A game’s buttons or map could not be made');
    return [];
  }
}

function withPeople(facts: OwedMessage['facts'], request: Request | undefined): OwedMessage['facts'] {
  const last = facts.at(-1);
  if (!request || !last) return facts;
  const reasons = [...(last.report.reasons ?? []), peopleIn(request)];
  return facts.with(-1, { ...last, report: { ...last.report, reasons } });
}

/** It is drawn as it is sent, so that it outlives a restart. */
function withReadersMap(open: OpenGame, to: SeatId | null | undefined, reports: Report[]): Report[] {
  const last = reports.at(-1);
  if (!to || !last || !reports.some(({ withMap }) => withMap)) return reports;
  return reports.with(-1, { ...last, scene: mapOf(open, seatViewer(to)) });
}

/** Messages to one recipient, as one notice. It closes with the game as it stands now. */
export function noticeOf(open: OpenGame, messages: readonly OwedMessage[], log: Logger): Notice {
  const requestIn = (message: OwedMessage): Request | undefined =>
    open.game.requests.find(({ id }) => id === message.request);
  const facts = messages.flatMap((message) => withPeople(message.facts, requestIn(message)));
  const notice = noticeIn(
    open,
    [...withReadersMap(open, messages[0]?.to, foldRoutine(facts)), ...closingReports(open, messages, log)],
    messages.flatMap(({ ping = [], only }) => (only ? [] : ping)),
  );
  const voters = open.head.waits
    .filter(isVote)
    .flatMap(({ user, message }) => (messages.some(({ id }) => id === message) ? user : []));
  const named = messages.flatMap(({ unseated = [], ping, only = [] }) => [...unseated, ...(ping ? only : [])]);
  return { ...notice, ping: [...new Set([...(notice.ping ?? []), ...voters, ...named])] };
}

/** The secrets and private replies of an order. A vote may have `carried` somebody else's, whose replies are not the voter's. */
export function callersReports({ game, facts, replies }: Change, user: UserId, carried: boolean): Report[] {
  const viewer = viewerOf(game, user);
  const secrets = facts.filter(({ audience }) => audience !== 'everyone' && hears(viewer, audience));
  return [...foldRoutine(secrets), ...(carried ? [] : replies)];
}

/** Discord does not say whether the bot is in a private thread, so that is the likely cause when no permission is lacking. */
export function shutOutReport(lacks: readonly string[]): Report {
  const remedy =
    lacks.length > 0
      ? `A server manager must give it ${listed(lacks)} here.`
      : 'If this is a private thread, @mention the bot in it once to let it in. If it is locked, unlock it.';
  return { headline: 'The bot could not post here', reasons: ['Reminders and bots’ moves were held back.', remedy] };
}

/** As a game is made, and again as it starts. */
export function warnOfPermissions({ head, game }: OpenGame, session: Session, lacks: readonly string[]): void {
  const starts = game.status === 'setup' && session.game.status === 'playing';
  if (lacks.length === 0 || !(head.revision === 0 || starts)) return;
  session.tell('everyone', {
    headline: `The bot lacks ${listed(lacks)} in this channel`,
    reasons: [
      'Commands still work, but reminders, bots’ moves and other messages of its own are held back until a server manager allows that.',
    ],
    tone: 'refusal',
  });
}
