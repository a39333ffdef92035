import type { SeatId } from '../../engine/facts.ts';
import type { UserId } from '../../engine/game.ts';
import type { Veteran } from '../../engine/lifecycle/veterans.ts';
import { folded } from '../../engine/names.ts';

export interface Campaign {
  id: string;
  name: string;
  founder: UserId | null;
  finished: boolean;
  /** The players whom it has admitted. */
  members: UserId[];
}

/** One player's part in a finished game. Each of a team has their own. */
export interface Part {
  seat: SeatId;
  /** Null for a bot, and for a player who was not admitted or has asked to be forgotten. */
  user: UserId | null;
  outcome: 'won' | 'drew' | 'lost';
  points: number | null;
}

export interface Battle {
  game: string;
  rules: string;
  title: string;
  /** Its scenario came from the server's library. */
  ownScenario?: boolean;
  channel: string;
  began?: number;
  at: number;
  parts: Part[];
  veterans: Veteran[];
  /** It stays in the history, and counts for nothing. */
  struck?: boolean;
}

/** `format1` marks a campaign whose members have yet to be looked up. */
export type StoredCampaign = Campaign & { format1?: true };

export const playersIn = ({ parts, veterans }: Battle): UserId[] => [
  ...new Set([...parts.flatMap(({ user }) => user ?? []), ...veterans.map(({ owner }) => owner)]),
];

/** Each unit as its latest battle left it, the lost included. */
export function veteransIn(history: readonly Battle[], rules?: string): Veteran[] {
  const latest = new Map<string, { veteran: Veteran; at: number }>();
  for (const { rules: playedBy, began = Infinity, at, veterans, struck } of history) {
    if (struck || (rules ?? playedBy) !== playedBy) continue;
    for (const veteran of veterans) {
      const key = `${playedBy} ${veteran.owner} ${folded(veteran.name)}`;
      const known = latest.get(key);
      // A battle that was already under way when a unit was lost in another does not bring it back.
      if (!known?.veteran.lost || known.at <= began) latest.set(key, { veteran, at });
    }
  }
  return [...latest.values()].map(({ veteran }) => veteran);
}
