import type { InputOf } from '../../toolkit.ts';
import {
  actingSeat,
  checkedName,
  findBy,
  newUnits,
  optionName,
  refuse,
  refuseUnused,
  slash,
  unitsOfKind,
} from '../../toolkit.ts';
import type { CdtobPlay, CdtobTable } from '../kit.ts';
import { isOpposed } from '../own-table/timing.ts';
import { conditions, describeAircraft, describeStand, namesOf } from '../records/describe.ts';
import { flakGun, USUAL_GUNS } from '../records/guns.ts';
import { findProfile, profilesIn } from '../records/profiles.ts';
import { overTable } from '../records/sorties.ts';
import { newStand } from '../records/stands.ts';
import type { AircraftProfile } from '../resolvers/aircraft.ts';
import { type Aircraft, changeSide, LAST_TURN, type Stand, type State } from '../state.ts';
import type { STAND_FIELDS } from './inputs.ts';
import { move } from './inputs.ts';

function enrol(play: CdtobPlay, units: readonly (Aircraft | Stand)[]): void {
  const [first] = units;
  if (!first) return;
  play.state.units.push(...units);
  const textOf = (unit: Aircraft | Stand): string =>
    unit.kind === 'aircraft' ? describeAircraft(unit) : describeStand(unit, play.turn);
  const kinds = [...new Set(units.map(textOf))];
  const reasons = kinds.map((kind) =>
    kinds.length === 1 ? kind : `${namesOf(units.filter((unit) => textOf(unit) === kind))}: ${kind}`,
  );
  play.tell('everyone', { headline: `${first.seat} adds ${namesOf(units)}`, reasons });
}

/** The name that a unit was typed under, before `count` numbered it. */
const stemOf = (name: string, count = 1): string => (count > 1 ? name.replace(/ \d+$/, '') : name);

export const newAircraft = (
  facts: Pick<Aircraft, 'id' | 'name' | 'seat' | 'profile' | 'pilot' | 'arrival'>,
): Aircraft => ({
  kind: 'aircraft',
  ...facts,
  sortie: null,
  lost: false,
  kills: 0,
});

export const addAircraftAction = move('add aircraft', {
  description: 'Add aircraft',
  setUp: true,
  only: 'own',
  suggest: { type: (table) => profilesIn(table?.view).map(({ name }) => name) },
  gather(input, table) {
    const { seat, names } = newUnits(table, input);
    const { pilot = 'regular', arrives: on = 10, from = 1, until = LAST_TURN } = input;
    if (until < from) refuse(`Its last turn, ${until}, is before its first, ${from}.`);
    const arrival = (input.arrives ?? input.from ?? input.until) === undefined ? null : { on, from, until };
    return names.map((name) => ({
      name,
      seat,
      pilot,
      arrival,
      profile: findProfile(table.view, input.type ?? stemOf(name, input.count)),
    }));
  },
  apply: (aircraft, play) =>
    enrol(
      play,
      aircraft.map((facts) => newAircraft({ ...facts, id: play.newUnitId() })),
    ),
});

function standFacts(
  input: InputOf<typeof STAND_FIELDS>,
  table: CdtobTable,
): Pick<Stand, 'name' | 'seat' | 'company'>[] {
  const { seat, names } = newUnits(table, input);
  if (input.type === 'afv' && input.armour === undefined)
    refuse(`An AFV needs its side armour. Add ${optionName('armour')}.`);
  const company = input.company === undefined ? undefined : checkedName(input.company, 'company');
  return names.map((name) => ({ ...input, name, seat, company: company ?? stemOf(name, input.count) }));
}

const addStands = (stands: readonly (Pick<Stand, 'name' | 'seat'> & Partial<Stand>)[], play: CdtobPlay): void =>
  enrol(
    play,
    stands.map((facts) => newStand({ ...facts, id: play.newUnitId() })),
  );

export const addStandAction = move('add stand', {
  description: 'Add ground stands',
  setUp: true,
  only: 'own',
  gather: standFacts,
  apply: addStands,
});

export const addFlakAction = move('add flak', {
  description: 'Add anti-aircraft guns',
  setUp: true,
  only: 'own',
  suggest: {
    gun: (table) => [...(table?.view.gunProfiles ?? []).map(({ name }) => name), ...USUAL_GUNS],
  },
  gather: (input, table) =>
    standFacts(input, table).map((facts) => ({
      ...facts,
      gun: flakGun(table, input.gun ?? stemOf(facts.name, input.count)),
    })),
  apply: addStands,
});

/** One player could otherwise ground the enemy's aircraft, or make them be placed first, after seeing them arrive. */
function requireClearSky(table: CdtobTable, sky: Partial<Pick<State, 'visibility' | 'superiority'>>): void {
  const { view, viewer } = table;
  const changed = (['visibility', 'superiority'] as const).find(
    (what) => sky[what] !== undefined && sky[what] !== view[what],
  );
  const flying = overTable(view).some(({ sortie }) => !sortie?.end);
  if (changed && flying && viewer.seats.some((seat) => isOpposed(table, seat)))
    refuse(`Aircraft are over the table, so ask for that change with ${slash(`/umpire set what:${changed}`)}.`);
}

export const conditionsAction = move('conditions', {
  description: 'Set visibility, air superiority and smoke',
  setUp: true,
  only: 'own',
  gather({ visibility, superiority, battery, seat }, table) {
    if ((visibility ?? superiority ?? battery) === undefined)
      refuse(`Give ${optionName('visibility')}, ${optionName('superiority')} or ${optionName('battery')}.`);
    if (battery === undefined) refuseUnused({ seat }, ['seat'], 'says whose battery it is, and none is given');
    const marking =
      battery === undefined
        ? undefined
        : { seat: actingSeat(table, seat), name: unlessNone(battery, (name) => checkedName(name, 'battery')) };
    const sky = { visibility, superiority: superiority === undefined ? undefined : seatOrNone(table, superiority) };
    requireClearSky(table, sky);
    return { ...sky, marking };
  },
  apply({ visibility, superiority, marking }, play) {
    const { state, seats } = play;
    if (visibility !== undefined) state.visibility = visibility;
    if (superiority !== undefined) state.superiority = superiority;
    if (marking) changeSide(state, marking.seat, { battery: marking.name });
    play.tell('everyone', { headline: 'Conditions set', reasons: conditions({ view: state, seats }).lines });
  },
});

export const unlessNone = <Read>(typed: string, read: (typed: string) => Read): Read | null =>
  /^none$/i.test(typed) ? null : read(typed);

export const seatOrNone = ({ seats }: Pick<CdtobTable, 'seats'>, typed: string): string | null =>
  unlessNone(typed, (name) => findBy(seats, name, 'seat', String));

/** The game's own types, and any that an aircraft brought with it from an earlier game of a campaign. */
export function ownTypes(state: State): AircraftProfile[] {
  const known = new Set(profilesIn(state).map(({ name }) => name));
  const brought = unitsOfKind(state, 'aircraft').flatMap(({ profile }) => (known.has(profile.name) ? [] : [profile]));
  return [...state.profiles, ...new Map(brought.map((profile) => [profile.name, profile])).values()];
}
