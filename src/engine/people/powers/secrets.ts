// Who may handle cards, sealed orders and rooms.
import { refuse } from '../../../report/refusal.ts';
import type { Deck } from '../../cards/decks.ts';
import { type SeatId, UMPIRE } from '../../facts.ts';
import { hasUmpire, isUmpire, type Need, type Seat, type SecretOrders } from '../../game.ts';
import { anyOf, eachOf, oneByOne, partyOf, seated, stakeholders, stakeIn, without } from '../parties.ts';
import { actsFor, seatsAgree, YES } from './agreement.ts';
import { type Asker, takePart } from './asker.ts';

/** A secret deck is its owner's or the umpire's to open. One with neither is everybody's. */
function ownerAgrees(asker: Asker, { keepers }: Deck): Need[] {
  const { game, user } = asker;
  if (!keepers || isUmpire(game, user) || keepers.some((seat) => actsFor(asker, seat))) return YES;
  const owner = anyOf(...keepers.map((seat) => stakeIn(game, seat)), partyOf(game, UMPIRE));
  return owner.groups.length > 0 ? [owner] : eachOf(stakeholders(game));
}

/** Dealing or shuffling. `touched` are the seats that lose cards by it, or whose units a card would harm. */
export function deal(asker: Asker, deck: Deck, doing: string, touched: readonly SeatId[] = []): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  if (hasUmpire(game)) refuse(`Only the umpire can ${doing} in this game.`);
  if (deck.role && game.scenario !== null) refuse(`On the bot’s table the bot deals ${deck.name} itself.`);
  takePart(asker, doing);
  return [...ownerAgrees(asker, deck), ...seatsAgree(asker, touched)];
}

/** Whoever takes cards out of a deck that the rules use can read it, or stack it. */
export function dealToHand(asker: Asker, deck: Deck, doing: string): Need[] {
  return deal(asker, deck, doing, deck.role ? asker.game.seats.map(({ name }) => name) : []);
}

export const draw = (asker: Asker, deck: Deck): Need[] =>
  deck.role ? dealToHand(asker, deck, `draw from ${deck.name}`) : ownerAgrees(asker, deck);

/** Removing a deck, or replacing it with a corrected one. The cards in hands go too, which takes their holders. */
export function withdrawDeck(asker: Asker, deck: Deck): Need[] {
  const { game, user } = asker;
  if (isUmpire(game, user)) return YES;
  takePart(asker, 'remove or replace a deck');
  const owner = deck.owner ?? deck.keepers?.[0];
  const holders = [...new Set(deck.dealt.flatMap(({ seat }) => (seat === null || actsFor(asker, seat) ? [] : seat)))];
  if (owner !== undefined && actsFor(asker, owner)) return seatsAgree(asker, holders);
  if (user === game.host && !deck.keepers && holders.length === 0) return YES;
  if (owner === undefined && !hasUmpire(game))
    return [...ownerAgrees(asker, deck), ...eachOf(without(seated(game), user))];
  return refuse(`Only ${owner ? `${owner}, who brought it, or ` : ''}the umpire can remove or replace ${deck.name}.`);
}

/** Sealed orders go to the umpire, unless the umpire says otherwise. */
export function callForOrders(asker: Asker, to: SecretOrders['to']): Need[] {
  takePart(asker, 'call for orders');
  return to === 'everyone' ? eachOf(partyOf(asker.game, UMPIRE)) : YES;
}

/** Opening a round before every seat has written. */
export function revealOrders(asker: Asker, { given }: SecretOrders): Need[] {
  const { game, user } = asker;
  takePart(asker, 'reveal the orders');
  const writers = given.flatMap(({ seat }) => (actsFor(asker, seat) ? [] : stakeIn(game, seat)));
  if (isUmpire(game, user) || given.every(({ seat }) => actsFor(asker, seat))) return YES;
  return [anyOf(writers, partyOf(game, UMPIRE))];
}

/** All who can read a room see the seat's secrets, so nobody else can say so for any of its players. */
export const linkRoom = ({ game }: Asker, seat: Seat): Need[] => eachOf(oneByOne(partyOf(game, seat.name)));
