import { MB, sizeText } from '../../formats/limits.ts';
import type { Report } from '../../report/report.ts';
import { userMention } from '../../report/text.ts';
import type { Caller } from '../calls.ts';
import type { Games } from '../games.ts';
import { NOBODY } from '../storage/accounts.ts';
import { REMEDY } from '../storage/quotas.ts';

const MOST_LISTED = 10;

/** Others' figures are in tenths, so that nobody can watch for a secret report by its size. */
const share = (bytes: number, quota: number): string =>
  bytes >= quota ? 'all' : `under ${(Math.floor((10 * bytes) / quota) + 1) * 10}%`;

/** `/me storage`. */
export async function storageReport({ gameStore, ports }: Games, { guild, user, manager }: Caller): Promise<Report> {
  const { quotas } = ports;
  const { total, bytes } = await gameStore.holdings.wholeAccount(guild);
  const own = bytes[user] ?? 0;
  const used = own < MB ? 'under 1 MB' : `${Math.floor(own / MB)} MB`;
  if (!quotas) return { headline: `You use ${used} in this server` };
  const lines = Object.entries(bytes)
    .filter(([owner, part]) => manager && owner !== NOBODY && part >= quotas.user / 2)
    // Not by size, since a change of places would tell more than the figures do.
    .sort(
      ([one, part], [other, rest]) =>
        Number(rest >= quotas.user) - Number(part >= quotas.user) || one.localeCompare(other),
    )
    .slice(0, MOST_LISTED)
    .map(([owner, part]) => `${userMention(owner)}: ${share(part, quotas.user)}`);
  return {
    headline: `You use ${used} of your ${sizeText(quotas.user)} in this server`,
    reasons: [
      'That is the games that you made, what your orders added to any game, and your uploads.',
      `The server uses ${share(total, quotas.server)} of its ${sizeText(quotas.server)}.`,
    ],
    sections: lines.length > 0 ? [{ title: 'Members who have used half of theirs', lines }] : [],
    next: own >= quotas.user / 2 || total >= quotas.server / 2 ? REMEDY : undefined,
  };
}
