import { refuse } from '../../report/refusal.ts';
import { optionName } from '../../report/text.ts';
import { type SeatId, speaksFor, UMPIRE } from '../facts.ts';
import { findBy } from '../names.ts';
import type { Session } from '../session.ts';
import { actingSeat } from '../units.ts';
import { deckToChange } from './dealing.ts';
import { cardLine, pickName } from './deck-reports.ts';
import { cardOf, type DealtCard, type Deck } from './decks.ts';

export interface HeldCard {
  deck: Deck;
  dealt: DealtCard;
  name: string;
}

export function heldCards(decks: readonly Deck[], mine: (seat: SeatId) => boolean): HeldCard[] {
  return decks.flatMap((deck) =>
    deck.dealt
      .filter(({ seat }) => seat !== null && mine(seat))
      .map((dealt) => ({ deck, dealt, name: pickName(deck, dealt.card) })),
  );
}

export interface CardChoice {
  card: string;
  deck?: string;
  seat?: string;
}

function cardInHand(
  session: Session,
  { card, deck, seat }: CardChoice,
  only: (held: HeldCard) => boolean = () => true,
): HeldCard {
  const decks = deck === undefined ? session.edit().decks : [deckToChange(session, deck)];
  const named = seat === undefined ? undefined : actingSeat(session.table, seat);
  const hand = heldCards(decks, (holder) => (named ? holder === named : speaksFor(session.viewer, holder))).filter(
    only,
  );
  const found = findBy(hand, card, 'card in your hand', ({ name }) => name);
  const twins = hand.filter(({ name }) => name === found.name);
  if (twins.some(({ dealt }) => dealt.seat !== found.dealt.seat))
    refuse(`More than one seat holds that card. Say which with ${optionName('seat')}.`);
  if (twins.some((twin) => twin.deck !== found.deck))
    refuse(`You hold that card from more than one deck. Say which with ${optionName('deck')}.`);
  session.requirePlaying();
  return found;
}

export function revealCard(session: Session, pick: CardChoice): void {
  const { deck, dealt } = cardInHand(session, pick, (held) => !held.dealt.faceUp);
  dealt.faceUp = true;
  session.reveal();
  session.tell('everyone', {
    headline: `${dealt.seat} reveals a card from ${deck.name}`,
    reasons: [cardLine(cardOf(deck, dealt.card))],
  });
}

export function discardCard(session: Session, pick: CardChoice, faceUp: boolean): void {
  const { deck, dealt } = cardInHand(session, pick);
  const seat = dealt.seat ?? UMPIRE;
  if (faceUp && !dealt.faceUp) session.reveal();
  Object.assign(dealt, { seat: null, faceUp: faceUp || dealt.faceUp });
  const headline = `${seat} discards a card from ${deck.name}, face ${dealt.faceUp ? 'up' : 'down'}`;
  const reasons = [cardLine(cardOf(deck, dealt.card))];
  session.tell('everyone', { headline, reasons: dealt.faceUp ? reasons : [] });
  if (!dealt.faceUp) session.tell([seat], { headline, reasons, tone: 'secret' }, 'routine');
}
