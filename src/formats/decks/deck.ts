import { type CardStack, checkCards, LONGEST_EFFECT, MOST_CARDS } from '../../engine/cards/decks.ts';
import type { RuleSet } from '../../engine/contract/rule-set.ts';
import { someNames } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { type Column, isNumeric } from '../entries/columns.ts';
import {
  COUNT_HEADINGS,
  checkedDetails,
  countIn,
  detailColumns,
  detailsNote,
  type Entry,
  mentionsTotal,
  splitCount,
} from '../entries/entry.ts';
import { type Line, readList, withCounts } from '../entries/list.ts';
import { readTable } from '../entries/table.ts';
import { writeCsv } from '../exports/csv.ts';
import { filled, type Grid } from '../grid/grid.ts';
import { headingsFor } from '../grid/headings.ts';
import type { Answers } from '../questions.ts';
import { at, type NamedFile, passes, type Reading } from '../upload.ts';
import { expanded, listedCards, paragraphed, stacked } from './card-list.ts';

const IN_DECK = ['in deck', 'cards in deck', 'no. in deck', 'number in deck'];
const ASIDES = ['notes', 'flavour', 'flavour text', 'flavor text'];
export const DECK_HEADINGS = headingsFor({
  name: ['card', 'cards', 'card name', 'title', 'card title', 'chit', 'karte', 'nom', 'carte', 'carta'],
  count: [
    ...COUNT_HEADINGS,
    'number of cards',
    'no. of cards',
    'number of copies',
    'card count',
    '# of cards',
    ...IN_DECK,
  ],
  text: ['description', 'desc', 'what happens', 'card text', 'rule', 'rules', 'rules text', ...ASIDES],
  effect: ['effects', 'game effect'],
});

const NUMBERS = 'card numbers';
const endsOf = (run: string): number[] =>
  /^(\d{1,4})(?: ?[-–] ?(\d{1,4}))?$/
    .exec(run)
    ?.slice(1)
    .map((end, _, [first]) => Number(end ?? first)) ?? [];

/** `1-4`, `5`, `6-9`: each run of serial numbers is that many cards. */
const areRuns = (cells: readonly string[]): boolean =>
  cells.length > 1 &&
  cells.some((cell) => /[-–]/.test(cell)) &&
  cells.every((cell, index) => endsOf(cell)[0] === (endsOf(cells[index - 1] ?? '0')[1] ?? 0) + 1);

function cardOf({ cells, details, headings }: Entry): CardStack {
  const [named = '', cell, text, effect] = ['name', 'count', 'text', 'effect'].map((column) => cells.get(column));
  const read = headings && !headings.has('count') ? splitCount(named) : { name: named, count: countIn(cell ?? '1') };
  if (cell !== undefined && (read.count ?? Infinity) > MOST_CARDS)
    refuse(`The count must be a whole number from 0 to ${MOST_CARDS}, not ${quoted(cell)}.`);
  const [first = 0, last = 0] = endsOf(cells.get(NUMBERS) ?? '');
  const name = read.name.replace(/\s+/g, ' ');
  if ((effect?.length ?? 0) > LONGEST_EFFECT)
    refuse(`The effect of ${quoted(name)} is over ${LONGEST_EFFECT} characters. Put prose in the text column.`);
  const card = {
    name,
    count: (read.count ?? 1) * (last - first + 1),
    ...(text && { text }),
    ...(effect && { effect }),
    ...checkedDetails(details),
  };
  checkCards([card]);
  return card;
}

function* cardsOf(entries: readonly Entry[], placed: boolean): Generator<CardStack> {
  for (const entry of entries) yield* at(placed ? `Row ${entry.number}` : '', () => expanded(cardOf(entry)));
}

function readListed({ rows, lines = rows }: Grid, answers: Answers): Reading<Entry[]> {
  // Under that heading it is a table of one column, in which a semicolon is part of a name.
  const column = /^name$/i.test(rows.slice(0, 1).flatMap(filled).join());
  const whole = ({ number, text }: Line): Entry => ({ number, cells: new Map([['name', text]]), details: [] });
  return readList(paragraphed(lines, answers), DECK_HEADINGS, answers, column ? (all) => all.map(whole) : listedCards);
}

/** A club's own deck often has its prose under “Effect”, and at most some notes beside it. */
function effectAsText(entry: Entry): Entry {
  const { cells, details, headings } = entry;
  const [effect = '', value] = [cells.get('effect'), cells.get('text')];
  const notes = value ? [{ label: headings?.get('text') ?? '', value }] : [];
  return { ...entry, cells: new Map([...cells, ['text', effect], ['effect', '']]), details: [...details, ...notes] };
}

/** `ruleSets` supply the vocabulary of effects. */
export function readDeck(grid: Grid, answers: Answers, ruleSets: readonly RuleSet[]): Reading<CardStack[]> {
  const isEffect = (effect: string): boolean =>
    ruleSets.some(
      ({ decks, records }) =>
        records.tracks?.isChange(effect) || decks?.roles.some((role) => passes(() => decks.checkEffect(role, effect))),
    );
  function claim(columns: Column[], headed: boolean): void {
    const numbered = columns.find(({ cells }) => areRuns(cells));
    if (numbered && !columns.some(({ label }) => DECK_HEADINGS(label) === 'count')) numbered.role = NUMBERS;
    if (headed) return;
    const words = columns.filter((column) => !isNumeric(column) && !column.role);
    const roles =
      words.length === 2 && words[1]?.cells.every(isEffect) ? ['name', 'effect'] : ['name', 'text', 'effect'];
    for (const [place, column] of words.entries()) column.role = roles[place];
  }
  const read =
    readTable(grid, { headings: DECK_HEADINGS, doubtsNumbers: true, claim }, answers) ?? readListed(grid, answers);
  const headings = read.content[0]?.headings;
  const textless = headings?.has('effect') && /^(?:notes|)$/i.test(headings.get('text') ?? '');
  const prose =
    textless && !read.content.some(({ cells }) => cells.has('effect') && isEffect(cells.get('effect') ?? ''));
  const content = stacked(cardsOf(prose ? read.content.map(effectAsText) : read.content, true));
  checkCards(content);
  const unknown = content.filter(({ effect }) => effect && !isEffect(effect)).map(({ name }) => quoted(name));
  const warning = `No rules know the effect of ${someNames(unknown, 'and')}. It is shown with the card, but the deck cannot stand in for one of ours.`;
  const notes = [prose ? ['The effect column was read as the cards’ text.'] : [], unknown.length > 0 ? [warning] : []];
  return { content, notes: [...read.notes, ...notes.flat(), ...detailsNote(content)] };
}

/** Cards typed into a command, which has no preview to ask in: `3x Holed; Engine fire | It spreads; chits 1-20`. */
export function readCardList(typed: string): CardStack[] {
  const entries = listedCards(typed.split('\n').map((text, index) => ({ number: index + 1, text })));
  const { content } = withCounts(entries, { count: 'no' });
  const counts = withCounts(entries, { count: 'yes' }).content;
  if (
    entries.length > 1 &&
    counts.every(({ cells }, index) => cells.has('count') && !content[index]?.cells.has('count'))
  )
    refuse(
      'The numbers could be counts, ids or parts of the names. Write each count with an x, as in 3x Holed or 1x 88 Flak.',
    );
  return stacked(cardsOf(content, false));
}

export function writeDeck(name: string, cards: readonly CardStack[]): NamedFile {
  const { labels, cells } = detailColumns(cards);
  return writeCsv(name, [
    ['name', 'count', 'text', 'effect', ...labels],
    ...cards.flatMap(({ name, count, text = '', effect = '' }, index) => {
      const rest = [text, effect, ...(cells[index] ?? [])];
      // A card called Total goes one to a row, where it cannot pass for the sum of the rest.
      return [name, ...rest].some(mentionsTotal)
        ? Array.from({ length: count }, () => [name, 1, ...rest])
        : [[name, count, ...rest]];
    }),
  ]);
}
