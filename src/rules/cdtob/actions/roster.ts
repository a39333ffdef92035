import {
  decimal,
  flag,
  type InputOf,
  integer,
  oneOf,
  refuseUnused,
  seatName,
  text,
} from '../../../engine/contract/inputs.ts';
import { checkedName, findBy } from '../../../engine/names.ts';
import { actingSeat, NEW_UNIT_FIELDS, newUnits, unitsOfKind } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Input } from '../../../report/report.ts';
import { conditions, describeAircraft, describeStand, LAST_TURN, namesOf } from '../describe.ts';
import { describeGun, USUAL_GUNS } from '../guns.ts';
import type { AircraftProfile } from '../resolvers/aircraft.ts';
import { TARGET_TYPES } from '../resolvers/attack.ts';
import { GROUNDS } from '../resolvers/eligibility.ts';
import { type Gun, HEAVIEST_FLAK } from '../resolvers/flak.ts';
import { QUALITIES } from '../resolvers/hit-results.ts';
import { findProfile, profilesIn } from '../sorties.ts';
import { newStand, USUAL_MORALE } from '../stands.ts';
import { type Aircraft, changeSide, move, type Playing, type Seen, type Stand, type State } from '../state.ts';
import { TARGET_FIELDS } from './attack.ts';
import { findGun } from './flak.ts';

function enrol(play: Playing, units: readonly (Aircraft | Stand)[]): void {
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

export const addAircraftAction = move({
  name: 'add aircraft',
  description: 'Add aircraft',
  inputs: {
    ...NEW_UNIT_FIELDS,
    type: text('Its name by default'),
    pilot: oneOf('Quality', QUALITIES),
    arrives: integer('Comes each turn on this d10 or less', 1, 10),
    from: integer('Its first turn', 1, LAST_TURN),
    until: integer('Its last turn', 1, LAST_TURN),
  },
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

export const MORALE_FIELD = integer(`${USUAL_MORALE} by default`, 1, 15);

const STAND_FIELDS = {
  ...NEW_UNIT_FIELDS,
  type: oneOf('Personnel by default', TARGET_TYPES),
  ...TARGET_FIELDS,
  ground: oneOf('Where it stands', GROUNDS),
  company: text('For morale'),
  morale: MORALE_FIELD,
  controller: flag('It is a FAC or ALO'),
};

export function flakGun(table: Pick<Seen, 'view'>, typed: string): Gun {
  const gun = findGun(table.view, typed);
  if (gun.calibre <= HEAVIEST_FLAK) return gun;
  return refuse(`Guns over ${HEAVIEST_FLAK} mm cannot engage these aircraft. Add it as an ordinary stand.`);
}

function standFacts(input: InputOf<typeof STAND_FIELDS>, table: Seen): Pick<Stand, 'name' | 'seat' | 'company'>[] {
  const { seat, names } = newUnits(table, input);
  if (input.type === 'afv' && input.armour === undefined) refuse('An AFV needs its side armour. Add armour:.');
  const company = input.company === undefined ? undefined : checkedName(input.company, 'company');
  return names.map((name) => ({ ...input, name, seat, company: company ?? stemOf(name, input.count) }));
}

const addStands = (stands: readonly (Pick<Stand, 'name' | 'seat'> & Partial<Stand>)[], play: Playing): void =>
  enrol(
    play,
    stands.map((facts) => newStand({ ...facts, id: play.newUnitId() })),
  );

export const addStandAction = move({
  name: 'add stand',
  description: 'Add ground stands',
  inputs: STAND_FIELDS,
  setUp: true,
  only: 'own',
  gather: standFacts,
  apply: addStands,
});

export const addFlakAction = move({
  name: 'add flak',
  description: 'Add anti-aircraft guns',
  inputs: { ...STAND_FIELDS, gun: text('Such as quad mg; its name by default') },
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

export const conditionsAction = move({
  name: 'conditions',
  description: 'Set visibility, air superiority and smoke',
  inputs: {
    visibility: decimal('In inches', 0, 1000),
    superiority: seatName('Air side B, or none'),
    battery: text('Your marking battery, or none'),
    seat: seatName('Whose battery'),
  },
  setUp: true,
  only: 'own',
  gather({ visibility, superiority, battery, seat }, table) {
    if ((visibility ?? superiority ?? battery) === undefined) refuse('Give visibility:, superiority: or battery:.');
    if (battery === undefined) refuseUnused({ seat }, ['seat'], 'says whose battery it is, and none is given');
    const marking =
      battery === undefined
        ? undefined
        : { seat: actingSeat(table, seat), name: unlessNone(battery, (name) => checkedName(name, 'battery')) };
    return { visibility, marking, superiority: superiority === undefined ? undefined : seatOrNone(table, superiority) };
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

export const seatOrNone = ({ seats }: Pick<Seen, 'seats'>, typed: string): string | null =>
  unlessNone(typed, (name) => findBy(seats, name, 'seat', String));

/** The game's own types, and any that an aircraft brought with it from an earlier game of a campaign. */
function ownTypes(state: State): AircraftProfile[] {
  const known = new Set(profilesIn(state).map(({ name }) => name));
  const brought = unitsOfKind(state, 'aircraft').flatMap(({ profile }) => (known.has(profile.name) ? [] : [profile]));
  return [...state.profiles, ...new Map(brought.map((profile) => [profile.name, profile])).values()];
}

/** The game's types and units as the options that would add them again. */
export function rosterRows({ view }: Seen): { kind: string; input: Input }[] {
  const types = ownTypes(view).map(({ name, role, build, guns, penetration, weapon }) => ({
    kind: 'aircraft type',
    input: { name, class: role, build, guns, penetration: penetration?.cd, bob: penetration?.bob, ...weapon },
  }));
  const guns = view.gunProfiles.map(({ name, gun }) => ({ kind: 'gun type', input: { name, ...gun } }));
  const aircraft = unitsOfKind(view, 'aircraft').map(({ name, seat, profile, pilot, arrival }) => {
    const until = arrival?.until === LAST_TURN ? undefined : arrival?.until;
    return {
      kind: 'aircraft',
      input: { name, seat, type: profile.name, pilot, arrives: arrival?.on, from: arrival?.from, until },
    };
  });
  const stands = unitsOfKind(view, 'stand').map(
    ({ name, seat, type, quality, cover, armour, weight, ground, company, morale, controller, gun }) => ({
      kind: gun ? 'flak' : 'stand',
      input: {
        name,
        seat,
        type,
        quality,
        cover,
        armour,
        weight,
        ground,
        company,
        morale,
        controller,
        gun: gun ? describeGun(gun) : undefined,
      },
    }),
  );
  return [...types, ...guns, ...aircraft, ...stands];
}
