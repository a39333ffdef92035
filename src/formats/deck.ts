import { type CardStack, checkCards, countCards, MOST_CARDS } from '../engine/decks.ts';
import { someNames } from '../engine/names.ts';
import type { RuleSet } from '../engine/rule-set.ts';
import { refuse } from '../report/refusal.ts';
import { quoted } from '../report/text.ts';
import { cardsListed, refuseCommaList, splitCount, stacked, stackOf } from './card-list.ts';
import {
  belowTitle,
  COUNT_HEADINGS,
  columnName,
  type Entry,
  entriesOf,
  findHeader,
  headingKey,
  headingsFor,
  isTotal,
  type Listing,
  readListing,
  rowList,
  titleNote,
  wholeNumber,
} from './columns.ts';
import { filled, type Grid, type Row, writeCsv } from './rows.ts';
import type { Sheet } from './sheet.ts';
import { at, type NamedFile, passes, type Reading } from './upload.ts';

type Cards = Reading<CardStack[]>;

export const DECK_HEADINGS = headingsFor({
  name: ['card', 'cards', 'card name', 'title', 'card title', 'chit'],
  count: [...COUNT_HEADINGS, 'number of cards', 'no. of cards', 'number of copies'],
  text: ['description', 'card text', 'rules', 'rules text', 'flavour', 'flavour text', 'flavor text', 'notes'],
  effect: ['effects'],
});
const ID_HEADING = /^(?:card)?(?:id|ref|reference|serial|index|code|row)$/;
const LONGEST_EFFECT = 200;
const ADD_HEADER = 'Add a first row of headings: name, count, text.';

function countOf(cell: string): number {
  const count = wholeNumber(cell.replace(/^[x×] ?| ?[x×]$/i, ''));
  if (count !== undefined && count <= MOST_CARDS) return count;
  return refuse(`The count must be a whole number from 0 to ${MOST_CARDS}, not ${quoted(cell)}.`);
}

function checked(card: CardStack): CardStack {
  checkCards([card]);
  if ((card.effect?.length ?? 0) > LONGEST_EFFECT)
    refuse(`The effect of ${quoted(card.name)} is over ${LONGEST_EFFECT} characters. Put prose in the text column.`);
  return card;
}

function cardsOfEntries(entries: readonly Entry[], counted: boolean): Cards {
  const cards: CardStack[] = [];
  const [blank, none, totals]: [number[], number[], number[]] = [[], [], []];
  for (const { number, cells } of entries)
    at(`Row ${number}`, () => {
      const [named = '', cell] = [cells.get('name'), cells.get('count')];
      const { name, count = 1 } = counted ? { name: named, count: cell ? countOf(cell) : 1 } : splitCount(named);
      const sums = number === entries.at(-1)?.number && cards.length > 1 && count === countCards(cards);
      if (sums && (!name || [...cells.values()].some(isTotal))) totals.push(number);
      else if (isTotal(name) && counted && cells.size <= 2)
        refuse(
          `${quoted(name)} looks like a total, but the cards above come to ${countCards(cards)}. Delete or rename it.`,
        );
      else if (count === 0) none.push(number);
      else {
        if (counted && !cell) blank.push(number);
        cards.push(checked(stackOf(name, count, cells.get('text'), cells.get('effect'))));
      }
    });
  const note = (rows: number[], says: string): string[] => (rows.length > 0 ? [`${says}: ${rowList(rows)}.`] : []);
  return {
    content: cards,
    notes: [
      ...note(blank, 'Taken as one card, having no count'),
      ...note(none, 'Left out, having a count of 0'),
      ...note(totals, 'Left out as a total'),
    ],
  };
}

/** Whether numbers might be serial numbers: all different, and in one run, rising down the first column, or many. */
function mayBeIds(cells: readonly string[], first: boolean): boolean {
  const numbers = cells.flatMap((cell) => wholeNumber(cell) ?? []);
  if (numbers.length < 2 || new Set(numbers).size < numbers.length) return false;
  const rising = numbers.every((number, index) => number > (numbers[index - 1] ?? -1));
  const run = Math.max(...numbers) - Math.min(...numbers) === numbers.length - 1;
  return (rising && first) || (run && numbers.length >= (rising ? 3 : 5)) || numbers.length >= 8;
}

const mostlyNumbers = (cells: readonly string[]): boolean =>
  cells.filter((cell) => wholeNumber(cell) !== undefined).length * 2 > cells.length;

const isEffect = (ruleSets: readonly RuleSet[], effect: string): boolean =>
  ruleSets.some(({ decks }) => decks?.roles.some((role) => passes(() => decks.checkEffect(role, effect))));

function cardsOfListing({ entries, headings, unread, notes }: Listing, ruleSets: readonly RuleSet[]): Cards {
  if (!headings.has('name')) refuse('No column holds the cards’ names. Give one the heading name.');
  const counted = headings.has('count');
  const doubtful = unread.find(
    ({ heading, cells }) => mostlyNumbers(cells) && !ID_HEADING.test(headingKey(heading)) && !mayBeIds(cells, false),
  );
  if (doubtful && !counted)
    refuse(
      `The numbers under ${quoted(doubtful.heading)} may or may not be counts. Head that column count, or add a count column.`,
    );
  // A club's own deck often has its prose under “Effect”.
  const effects = entries.flatMap(({ cells }) => cells.get('effect') ?? []);
  const prose = effects.length > 0 && !headings.has('text') && !effects.some((effect) => isEffect(ruleSets, effect));
  const asText = ({ number, cells }: Entry): Entry => ({
    number,
    cells: new Map([...cells].map(([column, cell]) => [column === 'effect' ? 'text' : column, cell])),
  });
  const cards = cardsOfEntries(prose ? entries.map(asText) : entries, counted);
  return {
    content: cards.content,
    notes: [...notes, ...(prose ? ['The effect column was read as the cards’ text.'] : []), ...cards.notes],
  };
}

function columnsIn(rows: readonly Row[]): { index: number; cells: string[] }[] {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => ({
    index,
    cells: rows.flatMap(({ cells }) => cells[index] || []),
  })).filter(({ cells }) => cells.length > 0);
}

/** With no header, the numbers are the counts, and the other columns are name, text and effect in that order. */
function cardsOfBareTable({ rows, fault }: Grid): Cards {
  if (fault) refuse(fault);
  const { title, body } = belowTitle(rows);
  const columns = columnsIn(body);
  const numbers = columns.filter(({ cells }) => mostlyNumbers(cells));
  const words = columns.filter((column) => !numbers.includes(column));
  const [counts, ...rivals] = numbers.filter((column) => !mayBeIds(column.cells, column === columns[0]));
  const [first] = numbers;
  if (first && (!counts || rivals.length > 0 || words.length === 0))
    refuse(
      `Row ${body[0]?.number}: with no headings, column ${columnName(first.index)} (${first.cells.slice(0, 3).map(quoted).join(', ')}…) could be ids or counts. ${ADD_HEADER}`,
    );
  const roles = new Map(['name', 'text', 'effect'].map((role, place) => [words[place]?.index, role]));
  roles.set(counts?.index, 'count');
  const layout = Array.from({ length: words[3]?.index ?? (columns.at(-1)?.index ?? 0) + 1 }, (_, index) =>
    roles.get(index),
  );
  const cards = cardsOfEntries(entriesOf(body, layout), counts !== undefined);
  const read = layout.flatMap((role, index) => (role ? `${columnName(index)} as ${role}` : []));
  const how = `There are no headings, so column ${someNames(read, 'and')} were read.`;
  return { content: cards.content, notes: [...titleNote(title), how, ...cards.notes] };
}

function* cardsOnLines(lines: readonly Row[]): Generator<CardStack> {
  for (const { number, cells } of lines) {
    // A spreadsheet quotes a lone cell that holds a comma.
    const line = cells.join().replace(/^"([^"]*)"$/, '$1');
    yield* at(`Row ${number}`, () => stacked(cardsListed(line)).map(checked));
  }
}

function cardsOfLines(lines: readonly Row[]): Cards {
  const [first, ...rest] = lines;
  const top = first?.cells[0] ?? '';
  const gaps = lines.filter((line, index) => (lines[index + 1]?.number ?? 0) > line.number + 1);
  const setApart = gaps.length === 1 && gaps[0] === first && rest.length > 1 && !/\d ?[x×]|[x×] ?\d|;/i.test(top);
  const titled = rest.length > 0 && (setApart || DECK_HEADINGS(top) === 'name' || /^#|:$/.test(top));
  if (rest.length === 0) refuseCommaList(top);
  const content = stacked(cardsOnLines(titled ? rest : lines));
  const numbered = content.length > 1 && content.every(({ name, count }) => count === 1 && /^\d+ | \d+$/.test(name));
  return {
    content,
    notes: [
      ...titleNote(titled && first ? [first] : []),
      ...(numbered ? ['The numbers were read as parts of the names. For three of a card, write 3x before it.'] : []),
    ],
  };
}

function cardsWithoutHeader({ grids, lines }: Sheet): Cards {
  const isTable = ({ rows }: Grid): boolean => rows.filter((row) => filled(row).length > 1).length * 2 > rows.length;
  const tables = grids.filter(isTable);
  const counted = tables.find(({ rows }) => {
    const numbers = columnsIn(belowTitle(rows).body).map(({ cells }) => mostlyNumbers(cells));
    return numbers.includes(true) && (rows.length > 1 || numbers.filter(Boolean).length === 1);
  });
  const plainlyCells = lines.length === 0 || lines.every(({ cells }) => cells[0]?.includes('\t'));
  const table = counted ?? (plainlyCells ? grids[0] : undefined);
  if (table) return cardsOfBareTable(table);
  const listed = lines.some(({ cells: [line = ''] }) => /\d ?[x×] |\|/i.test(line));
  const divided = tables[0]?.rows.find((row) => filled(row).length > 1);
  if (divided && lines.length > 1 && !listed)
    refuse(`Row ${divided.number} could be several cards, or one card and its text. ${ADD_HEADER}`);
  return cardsOfLines(lines);
}

/** `ruleSets` supply the vocabulary of effects. */
export function readDeck(sheet: Sheet, ruleSets: readonly RuleSet[]): Cards {
  const header = findHeader(sheet, DECK_HEADINGS);
  const read = header ? cardsOfListing(readListing(header, DECK_HEADINGS), ruleSets) : cardsWithoutHeader(sheet);
  const content = stacked(read.content);
  checkCards(content);
  const unknown = content.filter(({ effect }) => effect && !isEffect(ruleSets, effect)).map(({ name }) => quoted(name));
  const warning = `No rules know the effect of ${someNames(unknown, 'and')}. The deck can be dealt, but cannot stand in for one of ours.`;
  return { content, notes: [...read.notes, ...(unknown.length > 0 ? [warning] : [])] };
}

export function writeDeck(name: string, cards: readonly CardStack[]): NamedFile {
  return writeCsv(name, [
    ['name', 'count', 'text', 'effect'],
    ...cards.map(({ name, count, text = '', effect = '' }) => [name, count, text, effect]),
  ]);
}
