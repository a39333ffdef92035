// A go is one message, which is posted when play turns to somebody and edited as the go proceeds.

import type { Logger } from 'pino';
import type { Game } from '../../engine/game.ts';
import type { Choice, Report } from '../../report/report.ts';
import type { Notice } from '../ports.ts';
import type { LiveMessage, OpenGame, OwedMessage } from '../storage/records.ts';
import { closingReports, noticeIn } from './notices.ts';
import { storyOf } from './story.ts';

/** Whether the game has buttons of its own to keep in the channel. */
export const needsLiveMessage = ({ status, waiting }: Game): boolean => status === 'setup' || waiting.length > 0;

/** Stands for a prompt on the buttons that a step offers, so that they are stale once there has been another. */
export const stepPrompt = (step: number | undefined): string => `s${step}`;

/** The steps that the live message would tell with these, or undefined if they need a new one. */
export function continuation({ head, game }: OpenGame, steps: readonly OwedMessage[]): OwedMessage[] | undefined {
  const { live } = head;
  if (!live || live.status !== game.status || live.turn !== game.board.turn || !steps.at(-1)?.closing) return undefined;
  // An edit notifies nobody.
  if (steps.some(({ ping }) => ping?.length) || game.waiting.some(({ seat }) => !live.awaited.includes(seat)))
    return undefined;
  const newest = steps.findLast(({ go }) => go?.below !== undefined)?.go?.below;
  // Without a player's order there is no knowing what has been said since, and news must not be hidden above it.
  const buried =
    newest === undefined
      ? steps.some(({ go, facts }) => go?.step === undefined || facts.some(({ routine }) => !routine))
      : BigInt(newest) > BigInt(live.id);
  if (buried) return undefined;
  // The lobby's list of seats says all that its earlier steps did.
  return game.status === 'setup' ? [...steps] : [...live.steps, ...steps];
}

function details(steps: readonly OwedMessage[]): Choice[] {
  const numbers = steps.flatMap(({ go }) => go?.step ?? []);
  const input = { from: numbers[0], to: numbers.at(-1) };
  return numbers.length > 0 ? [{ label: 'Details', command: 'game details', input }] : [];
}

function withDetails(reports: readonly Report[], steps: readonly OwedMessage[]): Report[] {
  const last = reports.at(-1) ?? { headline: 'Play has moved on' };
  return [...reports.slice(0, -1), { ...last, choices: [...(last.choices ?? []), ...details(steps)] }];
}

/** The newest message: what has happened, then the game as it stands. */
export function liveNotice(open: OpenGame, steps: readonly OwedMessage[], ping: string[], log: Logger): Notice {
  const reports = [...storyOf(steps, true), ...closingReports(open, steps.slice(-1), log)];
  return noticeIn(open, withDetails(reports, open.game.status === 'setup' ? [] : steps), ping);
}

/** An older message keeps its story, and loses its map and the game's buttons. */
export const pastNotice = (open: OpenGame, steps: readonly OwedMessage[]): Notice =>
  noticeIn(open, withDetails(storyOf(steps, false), steps));

export function liveMessage({ game }: OpenGame, id: string, steps: OwedMessage[], ping: string[]): LiveMessage {
  return { id, steps, ping, status: game.status, turn: game.board.turn, awaited: game.waiting.map(({ seat }) => seat) };
}
