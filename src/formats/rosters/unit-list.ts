import type { Detail } from '../../engine/contract/details.ts';
import type { Entry } from '../entries/entry.ts';
import { type Line, POINTS } from '../entries/list.ts';
import type { Headings } from '../grid/headings.ts';
import { unbulleted } from '../grid/titles.ts';
import { kindCalled, MOST_ROSTER_ROWS, type RosterKind } from './kinds.ts';
import { choiceIn } from './meanings.ts';

/** A colon after the points ends the name. */
const POINTS_AND_COLON = new RegExp(`${POINTS.source}:?`, 'i');
/** As army builders write a unit's equipment, on the lines below it. */
const EQUIPMENT = /^[.◦] /;
const EXTRA = 'Extra';
/** `bombs: 2`, `quality 3` or `24 figures`. */
const OPTION_FORMS = [
  /^(?<label>[^:=]+)[:=](?<value>.+)$/s,
  /^(?<label>\p{L}+) (?<value>\d+)$/u,
  /^(?<value>\d+) (?<label>\p{L}+)$/u,
];
/** What follows a name in brackets, or after a dash or colon. */
const AFTER_NAME = / \(([^()]{1,200})\)|(?:: | [-–—] )([^():]{1,200})$/g;

function optionIn(text: string): Detail {
  const { label = EXTRA, value = text } =
    OPTION_FORMS.map((form) => form.exec(text.trim())?.groups).find(Boolean) ?? {};
  return { label: label.trim(), value: value.trim() };
}

function entryOf(number: number, item: string, kinds: readonly RosterKind[], headings: Headings): Entry {
  const points = POINTS.exec(item)?.[1];
  const columnOf = ({ label, value }: Detail): string | undefined =>
    (value === '1' && headings(`${label}s`)) || headings(label);
  const isKnown = (word: string): boolean =>
    kinds.some(({ fields }) => [fields.profile, fields.type].some((field) => field && choiceIn(field, word)));
  const line = item
    .replace(POINTS_AND_COLON, (all) => (all.endsWith(':') ? ',' : ''))
    .replace(AFTER_NAME, (all, bracketed: string = '', after: string = '') => {
      if (isKnown(bracketed)) return `, Type: ${bracketed}`;
      const [first = ''] = `${bracketed}${after}`.split(',', 1);
      return columnOf(optionIn(first)) ? `, ${bracketed}${after}` : all;
    });
  const [head = '', ...options] = line.split(/(?<!\d),|,(?!\d)/, 50);
  const [before = '', ...after] = head.split(':');
  const kind = after.length > 0 ? kindCalled(kinds, before) : undefined;
  const entry: Entry = { number, cells: new Map([['name', kind ? after.join(':') : head]]), details: [] };
  if (kind) entry.cells.set('kind', kind.kind);
  if (points) entry.details.push({ label: 'Points', value: points });
  for (const option of options.filter((each) => each.trim()).map(optionIn)) {
    const column = columnOf(option);
    if (column) entry.cells.set(column, option.value);
    else entry.details.push(option);
  }
  return entry;
}

/** `flak: 2x Bofors, gun: 40mm; 3x Stuka` */
export function listedUnits(lines: readonly Line[], kinds: readonly RosterKind[], headings: Headings): Entry[] {
  const entries: Entry[] = [];
  for (const { number, text, section } of lines) {
    const above = EQUIPMENT.test(text) && entries.at(-1);
    if (above) above.details.push({ label: EXTRA, value: text.slice(2) });
    else if (entries.length <= MOST_ROSTER_ROWS)
      for (const [index, item] of text
        .split(';', MOST_ROSTER_ROWS + 1)
        .map(unbulleted)
        .entries())
        if (item) entries.push({ ...entryOf(lines.length > 1 ? number : index + 1, item, kinds, headings), section });
  }
  return entries;
}
