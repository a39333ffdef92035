import type { Game } from '../engine/game.ts';
import { refuse } from '../report/refusal.ts';
import type { Store } from '../store/store.ts';
import { channels, type Head, type OpenGame } from './storage/records.ts';

export const hasRoom = ({ seats }: Game, channel: string): boolean => seats.some(({ room }) => room === channel);

/** A channel's record may name a game for which it is no longer a room, or never became one. */
export const isPlayedIn = ({ head, game }: OpenGame, channel: string): boolean =>
  head.channel === channel || hasRoom(game, channel);

/** `there` is the game that the channel already serves. */
export function refuseAsRoom(there: OpenGame | undefined, channel: string, game?: string): void {
  if (there?.head.channel === channel)
    refuse('A game’s own channel can never be a room. Use this in a private channel or thread.');
  if (there && game !== undefined && there.head.id !== game) refuse('This channel is already a room in another game.');
}

/** A room can be put to another use while its players are being asked. */
export async function requireClaimed(store: Store, { id }: Head, channel: string): Promise<void> {
  if ((await store.read(channels, channel))?.game !== id)
    refuse('Another game has taken that channel since. Link another.');
}
