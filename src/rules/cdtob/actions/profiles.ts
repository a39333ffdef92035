import { decimal, type InputOf, integer, measured, oneOf, required, text } from '../../../engine/contract/inputs.ts';
import { checkedName, sameName } from '../../../engine/names.ts';
import { refuse } from '../../../report/refusal.ts';
import { describeProfile } from '../describe.ts';
import { describeGun } from '../guns.ts';
import { type AircraftProfile, BUILDS, ROLE_NAMES, ROLES, roleOf } from '../resolvers/aircraft.ts';
import { HEAVIEST_FLAK, reachOf } from '../resolvers/flak.ts';
import { move } from '../state.ts';

const MOST_PROFILES = 100;
const NAME = required(text('The type’s name'));

/** A type replaces one of the same name. Units that were made from the old one keep it. */
function withProfile<Profile extends { name: string }>(profiles: readonly Profile[], profile: Profile): Profile[] {
  const others = profiles.filter(({ name }) => !sameName(name, profile.name));
  if (others.length >= MOST_PROFILES) refuse(`A game can hold at most ${MOST_PROFILES} types of each kind.`);
  return [...others, profile];
}

const AIRCRAFT_FIELDS = {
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

export const aircraftProfileAction = move({
  name: 'profile aircraft',
  description: 'Define an aircraft type',
  inputs: AIRCRAFT_FIELDS,
  setUp: true,
  only: 'own',
  gather(input, { view }) {
    const profile = profileFrom({ ...input, name: checkedName(input.name, 'type') });
    return { profile, profiles: withProfile(view.profiles, profile) };
  },
  apply({ profile, profiles }, play) {
    play.state.profiles = profiles;
    play.tell('everyone', {
      headline: `New ${ROLE_NAMES[profile.role]} type: ${profile.name}`,
      reasons: [describeProfile(profile, play.options)],
      choices: [{ label: 'Add one…', command: 'cdtob add aircraft', input: { type: profile.name }, form: ['name'] }],
    });
  },
});

export const gunProfileAction = move({
  name: 'profile gun',
  description: 'Define a flak gun',
  inputs: {
    name: NAME,
    calibre: required(measured('mm', decimal('In mm', 5, HEAVIEST_FLAK))),
    barrels: integer('1 by default', 1, 4),
  },
  setUp: true,
  only: 'own',
  gather({ name, calibre, barrels = 1 }, { view }) {
    const profile = { name: checkedName(name, 'gun'), gun: { calibre, barrels } };
    return { profile, profiles: withProfile(view.gunProfiles, profile) };
  },
  apply({ profile: { name, gun }, profiles }, play) {
    play.state.gunProfiles = profiles;
    play.tell('everyone', {
      headline: `New gun: ${name}`,
      reasons: [`${describeGun(gun)}, reaching ${reachOf(gun)}″`],
    });
  },
});
