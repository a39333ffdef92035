import type { UserId } from '../../engine/game.ts';
import type { Veteran } from '../../engine/lifecycle/veterans.ts';
import type { Report } from '../../report/report.ts';
import {
  channelMention,
  struck as crossedOut,
  listed,
  moment,
  plural,
  strong,
  userMention,
} from '../../report/text.ts';
import { campaignTag } from './campaigns.ts';
import type { Battle, Campaign, Part } from './history.ts';
import { veteransIn } from './history.ts';

const POINTS: Record<Part['outcome'], number> = { won: 3, drew: 1, lost: 0 };
const BATTLES_SHOWN = 15;

function recordOf(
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

const unearned = ({ unearnedKills }: Veteran): string =>
  unearnedKills ? ` (${plural(unearnedKills, 'kill')} not earned in this campaign)` : '';

export function battleLine({ title, ownScenario, channel, at, parts, struck }: Battle): string {
  const best = parts.filter(({ outcome }) => outcome !== 'lost');
  const names = best.map(({ seat, user }) => (user ? userMention(user) : seat));
  return `${struck ? 'Struck out: ' : ''}${strong(title)}${ownScenario ? ' (this server’s own scenario)' : ''} in ${channelMention(channel)}, ${moment(at)}: ${listed(names)} ${best[0]?.outcome ?? 'nobody won'}`;
}

export function campaignReport(campaign: Campaign, history: readonly Battle[], page: number): Report {
  const { name, finished, members } = campaign;
  const counted = history.filter(({ struck }) => !struck);
  const struck = history.length - counted.length;
  const parts = counted.flatMap((battle) => battle.parts);
  const standings = [...new Set(parts.flatMap(({ user }) => user ?? []))]
    .map((user) => recordOf(parts, user))
    .sort((one, other) => other.points - one.points || other.score - one.score);
  const unplaced = members.filter((member) => !standings.some(({ user }) => user === member));
  const veterans = veteransIn(history);
  const sections = [
    {
      title: 'Standings',
      lines: standings.map(
        ({ user, points, score, record }) =>
          `${userMention(user)}: ${strong(plural(points, 'point'))} (${record}; score ${score})`,
      ),
    },
    { title: 'Admitted, with no result', lines: unplaced.length > 0 ? [listed(unplaced.map(userMention))] : [] },
    {
      title: 'Veterans',
      lines: [...standings.map(({ user }) => user), ...unplaced].flatMap((user) =>
        veterans
          .filter(({ owner }) => owner === user)
          .map(
            (veteran) =>
              `${userMention(user)}: ${(veteran.lost ? crossedOut : strong)(veteran.name)}, ${veteran.summary}${unearned(veteran)}`,
          ),
      ),
    },
    {
      title: 'History, latest first',
      lines: history
        .map((battle, index) => `#${index + 1} ${battleLine(battle)}`)
        .reverse()
        .slice((page - 1) * BATTLES_SHOWN, page * BATTLES_SHOWN),
    },
  ];
  const earlier = {
    label: 'Earlier games',
    command: 'campaign show',
    input: { name: campaignTag(campaign), page: page + 1 },
  };
  return {
    headline: `${name}: ${plural(counted.length, 'game')}${struck > 0 ? `, and ${struck} struck out` : ''}${finished ? ', finished' : ''}`,
    sections: sections.slice(page === 1 ? 0 : -1).filter(({ lines }) => lines.length > 0),
    footnote: 'A win is 3 points and a draw 1. Score breaks ties',
    choices: history.length > page * BATTLES_SHOWN ? [earlier] : [],
  };
}
