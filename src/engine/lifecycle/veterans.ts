import { Refusal } from '../../report/refusal.ts';
import { clip, listed } from '../../report/text.ts';
import type { Kit, Play, Unit } from '../contract/table.ts';
import type { Service, VeteranRules } from '../contract/veterans.ts';
import { type Enlisted, type Game, seatOf, type UserId } from '../game.ts';
import type { Loaded } from '../loaded.ts';
import { LONGEST_NAME, sameName } from '../names.ts';
import type { Session } from '../session.ts';
import { MOST_UNITS } from '../units.ts';

/** A unit between a campaign's games. */
export interface Veteran extends Service, Pick<Unit, 'unearnedKills'> {
  owner: UserId;
  name: string;
}

const SEAT_MANNED = 'The seat already has its forces.';
const NO_SPARE = 'The scenario has no like unit to spare.';

interface Arrival extends Veteran {
  seat: string;
  unit?: Unit;
}

const isSame = (one: Pick<Enlisted, 'owner' | 'name'>, other: Pick<Enlisted, 'owner' | 'name'>): boolean =>
  one.owner === other.owner && sameName(one.name, other.name);

const isTaken = ({ state }: Play, name: string): boolean =>
  state.units.some((unit) => !unit.hidden && sameName(unit.name, name));

/** Two players may each have a Militia, and a game's names must differ. */
function freeName(play: Play, { name, seat }: Arrival): string {
  let free = name;
  for (let tries = 1; isTaken(play, free); tries++) {
    const mark = ` (${seat}${tries > 1 ? ` ${tries}` : ''})`;
    free = clip(name, LONGEST_NAME - mark.length) + mark;
  }
  return free;
}

/** Finds each veteran its seat's unit of the same name; or else adds one, or in a scenario takes a spare. */
function field(play: Play, rules: VeteranRules<Kit>, arrivals: readonly Arrival[]): Map<Arrival, string> {
  const vacant = new Set(play.state.units);
  const whyNot = new Map<Arrival, string>();
  const claim = (arrival: Arrival, spare: boolean): void => {
    const { seat, name, record } = arrival;
    arrival.unit = [...vacant].find(
      (unit) => unit.seat === seat && (spare || sameName(unit.name, name)) && rules.fits(record, unit, spare),
    );
    if (!arrival.unit) return;
    vacant.delete(arrival.unit);
    if (!isTaken(play, name)) arrival.unit.name = name;
  };
  const add = (arrival: Arrival): void => {
    try {
      arrival.unit = rules.add(arrival.record, { name: freeName(play, arrival), seat: arrival.seat }, play);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      whyNot.set(arrival, error.marked);
    }
  };
  for (const arrival of arrivals) claim(arrival, false);
  for (const arrival of arrivals.filter(({ unit }) => !unit)) {
    if (play.scenario) claim(arrival, true);
    else if (play.state.units.filter(({ hidden, seat }) => !hidden || seat === arrival.seat).length < MOST_UNITS)
      add(arrival);
    else whyNot.set(arrival, `A game can hold at most ${MOST_UNITS} units.`);
  }
  return whyNot;
}

/**
 * Brings the living veterans of seated players into the game, each once, and names those that stay behind.
 * Somebody who sits down `late` at a seat that has forces plays those, and adds no second army.
 */
export function enlist(session: Session, veterans: readonly Veteran[], when?: 'late'): void {
  const { game } = session;
  const rules = session.rules.records.veterans;
  const arrivals = veterans.flatMap((veteran): Arrival[] => {
    const seat = seatOf(game, veteran.owner)?.name;
    return seat && !veteran.lost && !game.veterans.some((known) => isSame(known, veteran))
      ? [{ ...veteran, seat }]
      : [];
  });
  if (!rules || arrivals.length === 0) return;

  const manned = new Set(when === 'late' ? game.board.state.units.map(({ seat }) => seat) : []);
  const wanted = arrivals.filter(({ seat }) => !manned.has(seat));
  const whyNot = wanted.length > 0 ? field(session.play(), rules, wanted) : undefined;
  const joined: string[] = [];
  const behind = new Map<string, string[]>();
  for (const arrival of arrivals) {
    const { owner, name, seat, record, unit } = arrival;
    game.veterans.push({ owner, name, unit: unit?.id ?? null });
    if (unit) {
      unit.unearnedKills = arrival.unearnedKills;
      const alias = sameName(unit.name, name) ? '' : `, here called ${unit.name}`;
      joined.push(`${name} (${seat})${alias}: ${rules.apply(record, unit, session.play())}`);
    } else {
      const why = whyNot?.get(arrival) ?? (manned.has(seat) ? SEAT_MANNED : NO_SPARE);
      behind.set(why, [...(behind.get(why) ?? []), `${name} (${seat})`]);
    }
  }
  if (wanted.length > 0) {
    // No earlier board has them, so undo stops here.
    game.undo = [];
    session.skipUndo();
  }
  if (joined.length > 0) session.tell('everyone', { headline: 'Veterans report for duty', reasons: joined });
  const reasons = [...behind].map(([why, names]) => `${listed(names)}: ${why}`);
  if (reasons.length > 0)
    session.tell('everyone', { headline: 'Veterans who sit this game out, and keep their records', reasons });
}

export const enlistedAs = ({ veterans }: Game, unit: Pick<Unit, 'id'>): Enlisted | undefined =>
  veterans.find((veteran) => veteran.unit === unit.id);

/** What a game hands to its campaign, the lost included. A veteran stays its owner's; a new unit is `playerOf`'s. */
export function survivors({ game, rules }: Loaded, playerOf: (unit: Unit) => UserId | null): Veteran[] {
  const { state } = game.board;
  const accountedFor = game.veterans.filter(({ unit }) => unit === null || state.units.some(({ id }) => id === unit));
  return state.units.flatMap((unit) => {
    const enlisted = enlistedAs(game, unit);
    const { owner, name } = enlisted ?? { owner: playerOf(unit), name: unit.name };
    // A newcomer that merely bears a veteran's name must not write over its record.
    const usurps = !enlisted && accountedFor.some((veteran) => isSame(veteran, { owner, name }));
    const service = rules.records.veterans?.serviceOf(unit, state);
    return service && owner !== null && !usurps ? [{ ...service, owner, name, unearnedKills: unit.unearnedKills }] : [];
  });
}
