import type { UserId } from '../../engine/game.ts';
import { recordKind } from '../../store/store.ts';

/** Owns what counts for the server alone: campaigns, format 1's games, and what a forgotten member left. */
export const NOBODY = 'nobody';
export type Owner = UserId | typeof NOBODY;

/** The bytes that a server stores. */
export interface Account {
  total: number;
  bytes: Record<Owner, number>;
  /** It includes what format 1 stored. */
  whole: boolean;
}

/** One game, library item or campaign. */
export interface Holding {
  kind: 'game' | 'item' | 'campaign';
  /** What each member has added to it, besides pictures. */
  bytes: Record<Owner, number>;
  /** The ids of its pictures, and of the channels that have pointed at it. */
  pictures: string[];
  channels: string[];
}

export const accounts = recordKind<Account>({ name: 'account', migrations: [] });
/** By server, and then by the id of what is held. */
export const holdings = recordKind<Holding>({ name: 'holding', migrations: [] });

export const sumOf = ({ bytes }: Holding): number => Object.values(bytes).reduce((sum, part) => sum + part, 0);
