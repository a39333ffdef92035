import { someNames } from '../../engine/names.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { headingsFor } from '../grid/headings.ts';
import { type Answers, askWhether } from '../questions.ts';
import type { Layout } from './layout.ts';
import { type Across, readAcross } from './scale.ts';

interface Column {
  heading: string;
  cells: string[];
}

/** What each column of a table is for. */
export interface Roles {
  /** One, unless a roll chooses among them. */
  results: Column[];
  across?: Across;
  details: Column[];
}

/** A corner such as `d6 \ odds` says that a roll chooses among the columns, and this after a heading that it does not. */
export const NOTE_MARK = ' (note)';
const CORNER_MARK = /\\ ?(?:odds|difference|column)$/i;

const known = headingsFor({
  result: ['results', 'outcome', 'event', 'name', 'title', 'what happens'],
  text: ['description', 'effect', 'effects', 'game effect', 'details', 'meaning', 'explanation', 'rule', 'rules'],
  notes: 'note comment comments remarks special duration chance probability page flavour flavor'.split(' '),
});

export const isDescriptive = (heading: string): boolean => ['text', 'notes'].includes(known(heading) ?? '');
const headingsOf = (columns: readonly Column[]): string[] => columns.map(({ heading }) => heading);
const hasWords = ({ cells }: Column): boolean => cells.some((cell) => /\p{L}/u.test(cell));

/** The columns that a roll chooses among, of those that are not plainly descriptive. There may be none. */
function alternatives(open: readonly Column[], { captions }: Layout, answers: Answers): Column[] {
  if (open.length < 2) return [];
  if (CORNER_MARK.test(captions[0] ?? '')) return [...open];
  const names = headingsOf(open);
  const { scale, columns } = readAcross(names, captions, answers);
  // Headings such as “Player 1” or “2nd line” are names, and may well all apply.
  const named = scale !== 'odds' && columns.every(({ name, span }) => /\p{L}/u.test(name) && span?.low === span?.high);
  const scaled = named ? [] : open.filter((_, index) => columns[index]?.span);
  const results = new Set(scaled.flatMap(({ cells }) => cells).filter(Boolean));
  if (scaled.length > 0)
    return open.filter((column) => scaled.includes(column) || column.cells.some((cell) => results.has(cell)));
  if (open.some(({ heading }) => known(heading) === 'result')) return [];

  const text = `Is a roll read in only one of ${someNames(names.map(quoted))}?`;
  return askWhether(answers, 'columns', text, 'the roller picks a column', 'a roll gives the whole row')
    ? [...open]
    : [];
}

function withoutHeadings(columns: readonly Column[]): Roles {
  if (columns.length > 2) refuse('The columns have no headings. Add a row above them, such as d6, 1:2, 1:1, 2:1.');
  const cells = columns[0]?.cells.map((_, row) => columns.flatMap(({ cells }) => cells[row] || []).join(': ')) ?? [];
  return { results: [{ heading: '', cells }], details: [] };
}

export function rolesIn(layout: Layout, answers: Answers): Roles {
  const { entries, headings, captions } = layout;
  const columns = (entries[0]?.cells ?? []).map((_, index) => ({
    heading: headings?.[index] ?? '',
    cells: entries.map(({ cells }) => cells[index] ?? ''),
  }));
  if (!headings || columns.length < 2) return withoutHeadings(columns);
  const open = columns.filter(({ heading }) => heading && !isDescriptive(heading) && !heading.endsWith(NOTE_MARK));
  const chosen = alternatives(open, layout, answers);
  const named = columns.find(({ heading }) => known(heading) === 'result' && !heading.endsWith(NOTE_MARK));
  const worded = columns.find(
    (column) => hasWords(column) && known(column.heading) !== 'notes' && column.cells.every(Boolean),
  );
  const results = chosen.length > 0 ? chosen : [named ?? worded ?? columns[0] ?? []].flat();
  const details = columns
    .filter((column) => !results.includes(column) && column.cells.some(Boolean))
    .map(({ heading, cells }) => ({
      heading: (heading.endsWith(NOTE_MARK) ? heading.slice(0, -NOTE_MARK.length) : heading) || 'Note',
      cells,
    }));
  const across = chosen.length > 0 ? readAcross(headingsOf(chosen), captions, answers) : undefined;
  return { results, across, details };
}
