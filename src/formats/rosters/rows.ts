import type { Detail } from '../../engine/contract/details.ts';
import { type Field, readInput } from '../../engine/contract/inputs.ts';
import { findBy, folded, sameName } from '../../engine/names.ts';
import type { Input } from '../../report/report.ts';
import { capitalised } from '../../report/text.ts';
import { checkedDetails, type Entry, isOwnLabel, splitCount } from '../entries/entry.ts';
import { headingIn } from '../grid/titles.ts';
import type { Answers } from '../questions.ts';
import { at } from '../upload.ts';
import { plainCell, plainNumber } from './cells.ts';
import { isSeated, kindCalled, type RosterKind } from './kinds.ts';
import { choiceIn, fittingOptions, isBookkeeping, isFreeText, maySay, maySayKind, optionFor } from './meanings.ts';
import type { Stray } from './strays.ts';

/** One `setUp` move of a rule set. */
export interface RosterRow {
  kind: string;
  input: Input;
  details?: Detail[];
  /** In the file that it came from. */
  number?: number;
}

const isBlank = (cell: string): boolean => /^(?:[-–—]|n\/a)$/i.test(cell);

/** What the rows of one roster are read by. */
export interface Reader {
  kinds: readonly RosterKind[];
  seats: readonly string[];
  /** Every name in the roster, folded. */
  names: ReadonlySet<string>;
  /** The option that a column gives, by its label, where its heading does not say. */
  placed: ReadonlyMap<string, string>;
  answers: Answers;
}

/** An entry as a row of one kind: the cells that are its options, and the rest. */
function sorted(
  { cells, details, headings }: Entry,
  { kind, fields }: RosterKind,
  { seats, names, placed }: Reader,
): { options: Map<string, Detail>; rest: Detail[]; fitting(cell: Detail): [string, Field][] } {
  const [options, others, rest]: [Map<string, Detail>, Detail[], Detail[]] = [new Map(), [], []];
  for (const [column, value] of cells) {
    const cell = { label: headings?.get(column) ?? capitalised(column), value };
    if ((isBlank(value) && (column !== 'count' || value.length === 1)) || column === 'kind') continue;
    if (column in fields && !(column === 'type' && sameName(value, kind))) options.set(column, cell);
    else if (column !== 'count' || value !== '1') others.push(cell);
  }
  function fitting(cell: Detail): [string, Field][] {
    const free = Object.entries(fields).filter(([option]) => !options.has(option) && option !== 'name');
    return fittingOptions(
      cell,
      free.map(([option, field]) => [option, field.seat ? { ...field, suggestions: seats } : field]),
      names,
    );
  }
  for (const cell of [...others, ...details].filter(({ value }) => !isBlank(value))) {
    const counts = sameName(cell.label, `${kind}s`) && fitting(cell).some(([option]) => option === 'count');
    const option = placed.get(cell.label) ?? (counts ? 'count' : optionFor(cell.label, fitting(cell)));
    if (option && option in fields && !options.has(option)) options.set(option, cell);
    else if (!(maySayKind(cell) && sameName(cell.value, kind))) rest.push(cell);
  }
  return { options, rest, fitting };
}

/** Free text does for a company or a brigade only where rows share it. */
export function straysIn(entries: readonly Entry[], reader: Reader): Stray[] {
  const strays = new Map<string, Stray>();
  for (const entry of entries) {
    const kind = at(`Row ${entry.number}`, () => kindOf(entry, reader));
    const { options, rest, fitting } = sorted(entry, kind, reader);
    for (const cell of rest.filter(({ value }) => !folded(value).includes(folded(kind.kind)))) {
      // Under Owner or Army, a name that is none of the usual seats may still be a seat of the club's.
      const seat = !options.has('seat') && maySay(cell.label, 'seat') && kind.fields.seat;
      const here: Stray['fitting'] = seat ? [['seat', seat]] : fitting(cell);
      const { values = [], fitting: before = here } = strays.get(cell.label) ?? {};
      const common = before.filter(([option]) => here.some(([other]) => other === option));
      strays.set(cell.label, { label: cell.label, values: [...values, cell.value], fitting: common });
    }
  }
  return [...strays.values()].map((stray) => {
    const shared =
      new Set(stray.values).size < stray.values.length && stray.values.some((value) => /\p{L}/u.test(value));
    return { ...stray, fitting: stray.fitting.filter(([, field]) => shared || !isFreeText(field)) };
  });
}

const sortingCells = ({ cells, details }: Entry): string[] => [
  cells.get('type') ?? '',
  ...details.filter(maySayKind).map(({ value }) => value),
];

/** The kind that it states, anywhere. */
export function statedKind(entry: Entry, kinds: readonly RosterKind[]): RosterKind | undefined {
  const [{ headings, section = '' }, typed] = [entry, entry.cells.get('kind')];
  if (typed) return kindCalled(kinds, typed) ?? findBy(kinds, typed, 'kind', ({ kind }) => kind);
  const said = [...sortingCells(entry), headingIn(section) ?? section].map((cell) => kindCalled(kinds, cell));
  return said.find(Boolean) ?? kindCalled(kinds.filter(isSeated), headings?.get('name'));
}

/** If it states none, the one that takes most of its cells: units before profiles. */
function kindOf(entry: Entry, reader: Reader): RosterKind {
  const [{ cells, details }, { kinds }, says] = [entry, reader, sortingCells(entry)];
  const stated = statedKind(entry, kinds);
  if (stated) return stated;
  const words = folded(
    [cells.get('name'), ...says, ...details.flatMap((cell) => (isBookkeeping(cell) ? [] : cell.value))].join(),
  );
  const fits = kinds.map((kind) => {
    const { options } = sorted(entry, kind, reader);
    const lacking = Object.entries(kind.fields).some(([option, { required }]) => required && !options.has(option));
    const standing = isSeated(kind) ? 2 + Number(words.includes(folded(kind.kind))) : -1000 * Number(lacking);
    return { kind, fit: 4 * options.size + standing };
  });
  return fits.reduce((best, each) => (each.fit > best.fit ? each : best)).kind;
}

export function rosterRow(entry: Entry, reader: Reader): RosterRow {
  const kind = kindOf(entry, reader);
  const [{ fields }, { number, headings, section = '' }] = [kind, entry];
  const { options, rest } = sorted(entry, kind, reader);
  const cells = Object.entries(fields).flatMap(([option, field]) => {
    const cell = options.get(option);
    return cell ? [[option, plainCell(field, cell.value, cell.label, reader.answers)]] : [];
  });
  const typed: Input = Object.fromEntries(cells);
  const named = headings && fields.count && !options.has('count') ? splitCount(String(typed.name ?? '')) : undefined;
  const side = (headingIn(section) ?? section).replace(/ (?:side|forces?|player|team)$/i, '');
  const seat = fields.seat && reader.seats.find((each) => sameName(each, side));
  const profile = fields.profile && choiceIn(fields.profile, named?.name ?? String(typed.name));
  const input = readInput(fields, { seat, profile, ...typed, ...(named?.count && named) });
  return { kind: kind.kind, input, ...checkedDetails(rest), number };
}

/** For rules that read a club's own columns themselves, so that nothing is guessed from a heading but the seat. */
export function rowOfOwnColumns(
  entry: Entry,
  reader: Reader,
  readColumns: (cells: readonly Detail[]) => { input: Input; notes: Detail[] },
): RosterRow {
  const cells = entry.details
    .filter(({ value }) => !isBlank(value))
    .map((cell) =>
      isOwnLabel(cell.label) ? cell : { ...cell, value: plainNumber({ type: 'number' }, cell.value, reader.answers) },
    );
  const { input, notes } = readColumns(cells.filter(({ label }) => !isOwnLabel(label)));
  const seat = notes.find(
    ({ label, value }) => maySay(label, 'seat') && reader.seats.some((each) => sameName(each, value)),
  );
  const details = cells.filter((cell) => isOwnLabel(cell.label) || notes.includes(cell));
  const known = new Map(entry.cells);
  const sided = seat && !known.has('seat') ? seat : undefined;
  if (sided) known.set('seat', sided.value);
  for (const [option, value] of Object.entries(input))
    if (value !== undefined) known.set(option, [known.get(option) ?? [], value].flat().join('; '));
  const row = rosterRow({ ...entry, cells: known, details: [] }, reader);
  return { ...row, ...checkedDetails(details.filter((cell) => cell !== sided)) };
}
