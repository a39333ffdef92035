import { z } from 'zod';
import type { Random } from '../../dice/dice.ts';
import { refuse } from '../../report/refusal.ts';
import { plural, quoted } from '../../report/text.ts';
import type { Detail } from '../contract/details.ts';
import * as shape from '../contract/shapes.ts';
import type { SeatId } from '../facts.ts';
import { checkedName } from '../names.ts';

export const MOST_CARDS = 2000;
export const MOST_KINDS_OF_CARD = 500;
export const LONGEST_CARD_NAME = 100;
const LONGEST_CARD_TEXT = 500;
export const LONGEST_EFFECT = 200;

export interface Card {
  name: string;
  text?: string;
  /** In the vocabulary of a rule set whose cards apply themselves. */
  effect?: string;
  details?: Detail[];
}

export interface CardStack extends Card {
  count: number;
}

/** A card that has left the pile. */
export interface DealtCard {
  /** Its index in the deck's `cards`. */
  card: number;
  /** Whose hand it is in, or null among the discards. */
  seat: SeatId | null;
  faceUp: boolean;
}

/** The pile has no order to leak: it is every card not yet dealt, and one is picked when drawn. */
export interface Deck {
  name: string;
  cards: CardStack[];
  dealt: DealtCard[];
  /** How many of each card, by index, the umpire has dealt to hidden units. They count as in the pile, and come last. */
  aside?: Record<string, number>;
  /** Who may see what the deck holds, when that is not everyone. */
  keepers?: SeatId[];
  /** The seat that brought it. */
  owner?: SeatId;
  /** The rule set's deck that it serves as, such as `damage`. */
  role?: string;
}

const cardParts = {
  name: shape.text(LONGEST_CARD_NAME),
  text: shape.text(LONGEST_CARD_TEXT).optional(),
  effect: shape.text(LONGEST_EFFECT).optional(),
  details: shape.details.optional(),
};
export const cardShape = shape.of<Card>(cardParts);

/** For a deck that comes back in a game's export. */
export const deckShape = shape
  .of<Deck>({
    name: shape.name,
    cards: shape.list(shape.of<CardStack>({ ...cardParts, count: shape.tally }), MOST_KINDS_OF_CARD),
    dealt: shape.list(
      shape.of<DealtCard>({
        card: shape.whole(0, MOST_KINDS_OF_CARD),
        seat: shape.seat.nullable(),
        faceUp: shape.yesOrNo,
      }),
      MOST_CARDS,
    ),
    aside: z.record(z.string().regex(/^\d{1,3}$/), shape.whole(0, MOST_CARDS)).optional(),
    keepers: shape.list(shape.seat).optional(),
    owner: shape.seat.optional(),
    role: shape.name.optional(),
  })
  .refine(
    (deck) => countsWithout(deck, deck.dealt).every((left) => left >= 0),
    'It has dealt a card that it does not hold',
  );

export const countCards = (cards: readonly CardStack[]): number => cards.reduce((sum, { count }) => sum + count, 0);
export const pileSize = (deck: Deck): number => countCards(deck.cards) - deck.dealt.length;

export function checkCards(cards: readonly CardStack[]): void {
  if (cards.length === 0) refuse('A deck needs at least one card.');
  if (cards.length > MOST_KINDS_OF_CARD) refuse(`A deck can hold at most ${MOST_KINDS_OF_CARD} different cards.`);
  if (countCards(cards) > MOST_CARDS) refuse(`A deck can hold at most ${MOST_CARDS} cards.`);
  for (const { name, text = '', count } of cards) {
    checkedName(name, 'card', LONGEST_CARD_NAME);
    if (count < 1) refuse(`The count for ${quoted(name)} must be at least 1.`);
    if (text.length > LONGEST_CARD_TEXT) refuse(`The text of ${quoted(name)} is over ${LONGEST_CARD_TEXT} characters.`);
  }
}

/** How many of each kind remain once some dealt cards are set aside. */
export function countsWithout(deck: Deck, aside: readonly DealtCard[]): number[] {
  const counts = deck.cards.map(({ count }) => count);
  for (const { card } of aside) counts[card] = (counts[card] ?? 0) - 1;
  return counts;
}

export function cardOf(deck: Deck, index: number): Card {
  const stack = deck.cards[index];
  if (!stack) throw new RangeError('A dealt card is not in its deck');
  const { count: _count, ...card } = stack;
  return card;
}

/** How many of each kind are in the pile, and not set aside. */
export const countsOnTop = (deck: Deck): number[] =>
  countsWithout(deck, deck.dealt).map((count, card) => Math.max(0, count - (deck.aside?.[card] ?? 0)));

/** The index of a card from the pile, at random. Those set aside go back once there is no other, so no count tells of them. */
export function pickCard(deck: Deck, random: Random): number {
  if (countsOnTop(deck).every((count) => count === 0)) delete deck.aside;
  const counts = countsOnTop(deck);
  let place = random(counts.reduce((sum, count) => sum + count, 0));
  return counts.findIndex((count) => {
    place -= count;
    return place <= 0;
  });
}

export function setAside(deck: Deck, card: number): void {
  deck.aside = { ...deck.aside, [card]: (deck.aside?.[card] ?? 0) + 1 };
}

/** Takes a card at random from the pile, into a hand or face down among the discards. */
export function draw(deck: Deck, seat: SeatId | null, random: Random): DealtCard {
  const dealt = { card: pickCard(deck, random), seat, faceUp: false };
  deck.dealt.push(dealt);
  return dealt;
}

export function returnDiscards(deck: Deck): number {
  const before = deck.dealt.length;
  deck.dealt = deck.dealt.filter(({ seat }) => seat !== null);
  return before - deck.dealt.length;
}

/** For a rule that notes a card and discards it unseen. Null only when players hold every card. */
export function drawAndDiscard(deck: Deck, random: Random): Card | null {
  if (pileSize(deck) === 0 && returnDiscards(deck) === 0) return null;
  return cardOf(deck, draw(deck, null, random).card);
}

export function requirePile(deck: Deck, count: number): void {
  const left = pileSize(deck);
  if (left >= count) return;
  refuse(
    `${deck.name} has ${plural(left, 'card')} left in the pile, too few for ${count}. Shuffle the discards back first.`,
    [{ label: 'Shuffle the discards back', command: 'deck shuffle', input: { deck: deck.name } }],
  );
}
