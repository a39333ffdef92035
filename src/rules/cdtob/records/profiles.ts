import type { InputOf } from '../../toolkit.ts';
import { findNamed, integer, matching, measured, oneOf, refuse, required, sameName, text } from '../../toolkit.ts';
import type { AircraftProfile } from '../resolvers/aircraft.ts';
import { AIRCRAFT, BUILDS, ROLE_NAMES, ROLES, roleOf } from '../resolvers/aircraft.ts';
import type { State } from '../state.ts';

export function profilesIn(state: State | undefined): AircraftProfile[] {
  const own = state?.profiles ?? [];
  return [...own, ...AIRCRAFT.filter(({ name }) => !own.some((profile) => sameName(profile.name, name)))];
}

const bare = (name: string): string => name.replace(/[(),/]/g, ' ');

/** Brackets and strokes are optional, so that `hs129 30mm` and `il-2-37` are found. */
export function findProfile(state: State | undefined, typed: string): AircraftProfile {
  const profiles = profilesIn(state);
  const [only, ...others] = matching(profiles, bare(typed), ({ name }) => bare(name));
  return only && others.length === 0 ? only : findNamed(profiles, typed, 'aircraft type');
}

export const NAME = required(text('The type’s name'));

export const AIRCRAFT_FIELDS = {
  name: NAME,
  class: oneOf('By default, from its load', ROLES),
  bombs: measured('lb', integer('Pounds of bombs', 0, 50_000)),
  rockets: integer('How many', 0, 200),
  penetration: integer('Of an anti-armour weapon, CD', 0, 40),
  bob: integer('The same in Bob’s ratings', 0, 40),
  attacks: integer('Anti-armour attacks; 2 by default', 1, 6),
  hit: integer('Their hit number; 5 by default', 1, 10),
  guns: integer('Machine guns; 2 by default', 0, 20),
  build: oneOf('Fragile is wood, canvas or Japanese', BUILDS),
};

export function profileFrom(input: InputOf<typeof AIRCRAFT_FIELDS>): AircraftProfile {
  const { name, bombs = 0, rockets = 0, attacks, hit, guns = 2, build = 'ordinary' } = input;
  const bob = input.bob ?? input.penetration;
  const byLoad = roleOf({ antiArmour: bob !== undefined, bombs, rockets });
  const role = input.class ?? byLoad;
  if (byLoad !== 'strafer' && role !== byLoad) {
    refuse(`That load makes ${name} ${ROLE_NAMES[byLoad]}, not ${ROLE_NAMES[role]}. Leave out the class or the load.`);
  }
  const profile = { name, role, build, guns };
  const special = attacks !== undefined || hit !== undefined;
  if (bob === undefined) {
    if (role === 'anti-armour' || special) refuse(`${name} needs a penetration for its anti-armour weapon.`);
    return profile;
  }
  const weapon = special && { weapon: { attacks: attacks ?? 2, hit: hit ?? 5 } };
  return { ...profile, penetration: { cd: input.penetration ?? bob, bob }, ...weapon };
}
