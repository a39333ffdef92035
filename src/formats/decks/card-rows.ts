import { type CardStack, checkCards, countCards, MOST_CARDS } from '../../engine/decks.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { type Entry, headingsFor, isTotal, rowsNote } from '../columns.ts';
import { COUNT_HEADINGS, countIn } from '../counts.ts';
import { at, type Reading } from '../upload.ts';
import { expanded, splitCount, stackOf } from './card-list.ts';

export type Cards = Reading<CardStack[]>;

export const DECK_HEADINGS = headingsFor({
  name: ['card', 'cards', 'card name', 'title', 'card title', 'chit'],
  count: [...COUNT_HEADINGS, 'number of cards', 'no. of cards', 'number of copies'],
  text: ['description', 'card text', 'rules', 'rules text', 'flavour', 'flavour text', 'flavor text', 'notes'],
  effect: ['effects'],
});
const LONGEST_EFFECT = 200;

function countOf(cell: string): number {
  const count = countIn(cell);
  if (count !== undefined && count <= MOST_CARDS) return count;
  return refuse(`The count must be a whole number from 0 to ${MOST_CARDS}, not ${quoted(cell)}.`);
}

export function checked(card: CardStack): CardStack {
  checkCards([card]);
  if ((card.effect?.length ?? 0) > LONGEST_EFFECT)
    refuse(`The effect of ${quoted(card.name)} is over ${LONGEST_EFFECT} characters. Put prose in the text column.`);
  return card;
}

export function cardsOfEntries(entries: readonly Entry[], counted: boolean): Cards {
  const cards: CardStack[] = [];
  const [blank, none, totals]: [number[], number[], number[]] = [[], [], []];
  for (const { number, cells } of entries)
    at(`Row ${number}`, () => {
      const [named = '', cell] = [cells.get('name'), cells.get('count')];
      const { name, count = 1 } = counted ? { name: named, count: cell ? countOf(cell) : 1 } : splitCount(named);
      const sums = number === entries.at(-1)?.number && cards.length > 1 && count === countCards(cards);
      if (sums && (!name || [...cells.values()].some(isTotal))) totals.push(number);
      else if (isTotal(name) && counted && count > 1 && cards.length > 1 && cells.size <= 2)
        refuse(
          `${quoted(name)} looks like a total, but the cards above come to ${countCards(cards)}. Delete or rename it.`,
        );
      else if (count === 0) none.push(number);
      else {
        if (counted && !cell) blank.push(number);
        cards.push(...expanded(checked(stackOf(name, count, cells.get('text'), cells.get('effect')))));
        if (cards.length > MOST_CARDS) refuse(`A deck can hold at most ${MOST_CARDS} cards.`);
      }
    });
  return {
    content: cards,
    notes: [
      ...rowsNote('Taken as one card, having no count', blank),
      ...rowsNote('Left out, having a count of 0', none),
      ...rowsNote('Left out as a total', totals),
    ],
  };
}
