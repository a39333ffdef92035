import { type CardStack, MOST_CARDS, MOST_KINDS_OF_CARD } from '../../engine/decks.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';

/** Longer than any card's name, text and effect together. */
const LONGEST_ITEM = 1000;
const RANKS = 'Ace 2 3 4 5 6 7 8 9 10 Jack Queen King'.split(' ');
const SUITS = ['Spades', 'Hearts', 'Diamonds', 'Clubs'];
const PACK = /^(?:standard )?playing cards( (?:with|and|\+) jokers)?$/i;
const CHITS = /^(?:numbered )?chits (\d{1,6}) ?(?:[-–]|to) ?(\d{1,6})$/i;
const BULLET = /^(?:[-*•–]|\d{1,4}[.)]) /;
const COUNT_FIRST = /^(-?\d+(?:[.,]\d+)?) ?(?:[×*] ?|[xX](?: |$)|x(?=\p{L}))(.*)$/u;
const COUNT_LAST = /^(.+?) \(?(?:× ?|x ?|X)(\d+)\)?$/;
// As in 3 Holed, Holed (3), Holed: 3 and Holed - 3; but not 3 of Hearts, 88 mm or Bf 109.
const LOOSE_COUNT = /^(\d{1,4}) (\p{Lu}.*)$|^(.{1,200}?)(?: \(| ?[:=] ?| [-–—] )(\d{1,4})\)?$/u;
const COMMA_BEFORE_COUNT = /,(?= ?\d{1,4} ?(?:x |×))/;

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

/** A card, or the whole set that its name stands for. */
export const expanded = (card: CardStack): CardStack[] =>
  builtIn(card.name)?.map((name) => ({ ...card, name })) ?? [card];

export const unbulleted = (item: string): string => item.trim().replace(BULLET, '');

export const LOOSE_COUNT_ADVICE =
  'The numbers could be counts, ids or parts of the names. Write each count with an x, as in 3x Holed or 1x 88 Flak.';

/** The parts of a list in which every item has a number that may be its count, though it lacks an x. */
export function looseCounts(
  items: readonly string[],
): { name: string; count: string; countFirst: boolean }[] | undefined {
  const parted = items.map(unbulleted).flatMap((item) => {
    const [, leading, after, name = after, count = leading] = LOOSE_COUNT.exec(item) ?? [];
    const marked = item.includes('|') || COUNT_FIRST.test(item);
    return name && count && !marked ? { name, count, countFirst: leading !== undefined } : [];
  });
  // Where two share a name, as in Hit (1) and Hit (2), the numbers tell them apart.
  return items.length > 1 && new Set(parted.map(({ name }) => name)).size === items.length ? parted : undefined;
}

export function numberedNamesNote(things: readonly { name: string; count: number }[]): string[] {
  const numbered = things.length > 1 && things.every(({ name, count }) => count === 1 && /^\d+ | \d+$/.test(name));
  return numbered ? ['The numbers were read as parts of the names. For three of something, write 3x before it.'] : [];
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

const headOf = (item: string): ReturnType<typeof splitCount> => splitCount(unbulleted(item.split('|', 1)[0] ?? ''));
const isLowerCase = (name: string): boolean => /^\p{Ll}/u.test(name);

function refuseUnparted(typed: string): never {
  refuse(`${quoted(typed)} could be one card or several. Put semicolons between cards, or one after a single card.`);
}

/** Whether a semicolon is part of a card's text or effect, and so does not begin another. */
function carriesOn(card: string, next: string, oneOfSeveralLines: boolean): boolean {
  const parts = card.split('|', 3).length;
  if (parts === 1 && !oneOfSeveralLines) return false;
  const { name, count } = headOf(next);
  if (count !== undefined || builtIn(name)) return false;
  const midSentence = isLowerCase(name) && !isLowerCase(headOf(card).name);
  if ((parts > 1 && oneOfSeveralLines) || (parts > 2 && midSentence)) return true;
  if (midSentence)
    refuse(
      `${quoted(name)} could be another card, or more of the one before. Put 1x before it, or a comma for its semicolon.`,
    );
  return false;
}

/** Semicolons part the cards, and so does a comma before a count. */
function* itemsOn(line: string, oneOfSeveralLines: boolean): Generator<string> {
  let card = '';
  for (const piece of line.split(';').filter((each) => each.trim())) {
    if (card && card.length < LONGEST_ITEM && carriesOn(card, piece, oneOfSeveralLines)) {
      card += `;${piece}`;
      continue;
    }
    if (card) yield card;
    const items = piece.split(COMMA_BEFORE_COUNT);
    const mixed = items.length > 1 ? items.find((item) => /^[^|]*,/.test(item)) : undefined;
    if (mixed) refuseUnparted(mixed.trim());
    yield* items.slice(0, -1);
    card = items.at(-1) ?? '';
  }
  yield card;
}

/** The cards on one line of a list. */
export function* cardsListed(line: string, oneOfSeveralLines: boolean): Generator<CardStack> {
  for (const item of itemsOn(line, oneOfSeveralLines)) {
    const [head, text, effect, extra] = item.split('|', 4).map((part) => part.trim());
    if (extra) refuse(`${quoted(item.trim())} has too many parts. A card is: 3x name | text | effect.`);
    if (!head && !text) continue;
    const { name, count = 1 } = headOf(item);
    yield* expanded(stackOf(name, count, text, effect));
  }
}

export function refuseCommaList(typed: string): void {
  if (typed.includes(',') && !/[;|\n]/.test(typed) && !COMMA_BEFORE_COUNT.test(typed)) refuseUnparted(typed);
}

/** Reads cards as typed: `3x Holed; Engine fire | It spreads; playing cards; chits 1-20`. */
export function readCardList(typed: string): CardStack[] {
  refuseCommaList(typed);
  if (looseCounts(typed.split(/[;\n]/).filter((item) => item.trim()))) refuse(LOOSE_COUNT_ADVICE);
  const lines = typed.split('\n');
  return stacked(lines.flatMap((line) => stacked(cardsListed(line, lines.length > 1))));
}
