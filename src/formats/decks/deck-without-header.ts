import { type CardStack, MOST_KINDS_OF_CARD } from '../../engine/decks.ts';
import { someNames } from '../../engine/names.ts';
import { lettersFor } from '../../geometry/letters.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { belowTitle, columnsIn, entriesOf, isTitled, titleNote } from '../columns.ts';
import { countIn, isNumeric, mayBeIds } from '../counts.ts';
import { filled, type Grid, type Row } from '../grid/grid.ts';
import type { Sheet } from '../sheet.ts';
import { at } from '../upload.ts';
import {
  cardsListed,
  LOOSE_COUNT_ADVICE,
  looseCounts,
  numberedNamesNote,
  refuseCommaList,
  stacked,
} from './card-list.ts';
import { type Cards, cardsOfEntries, checked, DECK_HEADINGS } from './card-rows.ts';

const ADD_HEADER = 'Add a first row of headings: name, count, text.';

/** With no header, the numbers are the counts, and the other columns are name, text (if any) and effect in that order. */
function cardsOfBareTable({ rows }: Grid, isEffect: (cell: string) => boolean): Cards {
  const { title, body } = belowTitle(rows);
  const columns = columnsIn(body);
  const numbers = columns.filter(isNumeric);
  const words = columns.filter((column) => !numbers.includes(column));
  const [counts, ...rivals] = numbers.filter((column) => !mayBeIds(column, column === columns[0]));
  const [first] = numbers;
  if (first && (!counts || rivals.length > 0 || words.length === 0))
    refuse(
      `Row ${body[0]?.number}: with no headings, column ${lettersFor(first.index)} (${first.cells.slice(0, 3).map(quoted).join(', ')}…) could be ids or counts. ${ADD_HEADER}`,
    );
  const [top] = body;
  const topCount = counts && top?.cells[counts.index];
  if (topCount && countIn(topCount) === undefined)
    refuse(`Row ${top.number}: ${quoted(topCount)} is neither a count nor a heading that is known. ${ADD_HEADER}`);
  const textless = words.length === 2 && words[1]?.cells.every(isEffect);
  const roles = new Map(
    ['name', ...(textless ? [] : ['text']), 'effect'].map((role, place) => [words[place]?.index, role]),
  );
  roles.set(counts?.index, 'count');
  const layout = Array.from({ length: words[3]?.index ?? (columns.at(-1)?.index ?? 0) + 1 }, (_, index) =>
    roles.get(index),
  );
  const cards = cardsOfEntries(entriesOf(body, layout), counts !== undefined);
  const read = layout.flatMap((role, index) => (role ? `${lettersFor(index)} as ${role}` : []));
  const how = `There are no headings, so column ${someNames(read, 'and')} were read.`;
  return { content: cards.content, notes: [...titleNote(title), how, ...cards.notes] };
}

// A spreadsheet quotes a lone cell that holds a comma.
const textOf = ({ cells }: Row): string => cells.join().replace(/^"([^"]*)"$/, '$1');

function* cardsOnLines(lines: readonly Row[]): Generator<CardStack> {
  for (const line of lines)
    yield* at(`Row ${line.number}`, () => stacked(cardsListed(textOf(line), lines.length > 1)).map(checked));
}

/** A list such as `Holed (3)` is a table of two columns, and its numbers are doubted as a table's are. */
function cardsOfLooseCounts(lines: readonly Row[]): Cards | undefined {
  const items = lines
    .flatMap((line) =>
      textOf(line)
        .split(';', MOST_KINDS_OF_CARD + 1)
        .map((item) => ({ number: line.number, item })),
    )
    .filter(({ item }) => item.trim());
  const pairs = looseCounts(items.slice(0, MOST_KINDS_OF_CARD + 1).map(({ item }) => item));
  if (!pairs) return undefined;
  if (items.length > MOST_KINDS_OF_CARD) refuse(`A deck can hold at most ${MOST_KINDS_OF_CARD} different cards.`);
  const counts = { index: 0, cells: pairs.map(({ count }) => count) };
  if (mayBeIds(counts, pairs[0]?.countFirst ?? false)) refuse(`Row ${items[0]?.number}: ${LOOSE_COUNT_ADVICE}`);
  const entries = pairs.map(({ name, count }, index) => ({
    number: items[index]?.number ?? 0,
    cells: new Map(Object.entries({ name, count })),
  }));
  const { content, notes } = cardsOfEntries(entries, true);
  return { content, notes: ['The numbers were read as counts. To keep one in a name, write 1x before it.', ...notes] };
}

function cardsOfList(lines: readonly Row[]): Cards {
  const content = stacked(cardsOnLines(lines));
  return { content, notes: numberedNamesNote(content) };
}

function cardsOfLines(lines: readonly Row[]): Cards {
  const title = isTitled(lines, DECK_HEADINGS) ? lines.slice(0, 1) : [];
  const body = lines.slice(title.length);
  // Under that heading it is a table of one column, in which a semicolon is part of a name.
  if (/^name$/i.test(title[0]?.cells[0] ?? '')) {
    const entries = body.map((line) => ({ number: line.number, cells: new Map([['name', textOf(line)]]) }));
    return cardsOfEntries(entries, false);
  }
  if (lines.length === 1) refuseCommaList(lines[0]?.cells[0] ?? '');
  const { content, notes } = cardsOfLooseCounts(body) ?? cardsOfList(body);
  return { content, notes: [...titleNote(title), ...notes] };
}

export function cardsWithoutHeader({ grids, lines }: Sheet, isEffect: (cell: string) => boolean): Cards {
  const isTable = ({ rows }: Grid): boolean => rows.filter((row) => filled(row).length > 1).length * 2 > rows.length;
  const tables = grids.filter(isTable);
  const counted = tables.find(({ rows }) => {
    const numbers = columnsIn(belowTitle(rows).body).map(isNumeric);
    return numbers.includes(true) && (rows.length > 1 || numbers.filter(Boolean).length === 1);
  });
  const plainlyCells = lines.length === 0 || lines.every(({ cells }) => cells[0]?.includes('\t'));
  const table = counted ?? (plainlyCells ? grids[0] : undefined);
  if (table) return cardsOfBareTable(table, isEffect);
  const listed = lines.some(({ cells: [line = ''] }) => /\d ?[x×] |\|/i.test(line));
  const divided = tables[0]?.rows.find((row) => filled(row).length > 1);
  if (divided && lines.length > 1 && !listed)
    refuse(`Row ${divided.number} could be several cards, or one card and its text. ${ADD_HEADER}`);
  return cardsOfLines(lines);
}
