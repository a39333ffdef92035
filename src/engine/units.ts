import { refuse } from '../report/refusal.ts';
import { listed, optionName, quoted, slash } from '../report/text.ts';
import { type Field, integer, required, seatName, text } from './contract/inputs.ts';
import type { Kit, Table, Unit } from './contract/table.ts';
import { type Audience, type SeatId, speaksFor } from './facts.ts';
import { checkedName, findBy, findNamed, folded } from './names.ts';
import { taggedAs } from './tags.ts';

export const MOST_UNITS = 300;
export const UNIT_ID_MARK = '~';

export type OfKind<Of extends Unit, Kind extends string> = Of & { kind: Kind };
type Seen<K extends Kit> = K['view']['units'][number];

export function unitsOfKind<Of extends Unit, Kind extends Of['kind']>(
  holder: { units: readonly Of[] },
  ...kinds: Kind[]
): OfKind<Of, Kind>[] {
  return holder.units.filter(
    (unit): unit is OfKind<Of, Kind> => kinds.length === 0 || kinds.includes(unit.kind as Kind),
  );
}

/** For an id that the rules hold, in a state or a view. A miss is a fault, not bad input. */
export function unitById<Of extends Unit, Kind extends Of['kind']>(
  holder: { units: readonly Of[] },
  id: string,
  ...kinds: Kind[]
): OfKind<Of, Kind> {
  const unit = holder.units.find((candidate) => candidate.id === id);
  if (!unit || (kinds.length > 0 && !kinds.includes(unit.kind as Kind))) throw new Error(`No such unit: ${id}`);
  return unit as OfKind<Of, Kind>;
}

/** Who is told of what happens to a unit. Others who have sighted a hidden one are not listed, or its seat would know. */
export const audienceOf = ({ hidden, seat }: Unit): Audience => (hidden ? [seat] : 'everyone');

/** The unit that a typed name or tag, or a button's id means. With no `kinds`, of any kind. */
export function findUnit<K extends Kit, Kind extends Seen<K>['kind']>(
  table: Table<K>,
  typed: string,
  ...kinds: Kind[]
): OfKind<Seen<K>, Kind> {
  const units = unitsOfKind<Seen<K>, Kind>(table.view, ...kinds);
  if (typed.startsWith(UNIT_ID_MARK))
    return units.find(({ id }) => id === typed) ?? refuse('That unit is no longer in the game.');
  const what = kinds.length > 0 ? listed(kinds, 'or') : 'unit';
  return taggedAs(units, typed, table.view.units) ?? findNamed(units, typed, what);
}

/** The same, for a unit that the caller is to act for. */
export function ownUnit<K extends Kit, Kind extends Seen<K>['kind']>(
  table: Table<K>,
  typed: string,
  ...kinds: Kind[]
): OfKind<Seen<K>, Kind> {
  const unit = findUnit(table, typed, ...kinds);
  if (speaksFor(table.viewer, unit.seat)) return unit;
  return refuse(`${unit.name} belongs to ${unit.seat}. Only that seat or the umpire can act for it.`);
}

/** The seat that the caller acts for: their own, or the one that an umpire names. */
export function actingSeat<K extends Kit>(table: Table<K>, typed?: string): SeatId {
  if (typed !== undefined) {
    const seat = findBy(table.seats, typed, 'seat', String);
    return speaksFor(table.viewer, seat) ? seat : refuse(`Only ${seat} or the umpire can act for ${seat}.`);
  }
  const own = table.viewer.seats[0];
  if (own !== undefined) return own;
  if (!table.viewer.umpire) refuse('Take a seat first.', [{ label: 'Join', command: 'game join', input: {} }]);
  const [only, ...others] = table.seats;
  return only !== undefined && others.length === 0
    ? only
    : refuse(`Say which seat with ${optionName('seat')} (${listed(table.seats, 'or')}).`);
}

/** Refuses a typed value that contradicts the one that the game holds, which it returns. */
export function held<Of>(unit: Unit, what: string, value: Of, typed: Of | undefined): Of {
  if (typed === undefined || typed === value) return value;
  return refuse(
    `The game has ${unit.name}’s ${what} as ${value}, not ${typed}. Leave it out, or correct it with ${slash('/umpire set')}.`,
  );
}

/** Refuses a quick roll that lacks something that a named unit would have supplied. */
export function needed<Of>(value: Of | undefined, option: string, unitOption?: string): Of {
  return (
    value ?? refuse(`This needs ${option}:${unitOption ? `, or name a unit in the game with ${unitOption}:` : ''}.`)
  );
}

/** The options that every `add` shares. */
export const NEW_UNIT_FIELDS: { name: Field<string> & { required: true }; count: Field<number>; seat: Field<string> } =
  {
    name: required(text('Its name, or several with ; between', { most: 2000 })),
    count: integer('How many, numbered', 1, MOST_UNITS),
    seat: seatName('Whose it is; yours by default'),
  };

export function refuseTakenName(units: readonly Pick<Unit, 'name'>[], ...names: string[]): void {
  const taken = new Set(units.map(({ name }) => folded(name)));
  for (const name of names) {
    if (name.startsWith(UNIT_ID_MARK)) refuse(`A unit’s name cannot start with ${UNIT_ID_MARK}.`);
    if (taken.has(folded(name))) refuse(`There is already a unit called ${quoted(name)}. Choose another name.`);
    taken.add(folded(name));
  }
}

/** Reads `NEW_UNIT_FIELDS` when gathering. Give each name an id from `play.newUnitId()` when applying. */
export function newUnits<K extends Kit>(
  table: Table<K>,
  input: { name: string; count?: number; seat?: string },
): { seat: SeatId; names: string[] } {
  const seat = actingSeat(table, input.seat);
  const { count = 1 } = input;
  const stems = input.name.split(/[;\n]/).filter((stem) => stem.trim());
  if (stems.length === 0) refuse('The unit needs a name.');
  if (table.view.units.length + stems.length * count > MOST_UNITS)
    refuse(`A game can hold at most ${MOST_UNITS} units.`);
  const names = stems
    .flatMap((stem) => (count === 1 ? [stem] : Array.from({ length: count }, (_, index) => `${stem} ${index + 1}`)))
    .map((name) => checkedName(name, 'unit'));
  refuseTakenName(table.view.units, ...names);
  return { seat, names };
}

/** Changes a tally of kills other than by destroying a unit of the game, so that a campaign can tell them apart. */
export function claimKills(unit: Unit & { kills: number }, kills: number): void {
  unit.unearnedKills = Math.max(0, (unit.unearnedKills ?? 0) + kills - unit.kills);
  unit.kills = kills;
}
