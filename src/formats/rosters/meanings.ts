// How clubs head and fill the columns that the rule sets have their own words for.
import { type Field, readValue } from '../../engine/inputs.ts';
import { folded, sameName } from '../../engine/names.ts';
import { type Column, isNumeric, mayBeNames } from '../entries/columns.ts';
import { type Headings, headingKey } from '../grid/headings.ts';
import { passes } from '../upload.ts';
import { isSeated, kindCalled, type RosterKind } from './kinds.ts';

/** Headings that mean a column only where the cells below them fit it. */
const MAY_MEAN: Readonly<Record<string, RegExp>> = {
  profile: /type|class|model$|aircraft|plane|machine|^unit$/,
  type: /class|model$|aircraft|plane|machine|^unit$/,
  gun: /weapon|armament|type/,
  weapon: /armament|arms/,
  weapons: /weapon|armament/,
  models: /^(?:men|figs|figures|size|strength|bases)$/,
  figures: /^(?:men|models|size|strength)$/,
  quality: /^(?:q|qual|grade|class|rating)$/,
  pilot: /quality|crew|skill|experience/,
  kills: /victories/,
  seat: /army|force|faction/,
  arrives: /arriv/,
  from: /firstturn|entry|enters/,
  until: /lastturn/,
  toughness: /^t$/,
  skill: /^bs$/,
  disruption: /^dps?$/,
  company: /^coy$/,
  brigade: /^bde$/,
  save: /^sv$/,
  hit: /^tohit$/,
};

const CHOICE_WORDS: Readonly<Record<string, RegExp>> = {
  foot: /^inf(?:antry)?$/,
  horse: /^cav(?:alry)?$/,
  guns: /^(?:art(?:illery|y)?|gun)$/,
  personnel: /^inf(?:antry)?$/,
  afv: /^(?:tank|armou?r)$/,
};

/** The field's own word for a cell, if it is one of its choices or suggestions. */
export function choiceIn({ choices, suggestions }: Field, cell: string): string | undefined {
  const words = (choices ?? suggestions ?? []).map(String);
  return words.find((word) => sameName(word, cell)) ?? words.find((word) => CHOICE_WORDS[word]?.test(folded(cell)));
}

/** `defined` tells the names that the roster itself gives, as to its own profiles. */
function fits(field: Field, cell: string, defined: (cell: string) => boolean): boolean {
  if (field.choices || field.suggestions)
    return choiceIn(field, cell) !== undefined || (!field.choices && defined(cell));
  return passes(() => readValue('', field, cell));
}

const wordsOf = (label: string): string[] => label.toLowerCase().split(/[^\p{L}]+/u);

export const mayMean = (label: string, column: string): boolean => MAY_MEAN[column]?.test(headingKey(label)) ?? false;

/** Gives a role to each column whose heading is not known, but whose heading and cells together leave no doubt. */
export function claimColumns(
  columns: Column[],
  kinds: readonly RosterKind[],
  headings: Headings,
  seats: readonly string[],
): void {
  const headedNames = columns.filter((column) => headings(column.label) === 'name' && mayBeNames(column));
  const names =
    headedNames.find(({ label }) => headingKey(label) === 'name') ??
    headedNames[0] ??
    columns.find((column) => !headings(column.label) && mayBeNames(column));
  const own = new Set(names?.cells.map(folded));
  const free = (role: string): boolean => !columns.some((each) => (each.role ?? headings(each.label)) === role);
  const fields = kinds
    .toSorted((one, other) => Number(isSeated(other)) - Number(isSeated(one)))
    .flatMap((kind) => Object.entries(kind.fields));
  for (const column of columns) {
    const { label, cells: written } = column;
    const cells = written.filter((cell) => !/^[-–—]$/.test(cell));
    const known = headings(label);
    if (column === names || column.role || label.startsWith('[') || cells.length === 0 || (known && known !== 'name'))
      continue;
    const possible = fields.filter(
      ([role, field]) =>
        !['name', 'count', 'seat'].includes(role) &&
        free(role) &&
        (field.type !== 'text' || !isNumeric(column)) &&
        cells.every((cell) => fits(field, cell, (name) => own.has(folded(name)))),
    );
    const telling = new Set(cells).size > 1 || /type|class/i.test(label);
    const [fitting] =
      possible.find(([role]) => wordsOf(label).includes(role)) ??
      possible.find(([role, { choices }]) => mayMean(label, role) || (choices && telling)) ??
      [];
    if (free('kind') && cells.every((cell) => kindCalled(kinds, cell))) column.role = 'kind';
    else if (
      free('seat') &&
      mayMean(label, 'seat') &&
      cells.every((cell) => seats.some((seat) => sameName(seat, cell)))
    )
      column.role = 'seat';
    else if (free('count') && isNumeric(column) && kindCalled(kinds.filter(isSeated), label)) column.role = 'count';
    else column.role = fitting;
  }
}
