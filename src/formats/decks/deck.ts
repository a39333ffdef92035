import { type CardStack, checkCards } from '../../engine/decks.ts';
import { someNames } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { type Entry, findHeader, isNotes, isTotal, type Listing, readListing, renamed } from '../columns.ts';
import { firstOfWords, refusePossibleCounts } from '../counts.ts';
import { writeCsv } from '../exports/csv.ts';
import type { Sheet } from '../sheet.ts';
import { type NamedFile, passes } from '../upload.ts';
import { stacked } from './card-list.ts';
import { type Cards, cardsOfEntries, DECK_HEADINGS } from './card-rows.ts';
import { cardsWithoutHeader } from './deck-without-header.ts';

const isEffect = (ruleSets: readonly RuleSet[], effect: string): boolean =>
  ruleSets.some(({ decks }) => decks?.roles.some((role) => passes(() => decks.checkEffect(role, effect))));

function effectAsText({ number, cells }: Entry): Entry {
  const text = ['effect', 'text'].flatMap((column) => cells.get(column) ?? []).join(' · ');
  return { number, cells: new Map([...cells, ['text', text], ['effect', '']]) };
}

function cardsOfListing({ entries, headings, unread, notes }: Listing, ruleSets: readonly RuleSet[]): Cards {
  const counted = headings.has('count');
  if (!counted) refusePossibleCounts(unread);
  const nameless = !headings.has('name');
  if (nameless && !headings.has('text')) refuse('No column holds the cards’ names. Give one the heading name.');
  const named = nameless ? entries.map((entry) => renamed(entry, 'text', 'name')) : entries;
  // A club's own deck often has its prose under “Effect”.
  const effects = entries.flatMap(({ cells }) => cells.get('effect') ?? []);
  const textless = !headings.has('text') || isNotes(headings.get('text'));
  const prose = effects.length > 0 && textless && !effects.some((effect) => isEffect(ruleSets, effect));
  const cards = cardsOfEntries(prose ? named.map(effectAsText) : named, counted);
  return {
    content: cards.content,
    notes: [
      ...notes,
      ...(nameless ? ['The text column was read as the cards’ names.'] : []),
      ...(prose ? ['The effect column was read as the cards’ text.'] : []),
      ...cards.notes,
    ],
  };
}

/** `ruleSets` supply the vocabulary of effects. */
export function readDeck(sheet: Sheet, ruleSets: readonly RuleSet[]): Cards {
  const header = findHeader(sheet, DECK_HEADINGS);
  const listing = header && readListing(header, DECK_HEADINGS, { column: 'name', pick: firstOfWords });
  const read = listing
    ? cardsOfListing(listing, ruleSets)
    : cardsWithoutHeader(sheet, (cell) => isEffect(ruleSets, cell));
  const content = stacked(read.content);
  checkCards(content);
  const unknown = content.filter(({ effect }) => effect && !isEffect(ruleSets, effect)).map(({ name }) => quoted(name));
  const warning = `No rules know the effect of ${someNames(unknown, 'and')}. The deck can be dealt, but cannot stand in for one of ours.`;
  return { content, notes: [...read.notes, ...(unknown.length > 0 ? [warning] : [])] };
}

export function writeDeck(name: string, cards: readonly CardStack[]): NamedFile {
  return writeCsv(name, [
    ['name', 'count', 'text', 'effect'],
    // A card called Total goes one to a row, where it cannot pass for the sum of the rest.
    ...cards.flatMap(({ name, count, text = '', effect = '' }) =>
      [name, text].some(isTotal)
        ? Array.from({ length: count }, () => [name, 1, text, effect])
        : [[name, count, text, effect]],
    ),
  ]);
}
