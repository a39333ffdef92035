import { type Field, findNamed, integer, refuse, sameName, signed } from '../../toolkit.ts';
import { cm, type Hull, type Kind } from '../resolvers/terms.ts';

/** What a hit does: the usual save, one of section 4's three effects on a flyer, or section 7's attack. */
export const EFFECTS = ['damage', 'redirect', 'ground', 'immobilise', 'shokk'] as const;
export type Effect = (typeof EFFECTS)[number];

/** An `unsighted` power is a non-physical one that does not rely on sight. */
export const NATURES = ['physical', 'non-physical', 'unsighted'] as const;

export interface Weapon {
  name: string;
  range: number;
  dice: number;
  hit: number;
  modifier: number;
  antiAir: boolean;
  /** Rockets, bombs or missiles. */
  ordnance: boolean;
  barrage: boolean;
  allRound: boolean;
  ignoresCover: boolean;
  effect: Effect;
  nature: (typeof NATURES)[number];
}

export interface Profile {
  name: string;
  kind: Kind;
  /** In a whole unit. */
  models: number;
  move: number;
  /** 0 for none. */
  save: number;
  caf: number;
  morale: number;
  /** Stands to a model. */
  carries: number;
  /** What the enemy scores for breaking the unit. */
  points: number;
  hull: Hull;
  weapons: Weapon[];
}

/** A group's own profiles. One with the name of ours takes its place. */
export interface Armoury {
  weapons: readonly Weapon[];
  profiles: readonly Profile[];
}

export const BOUNDS = {
  range: [1, 300],
  dice: [1, 20],
  hit: [1, 6],
  modifier: [-6, 0],
  models: [1, 20],
  move: [0, 300],
  save: [0, 6],
  caf: [-10, 30],
  morale: [1, 6],
  carries: [0, 30],
  points: [0, 50],
} as const;
export const MOST_WEAPONS = 8;
export const MOST_PROFILES = 200;

type Traits<Whole> = { [Name in keyof Whole]?: Whole[Name] | undefined };

export function weapon(name: string, range: number, dice: number, hit: number, traits: Traits<Weapon> = {}): Weapon {
  const { modifier = 0, effect = 'damage', nature = 'physical' } = traits;
  const { antiAir = false, ordnance = false, barrage = false, allRound = false, ignoresCover = false } = traits;
  return { name, range, dice, hit, modifier, antiAir, ordnance, barrage, allRound, ignoresCover, effect, nature };
}

export function profile(
  name: string,
  kind: Kind,
  move: number,
  weapons: Weapon[],
  traits: Traits<Omit<Profile, 'weapons'>>,
): Profile {
  const { models = 1, save = 0, caf = 0, morale = 4, carries = 0, points = 2, hull = 'plain' } = traits;
  if (hull !== 'plain' && kind !== 'floater') refuse(`Only a floater can have the ${hull} hull.`);
  if (carries > 0 && (kind === 'infantry' || kind === 'jump-troops')) refuse('Troops cannot carry other troops.');
  if (weapons.length > MOST_WEAPONS) refuse(`A profile can have at most ${MOST_WEAPONS} weapons.`);
  return { name, kind, models, move, save, caf, morale, carries, points, hull, weapons };
}

const cannon = weapon('Cannon', 25, 2, 5, { modifier: -1 });
const rockets = weapon('Rockets', 40, 1, 4, { modifier: -2, ordnance: true });
const bombs = weapon('Bombs', 15, 3, 4, { modifier: -2, ordnance: true, barrage: true, allRound: true });
const pointDefence = weapon('Point defence', 15, 3, 6, { allRound: true });
const heavyGun = weapon('Heavy gun', 60, 1, 4, { modifier: -2, allRound: true });
const flak = weapon('Flak gun', 70, 2, 5, { modifier: -1, antiAir: true, allRound: true });
const rifles = weapon('Rifles', 40, 1, 5);
const pistols = weapon('Pistols', 20, 1, 5);
const howitzer = weapon('Howitzer', 120, 2, 5, { modifier: -1, barrage: true });
const warpGun = weapon('Warp gun', 300, 1, 1, { effect: 'shokk' });

const STOCK: Armoury = {
  weapons: [cannon, rockets, bombs, pointDefence, heavyGun, flak, rifles, pistols, howitzer, warpGun],
  profiles: [
    profile('Interceptor', 'thruster', 90, [cannon], { models: 2, save: 4, caf: 4, morale: 3, points: 3 }),
    profile('Strike fighter', 'thruster', 80, [cannon, rockets], { models: 2, save: 4, caf: 3, morale: 3, points: 3 }),
    profile('Bomber', 'thruster', 70, [bombs, rockets], { models: 3, save: 3, caf: 2, morale: 3, points: 4 }),
    profile('Dropship', 'thruster', 80, [cannon, rockets], { save: 2, caf: 3, morale: 2, carries: 6 }),
    profile('Airship', 'floater', 20, [heavyGun, cannon, bombs, pointDefence], {
      save: 3,
      caf: 4,
      morale: 2,
      carries: 6,
      points: 4,
      hull: 'airship',
    }),
    profile('Sky tower', 'floater', 25, [heavyGun], { models: 2, save: 4, caf: 2, points: 3, hull: 'silver-tower' }),
    profile('Sky palace', 'floater', 15, [heavyGun, cannon], { save: 2, caf: 7, points: 5, hull: 'warp-palace' }),
    profile('Flak battery', 'vehicle', 15, [flak], { models: 2, save: 5 }),
    profile('Infantry', 'infantry', 10, [rifles], { models: 6, save: 6, caf: 1 }),
    profile('Jump troops', 'jump-troops', 15, [pistols], { models: 4, save: 6, caf: 3, morale: 3 }),
    profile('Warp gunners', 'infantry', 10, [warpGun], { points: 1 }),
    profile('Tank', 'vehicle', 20, [heavyGun], { models: 3, save: 3, caf: 2, points: 3 }),
    profile('Skimmer', 'skimmer', 30, [cannon], { models: 3, save: 5, caf: 2, morale: 3 }),
    profile('Field guns', 'artillery', 5, [howitzer], { models: 2, caf: -2 }),
    profile('Titan', 'titan', 15, [heavyGun, flak, flak], { save: 1, caf: 10, morale: 1, points: 6 }),
    profile('Supply dump', 'vehicle', 0, [], { models: 4, save: 4, caf: -3, morale: 1, points: 4 }),
  ],
};

/** The list with a new entry, in place of any that has its name. */
export const replacing = <Named extends { name: string }>(list: readonly Named[], ...entries: Named[]): Named[] => [
  ...list.filter(({ name }) => !entries.some((entry) => sameName(entry.name, name))),
  ...entries,
];

export const knownWeapons = (own?: Armoury): Weapon[] => replacing(STOCK.weapons, ...(own?.weapons ?? []));
export const knownProfiles = (own?: Armoury): Profile[] => replacing(STOCK.profiles, ...(own?.profiles ?? []));
export const findWeapon = (typed: string, own?: Armoury): Weapon => findNamed(knownWeapons(own), typed, 'weapon');
export const findProfile = (typed: string, own?: Armoury): Profile => findNamed(knownProfiles(own), typed, 'profile');

export function weaponText(arm: Weapon): string {
  if (arm.effect === 'shokk') return 'a Shokk Attack Gun';
  return [
    `${cm(arm.range)}, ${arm.dice}d6 at ${arm.hit}+`,
    arm.modifier !== 0 && `save ${signed(arm.modifier)}`,
    arm.antiAir && 'anti-air',
    arm.ordnance && 'ordnance',
    arm.barrage && 'barrage',
    arm.allRound && 'all round',
    arm.ignoresCover && 'ignores cover',
    arm.effect !== 'damage' && `effect: ${arm.effect}`,
    arm.nature !== 'physical' && `${arm.nature} power`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function profileText({
  kind,
  models,
  move,
  save,
  caf,
  morale,
  carries,
  points,
  hull,
  weapons,
}: Profile): string {
  return [
    `${models} × ${hull === 'plain' ? kind : `${kind} (${hull})`}`,
    `move ${cm(move)}`,
    save === 0 ? 'no save' : `save ${save}+`,
    `CAF ${signed(caf)}`,
    `morale ${morale}+`,
    carries > 0 && `carries ${carries}`,
    `${points} VP`,
    weapons.map(({ name }) => name).join(' + ') || 'unarmed',
  ]
    .filter(Boolean)
    .join(', ');
}

export const bounded = (name: keyof typeof BOUNDS, description: string): Field<number> =>
  integer(description, BOUNDS[name][0], BOUNDS[name][1]);
