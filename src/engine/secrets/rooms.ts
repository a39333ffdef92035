// A room is a private channel or thread where a seat's commands work and its secrets are posted.
import { refuse } from '../../report/refusal.ts';
import { channelMention, slash } from '../../report/text.ts';
import type { SeatId } from '../facts.ts';
import type { Game, Seat } from '../game.ts';
import { findNamed } from '../names.ts';
import { hasConsent } from '../people/consent.ts';
import * as powers from '../people/powers/index.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';

export const roomWarning = (seat: SeatId): string =>
  `Everybody who can read it will see ${seat}’s secrets, and that includes the server’s administrators. The bot cannot tell who they are.`;

export function seatForRoom(game: Game, name: SeatId, channel: string): Seat {
  const owner = game.seats.find(({ room }) => room === channel);
  if (owner) refuse(`That is already ${owner.name}’s room.`);
  const seat = findNamed(game.seats, name, 'seat');
  return seat.holders.length > 0 ? seat : refuse(`${name} has no player to agree to a room.`);
}

export function linkRoom(session: Session, channel: string, typedSeat?: string): void {
  const seat = seatForRoom(session.game, actingSeat(session.table, typedSeat), channel);
  // Pinned, so that what is agreed to is what happens.
  session.order = { command: 'room confirm', input: { seat: seat.name, channel } };
  if (!hasConsent(session, powers.linkRoom(session, seat), `give ${seat.name} a room, for its secrets`)) {
    session.tell('everyone', { headline: 'The room', reasons: [channelMention(channel), roomWarning(seat.name)] });
    return;
  }
  seat.room = channel;
  const reasons = [`Its commands work there, and its secrets are posted there until ${slash('/room unlink')}.`];
  session.tell('everyone', { headline: `${seat.name} has a room`, reasons });
}

export function unlinkRoom(session: Session, typedSeat?: string): void {
  const seat = findNamed(session.game.seats, actingSeat(session.table, typedSeat), 'seat');
  if (!seat.room) refuse(`${seat.name} has no room.`);
  seat.room = undefined;
  session.tell('everyone', { headline: `${seat.name} gives up its room` });
}
