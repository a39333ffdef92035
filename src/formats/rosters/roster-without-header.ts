import { someNames } from '../../engine/names.ts';
import type { RuleSet } from '../../engine/rule-set.ts';
import { refuse } from '../../report/refusal.ts';
import { quoted } from '../../report/text.ts';
import { belowTitle, columnsIn, type Entry, entriesOf, type Headings, isTitled, titleNote } from '../columns.ts';
import { isNumeric, mayBeIds } from '../counts.ts';
import { numberedNamesNote, splitCount, unbulleted } from '../decks/card-list.ts';
import { filled, type Grid, type Row } from '../grid/grid.ts';
import type { Sheet } from '../sheet.ts';
import { at, type Reading } from '../upload.ts';
import {
  kindCalled,
  LEADING_COLUMNS,
  MOST_ROSTER_ROWS,
  type RosterKind,
  rosterColumns,
  rosterHeadings,
  rosterKinds,
} from './kinds.ts';

/** `flak: 2x Bofors, gun: 40mm; 3x Stuka` */
function entriesOfLines(
  lines: readonly Row[],
  kinds: readonly RosterKind[],
  headings: Headings,
  hint: string,
): Entry[] {
  const items = lines.flatMap(({ number, cells: [line = ''] }) =>
    line
      .split(';', MOST_ROSTER_ROWS + 1)
      .map((item, index) => ({ number: lines.length > 1 ? number : index + 1, item: unbulleted(item) }))
      .filter(({ item }) => item),
  );
  return items.slice(0, MOST_ROSTER_ROWS + 1).map(({ number, item }) =>
    at(`Row ${number}`, () => {
      const [head = '', ...options] = item.split(/(?<!\d),|,(?!\d)/, 50);
      const [before = '', ...after] = head.split(':');
      const kind = after.length > 0 ? kindCalled(kinds, before) : undefined;
      const { name, count } = splitCount(kind ? after.join(':') : head);
      const cells = new Map([['name', name]]);
      if (kind) cells.set('kind', kind.kind);
      if (count) cells.set('count', String(count));
      for (const option of options) {
        const [, label = '', value = ''] = /^([^:=]*)[:=](.*)$/s.exec(option) ?? [];
        cells.set(
          headings(label) ?? refuse(`${quoted(option.trim())} could belong to any column. ${hint}`),
          value.trim(),
        );
      }
      return { number, cells };
    }),
  );
}

/** Two columns, one of words and one of numbers that cannot be ids. */
function namesAndCounts({ rows }: Grid): Reading<Entry[]> | undefined {
  const { title, body } = belowTitle(rows);
  const columns = columnsIn(body);
  const [counts] = columns.filter(isNumeric);
  const names = columns.find((column) => !isNumeric(column));
  if (columns.length !== 2 || !counts || !names || mayBeIds(counts, counts === columns[0])) return undefined;
  if (body.length < 2 || names.cells.some((name) => name.includes(':'))) return undefined;
  const content = body.map(({ number, cells }) => ({
    number,
    cells: new Map(Object.entries({ name: cells[names.index] ?? '', count: cells[counts.index] || '1' })),
  }));
  return { content, notes: [...titleNote(title), 'There are no headings, so the numbers were read as counts.'] };
}

export function entriesWithoutHeader({ grids, lines }: Sheet, rules: RuleSet): Reading<Entry[]> {
  const [kinds, columns] = [rosterKinds(rules), rosterColumns(rules)];
  const hint = `Add a first row of headings, from ${someNames(columns, 'and')}. /roster export gives a file to start from.`;
  for (const { rows } of grids) {
    const { title, body } = belowTitle(rows);
    if (body.length === 0 || !body.every(({ cells: [kind, name] }) => name && kindCalled(kinds, kind))) continue;
    const odd = body.find(
      ({ cells }) => cells.length !== columns.length && cells.slice(LEADING_COLUMNS.length).some(Boolean),
    );
    if (odd) refuse(`Row ${odd?.number} has cells that could belong to any column. ${hint}`);
    const note = `There are no headings, so the columns were read in the order of ours: ${LEADING_COLUMNS.join(', ')}…`;
    return { content: entriesOf(body, columns), notes: [...titleNote(title), note] };
  }
  const paired = grids.flatMap((grid) => namesAndCounts(grid) ?? [])[0];
  if (paired) return paired;
  const divided = grids.flatMap(({ rows }) => rows).find((row) => filled(row).length > 1);
  const tabular =
    lines.length > 1 && lines.every(({ cells: [line = ''] }) => /[;\t]./.test(line) && !line.includes(':'));
  if (lines.length === 0 || tabular)
    refuse(`Row ${divided?.number} has cells that could belong to any column. ${hint}`);
  const title = isTitled(lines, rosterHeadings(rules)) ? lines.slice(0, 1) : [];
  const content = entriesOfLines(lines.slice(title.length), kinds, rosterHeadings(rules), hint);
  const named = content.map(({ cells }) => ({ name: cells.get('name') ?? '', count: Number(cells.get('count') ?? 1) }));
  return { content, notes: [...titleNote(title), ...numberedNamesNote(named)] };
}
