import { findNamed, sameName } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { AIRCRAFT_GUN } from '../resolvers/shooting.ts';

/** Only the first two can fire at an aircraft, and only the first can be held in the hand. */
export const WEAPON_TYPES = ['small-arm', 'machine-gun', 'artillery'] as const;

export interface Weapon {
  name: string;
  type: (typeof WEAPON_TYPES)[number];
  range: number;
  strength: number;
  shots: number;
}

/** What an aircraft carries. Weapons are held by name, so that a changed profile or option takes effect at once. */
export interface Fit {
  crew: number;
  /** Fixed to fire forwards, and worked by the pilot. */
  guns: number;
  /** Worked by each other crewman. */
  rearGuns: number;
  gun: string;
  handWeapon: string;
  bombs: number;
  grenades: number;
}

export interface Profile extends Fit {
  name: string;
}

/** The profiles that a game's players or scenario have defined. */
export interface Armoury {
  weapons: readonly Weapon[];
  profiles: readonly Profile[];
}

export const MOST = {
  crew: 3,
  guns: 4,
  bombs: 20,
  grenades: 40,
  models: 50,
  shots: 100,
  kills: 999,
  profiles: 100,
} as const;

const STANDARD_GUN = 'Aircraft gun';
const STOCK_WEAPONS = [
  ['Pistol', 'pistol', 'small-arm'],
  ['Rifle', 'rifle', 'small-arm'],
  ['Carbine', 'carbine', 'small-arm'],
  ['Shotgun', 'shotgun', 'small-arm'],
  ['LMG', 'lmg', 'machine-gun'],
  ['HMG', 'hmg', 'machine-gun'],
] as const;

export const UNARMED: Fit = {
  crew: 1,
  guns: 0,
  rearGuns: 0,
  gun: STANDARD_GUN,
  handWeapon: 'Pistol',
  bombs: 0,
  grenades: 0,
};

const STOCK_PROFILES: readonly Profile[] = [
  { ...UNARMED, name: 'Scout', grenades: 4 },
  { ...UNARMED, name: 'Fighter', guns: 2 },
  { ...UNARMED, name: 'Two-seater', crew: 2, guns: 1, rearGuns: 1, bombs: 2 },
];

/** An addition replaces whatever had its name. */
export function withNamed<Item extends { name: string }>(items: readonly Item[], added: readonly Item[]): Item[] {
  return [...items.filter((item) => !added.some(({ name }) => sameName(name, item.name))), ...added];
}

function stockWeapon(name: string, options: Options): Weapon | undefined {
  if (name === STANDARD_GUN) return { name, type: 'machine-gun', strength: options['lmg-strength'], ...AIRCRAFT_GUN };
  const found = STOCK_WEAPONS.find(([each]) => each === name);
  if (!found) return undefined;
  const [, key, type] = found;
  return {
    name,
    type,
    range: options[`${key}-range`],
    strength: options[`${key}-strength`],
    shots: options[`${key}-shots`],
  };
}

export function weaponsOf(options: Options, armoury?: Armoury): Weapon[] {
  const names = [...STOCK_WEAPONS.map(([name]) => name), STANDARD_GUN];
  return withNamed(
    names.flatMap((name) => stockWeapon(name, options) ?? []),
    armoury?.weapons ?? [],
  );
}

export const profilesOf = (armoury?: Armoury): Profile[] => withNamed(STOCK_PROFILES, armoury?.profiles ?? []);

export function findWeapon(typed: string, options: Options, armoury?: Armoury): Weapon {
  const added = armoury?.weapons ?? [];
  // Units hold their weapons by exact name, and a bot asks for each of them at every move that it weighs.
  const held =
    added.find(({ name }) => name === typed) ??
    (added.some(({ name }) => sameName(name, typed)) ? undefined : stockWeapon(typed, options));
  return held ?? findNamed(weaponsOf(options, armoury), typed, 'weapon');
}
