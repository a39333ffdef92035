import type { UserId } from '../engine/game.ts';
import type { Report } from '../report/report.ts';
import { channelMention, listed, moment, plural, strong, userMention } from '../report/text.ts';
import { type Battle, type Campaign, type Part, veteransOf } from './campaigns.ts';

const POINTS: Record<Part['outcome'], number> = { won: 3, drew: 1, lost: 0 };
const BATTLES_SHOWN = 15;

function standingOf(
  parts: readonly Part[],
  user: UserId,
): { user: UserId; points: number; score: number; record: string } {
  const theirs = parts.filter((part) => part.user === user);
  const count = (outcome: string): number => theirs.filter((part) => part.outcome === outcome).length;
  return {
    user,
    points: theirs.reduce((sum, { outcome }) => sum + POINTS[outcome], 0),
    score: theirs.reduce((sum, { points }) => sum + (points ?? 0), 0),
    record: Object.keys(POINTS)
      .map((outcome) => `${outcome} ${count(outcome)}`)
      .join(', '),
  };
}

function battleLine({ title, channel, at, parts }: Battle): string {
  const best = parts.filter(({ outcome }) => outcome !== 'lost');
  const names = best.map(({ seat, user }) => (user ? userMention(user) : seat));
  return `${strong(title)} in ${channelMention(channel)}, ${moment(at)}: ${listed(names)} ${best[0]?.outcome ?? 'nobody won'}`;
}

export function campaignReport({ name, finished }: Campaign, history: readonly Battle[], page: number): Report {
  const parts = history.flatMap((battle) => battle.parts);
  const standings = [...new Set(parts.flatMap(({ user }) => user ?? []))]
    .map((user) => standingOf(parts, user))
    .sort((one, other) => other.points - one.points || other.score - one.score);
  const sections = [
    {
      title: 'Standings',
      lines: standings.map(
        ({ user, points, score, record }) =>
          `${userMention(user)}: ${strong(plural(points, 'point'))} (${record}; score ${score})`,
      ),
    },
    {
      title: 'Veterans',
      lines: standings.flatMap(({ user }) =>
        veteransOf(history, user).map((veteran) => `${userMention(user)}: ${strong(veteran.name)}, ${veteran.summary}`),
      ),
    },
    {
      title: 'History, latest first',
      lines: history
        .toReversed()
        .slice((page - 1) * BATTLES_SHOWN, page * BATTLES_SHOWN)
        .map(battleLine),
    },
  ];
  const earlier = { label: 'Earlier games', command: 'campaign show', input: { name, page: page + 1 } };
  return {
    headline: `${name}: ${plural(history.length, 'game')}${finished ? ', finished' : ''}`,
    sections: sections.slice(page === 1 ? 0 : 2).filter(({ lines }) => lines.length > 0),
    footnote: 'A win is 3 points and a draw 1. Score breaks ties',
    choices: history.length > page * BATTLES_SHOWN ? [earlier] : [],
  };
}
