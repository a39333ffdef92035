// A phone shows a mention inside an embed as a raw id, so embeds carry names, as text.

import type { REST } from '@discordjs/rest';
import { type APIInteraction, type APIUser, Routes } from 'discord-api-types/v10';
import { LRUCache } from 'lru-cache';
import type { Members } from '../games/members/members.ts';
import { DAY } from '../games/timers/durations.ts';
import type { Report } from '../report/report.ts';
import { cleanText, mentionedUsers, withUserNames } from '../report/text.ts';

export type NameOf = (guild: string | undefined, user: string) => Promise<string | undefined>;

const nameIn = (user: APIUser, nick?: string | null): string =>
  cleanText(nick ?? user.global_name ?? '').replace(/\s+/g, ' ') || user.username;

/** The ids and names of an interaction's user, and of those that its options pick. */
export function namesIn({ member, data }: APIInteraction): [user: string, name: string][] {
  const resolved = data && 'resolved' in data && data.resolved && 'users' in data.resolved ? data.resolved : {};
  const picked = Object.values(resolved.users ?? {}).map((user) => ({ user, nick: resolved.members?.[user.id]?.nick }));
  return [...(member ? [member] : []), ...picked].map(({ user, nick }) => [user.id, nameIn(user, nick)]);
}

/** The first release stored no names, so Discord is asked for those of its players who have not been heard from since. */
export function nameFinder(names: Members['names'], rest: REST): NameOf {
  const asked = new LRUCache<string, string>({
    max: 5000,
    ttl: DAY,
    fetchMethod: async (user) => nameIn((await rest.get(Routes.user(user))) as APIUser),
  });
  return async (guild, user) => (guild && (await names.of(guild, user))) || asked.fetch(user);
}

const textOf = ({ headline, dice, reasons, sections, next, footnote }: Report): string =>
  `${headline} ${dice} ${reasons} ${sections?.map(({ title, lines }) => `${title} ${lines}`)} ${next} ${footnote}`;

function withTexts(report: Report, change: (text: string) => string): Report {
  const { headline, dice, reasons, sections, next, footnote } = report;
  return {
    ...report,
    headline: change(headline),
    dice: dice && change(dice),
    reasons: reasons?.map(change),
    sections: sections?.map(({ title, lines }) => ({ title: change(title), lines: lines.map(change) })),
    next: next && change(next),
    footnote: footnote && change(footnote),
  };
}

/** The reports, with each user that they mention named. */
export async function withNames(reports: Report[], guild: string | undefined, nameOf: NameOf): Promise<Report[]> {
  const users = new Set(reports.flatMap((report) => mentionedUsers(textOf(report))));
  if (users.size === 0) return reports;
  // The words still have to arrive if a name cannot be found.
  const found = [...users].map(async (user) => [user, await nameOf(guild, user).catch(() => undefined)] as const);
  const names = new Map(await Promise.all(found));
  return reports.map((report) => withTexts(report, (text) => withUserNames(text, names)));
}
