import { viewerOf } from '../../engine/game.ts';
import { forget } from '../../engine/people/handover.ts';
import { undecided } from '../../engine/people/requests.ts';
import { gameTitle } from '../../engine/views/status.ts';
import { refuse } from '../../report/refusal.ts';
import type { Report } from '../../report/report.ts';
import { channelMention, moment, plural, slash, strong } from '../../report/text.ts';
import { skipUnreadable } from '../../store/store.ts';
import type { Caller } from '../calls.ts';
import { gameTag } from '../calls.ts';
import { mindersOf } from '../delivery/recipients.ts';
import type { Games } from '../games.ts';
import { longButtons, ownerFor } from '../storage/long-buttons.ts';
import { takingPart } from '../storage/quotas.ts';
import type { OpenGame } from '../storage/records.ts';
import { isMove, isPaused } from '../timers/waits.ts';
import { luckReport } from './luck.ts';
import type { Member } from './members.ts';

const RECENT_GAMES = 50;

type Who = Pick<Caller, 'guild' | 'user'>;

/** A user's list may name a game whose commit failed, and one damaged game must not hide the rest. */
async function readable({ gameStore }: Games, ids: readonly string[]): Promise<OpenGame[]> {
  const read = (id: string): Promise<OpenGame | undefined> => gameStore.queue(id, (open) => open).catch(skipUnreadable);
  return (await Promise.all(ids.map(read))).filter((open) => open !== undefined);
}

/** An ended game is among them while it has a request to remind somebody of. */
export async function activeGames(games: Games, { guild, user }: Who): Promise<OpenGame[]> {
  const running = new Set(await games.gameStore.index.games(guild));
  const theirs = await readable(
    games,
    (await games.members.read(guild, user)).games.filter((id) => running.has(id)),
  );
  return theirs.filter(({ head }) => !head.gone);
}

/** `/game list`. */
export async function gameList(games: Games, who: Who): Promise<Report> {
  const waiting: string[] = [];
  const others: string[] = [];
  for (const open of await activeGames(games, who)) {
    const { head, game } = open;
    const viewer = viewerOf(game, who.user);
    const title = `${channelMention(head.channel)} ${strong(gameTitle(open))}`;
    const wait = head.waits
      .filter(isMove)
      .filter((each) => !isPaused(game, each))
      .find(({ seat }) => mindersOf(game, seat).includes(who.user) || viewer.seats.includes(seat));
    const question = game.waiting.find(({ id }) => id === wait?.prompt)?.question;
    const request = game.requests.find((asked) => undecided(asked).includes(who.user));
    const unread = viewer.umpire && !game.ending ? (game.desk?.dispatches.filter(({ due }) => !due).length ?? 0) : 0;
    if (wait) waiting.push(`${title}: ${question}, since ${moment(wait.since)}`);
    else if (unread > 0) waiting.push(`${title}: ${plural(unread, 'dispatch', 'dispatches')} in your inbox`);
    else if (request) waiting.push(`${title}: ${request.summary}`);
    else if (!game.ending && (viewer.umpire || viewer.seats.length > 0 || game.host === who.user)) others.push(title);
  }
  const sections = [
    { title: 'Waiting on you', lines: waiting },
    { title: 'Your other games', lines: others },
  ];
  return {
    headline: `${plural(waiting.length, 'game waits', 'games wait')} on you`,
    sections: sections.filter(({ lines }) => lines.length > 0),
  };
}

/** The earlier game in this channel that a button belongs to, for somebody who took part in it. */
export async function earlierGame(games: Games, { guild, channel, user, button }: Caller): Promise<OpenGame> {
  const ids = (await games.members.read(guild, user)).games.filter((id) => gameTag(id) === button?.game);
  const open = (await readable(games, ids)).find(({ head }) => head.channel === channel);
  return open ?? refuse('That button belongs to an earlier game in this channel, which you had no part in.');
}

/** The user's latest games that have lost their channels. A server manager has every one that was still running, too. */
export async function displacedGames(games: Games, { guild, user, manager }: Caller): Promise<OpenGame[]> {
  const own = (await games.members.read(guild, user)).games.slice(-RECENT_GAMES);
  const running = manager ? await games.gameStore.index.games(guild) : [];
  const theirs = await readable(games, [...new Set([...running, ...own])]);
  const displaced: OpenGame[] = [];
  for (const open of theirs.toReversed()) {
    const { head, game } = open;
    const lost = head.gone || (await games.gameStore.gameIdIn(head.channel)) !== head.id;
    if (game.ending ? own.includes(head.id) && !game.ending.opened && lost : head.gone) displaced.push(open);
  }
  return displaced;
}

export async function changeSettings(games: Games, who: Who, settings: Partial<Member>): Promise<Member> {
  const theirs = await activeGames(games, who);
  for (const { head } of theirs) await games.background.countTime(head.id);
  const member = await games.members.change(who.guild, who.user, settings);
  for (const { head } of theirs) games.background.tidySoon(head.id);
  return member;
}

export async function luckOf(games: Games, { guild, user }: Who): Promise<Report> {
  const played = await readable(games, (await games.members.read(guild, user)).games.slice(-RECENT_GAMES));
  return luckReport(
    played.flatMap(({ head }) => head.luck.filter((tally) => tally.user === user)),
    played.length,
  );
}

/** The user's own record goes last, so that if this is cut short it can be asked for again. */
export async function forgetUser(games: Games, caller: Caller): Promise<void> {
  const { guild, user } = caller;
  for (const id of (await games.members.read(guild, user)).games) {
    // One at a time, since each comes with its pictures.
    if ((await readable(games, [id])).length === 0) continue;
    const { settle } = await games.changeById(id, caller, (session, context) => {
      forget(session);
      context.head.stayed = (context.open.head.stayed ?? takingPart(session.game)).filter((other) => other !== user);
      context.head.luck = context.open.head.luck.filter((tally) => tally.user !== user);
    });
    settle?.(false);
  }
  await games.campaigns.forget(guild, user);
  await games.library.forget(caller);
  await games.gameStore.holdings.forget(guild, user);
  for (const place of [guild, undefined]) await games.ports.store.removeAll(longButtons, `${ownerFor(place, user)}:`);
  await games.members.remove(guild, user);
}

const REMINDERS: Record<Member['reminders'], string> = {
  channel: 'Reminders come in the game’s channel.',
  dm: 'Pings and reminders come by DM as well as in the channel.',
  off: 'You are pinged when a game turns to you, and never reminded.',
};

export function settingsReport({ dms, reminders, quiet, awayUntil }: Member, now: number): Report {
  return {
    headline: 'Your settings in this server',
    reasons: [
      dms ? 'Hidden cards come by DM.' : `Hidden cards do not come by DM: ${slash('/hand')} shows them.`,
      REMINDERS[reminders],
      quiet ? `Quiet hours: ${quiet.from}:00 to ${quiet.to}:00, ${quiet.zone}.` : 'You have no quiet hours.',
      ...(awayUntil > now ? [`You are away, and back ${moment(awayUntil)}.`] : []),
    ],
  };
}
