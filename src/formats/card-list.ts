import { type CardStack, MOST_CARDS, MOST_KINDS_OF_CARD } from '../engine/decks.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';

const RANKS = 'Ace 2 3 4 5 6 7 8 9 10 Jack Queen King'.split(' ');
const SUITS = ['Spades', 'Hearts', 'Diamonds', 'Clubs'];
const PACK = /^(?:standard )?playing cards( (?:with|and|\+) jokers)?$/i;
const CHITS = /^(?:numbered )?chits (\d{1,6}) ?(?:[-–]|to) ?(\d{1,6})$/i;
const BULLET = /^(?:[-*•–]|\d{1,4}[.)]) /;
const COUNT_FIRST = /^(-?\d+(?:[.,]\d+)?) ?(?:[×*] ?|[xX](?: |$)|x(?=\p{Lu}))(.*)$/u;
const COUNT_LAST = /^(.+?) \(?(?:× ?|x ?|X)(\d+)\)?$/;
// Semicolons and new lines part the cards, and so does a comma before a count.
const BETWEEN_CARDS = /[;\n]|,(?= \d{1,4} ?(?:x |×))/;

function builtIn(name: string): string[] | undefined {
  const pack = PACK.exec(name);
  if (pack)
    return [
      ...SUITS.flatMap((suit) => RANKS.map((rank) => `${rank} of ${suit}`)),
      ...(pack[1] ? ['Red Joker', 'Black Joker'] : []),
    ];
  const chits = CHITS.exec(name);
  if (!chits) return undefined;
  const [first, last] = [Number(chits[1]), Number(chits[2])];
  if (last < first || last - first >= MOST_KINDS_OF_CARD)
    refuse(`Chits run upwards, through at most ${MOST_KINDS_OF_CARD} numbers, such as chits 1-20.`);
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}

export function stackOf(name: string, count: number, text?: string, effect?: string): CardStack {
  return { name: name.replace(/\s+/g, ' '), count, ...(text && { text }), ...(effect && { effect }) };
}

/** `3x Holed` or `Holed x3`. Without the x a number is part of the name, as in `3 of Hearts`. */
export function splitCount(typed: string): { name: string; count?: number } {
  const item = typed.replace(/\s+/g, ' ').trim();
  const first = COUNT_FIRST.exec(item);
  const last = first ? null : COUNT_LAST.exec(item);
  const [count, name = item] = first ? [first[1], first[2]] : [last?.[2], last?.[1]];
  if (count === undefined) return { name };
  if (!/^\d+$/.test(count) || Number(count) < 1)
    refuse(`The count in ${quoted(item)} must be a whole number, at least 1.`);
  return { name, count: Number(count) };
}

/** Cards that are alike in every way become one stack. */
export function stacked(cards: Iterable<CardStack>): CardStack[] {
  const stacks = new Map<string, CardStack>();
  let total = 0;
  for (const card of cards) {
    total += card.count;
    if (total > MOST_CARDS) refuse(`A deck can hold at most ${MOST_CARDS} cards.`);
    const key = JSON.stringify([card.name, card.text, card.effect]);
    stacks.set(key, { ...card, count: card.count + (stacks.get(key)?.count ?? 0) });
    if (stacks.size > MOST_KINDS_OF_CARD) refuse(`A deck can hold at most ${MOST_KINDS_OF_CARD} different cards.`);
  }
  return [...stacks.values()];
}

/** The cards on one line of a list. */
export function* cardsListed(line: string): Generator<CardStack> {
  for (const item of line.split(BETWEEN_CARDS)) {
    const [head = '', text, effect, extra] = item.split('|', 4).map((part) => part.trim());
    if (extra) refuse(`${quoted(item.trim())} has too many parts. A card is: 3x name | text | effect.`);
    if (!head && !text) continue;
    const { name, count = 1 } = splitCount(head.replace(BULLET, ''));
    for (const each of builtIn(name) ?? [name]) yield stackOf(each, count, text, effect);
  }
}

export function refuseCommaList(typed: string): void {
  if (typed.includes(',') && !BETWEEN_CARDS.test(typed) && !typed.includes('|'))
    refuse(`${quoted(typed)} could be one card or several. Put semicolons between cards, or one after a single card.`);
}

/** Reads cards as typed: `3x Holed; Engine fire | It spreads; playing cards; chits 1-20`. */
export function readCardList(typed: string): CardStack[] {
  refuseCommaList(typed);
  return stacked(cardsListed(typed));
}
