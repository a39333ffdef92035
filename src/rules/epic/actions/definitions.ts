import { checkedName, flag, type InputOf, measured, oneOf, refuse, required, text } from '../../toolkit.ts';
import {
  type Armoury,
  bounded,
  EFFECTS,
  findWeapon,
  MOST_PROFILES,
  NATURES,
  type Profile,
  profile,
  replacing,
  type Weapon,
  weapon,
} from '../records/profiles.ts';
import { HULLS, KINDS } from '../resolvers/terms.ts';

// Commands, roster files and scenario files all define profiles with these options.
export const WEAPON_FIELDS = {
  name: required(text('Its name')),
  range: required(measured('cm', bounded('range', 'In cm'))),
  dice: required(bounded('dice', 'Dice a model')),
  hit: required(bounded('hit', 'Number to hit')),
  modifier: bounded('modifier', 'To saves, such as -1'),
  'anti-air': flag('Anti-air'),
  ordnance: flag('Rockets, bombs or missiles'),
  barrage: flag('A barrage'),
  'all-round': flag('Fires all round'),
  'ignores-cover': flag('Ignores cover'),
  effect: oneOf('What a hit does', EFFECTS),
  nature: oneOf('For psychic powers', NATURES),
};

export const PROFILE_FIELDS = {
  name: required(text('Its name')),
  type: required(oneOf('Its type', KINDS)),
  move: required(measured('cm', bounded('move', 'In cm'))),
  weapons: text('With ; between', { most: 400 }),
  save: bounded('save', '0 for none'),
  caf: bounded('caf', 'Close assault factor'),
  morale: bounded('morale', 'Number to pass'),
  models: bounded('models', 'Models in a unit'),
  carries: bounded('carries', 'Stands a model'),
  points: bounded('points', 'VP for breaking it'),
  hull: oneOf('For special Floaters', HULLS),
};

function newName(typed: string, what: string, known: readonly { name: string }[]): string {
  const name = checkedName(typed, what);
  if (replacing(known, { name }).length > MOST_PROFILES)
    refuse(`A game can hold at most ${MOST_PROFILES} ${what}s of its own.`);
  return name;
}

export function weaponFrom(input: InputOf<typeof WEAPON_FIELDS>, own: Armoury): Weapon {
  const name = newName(input.name, 'weapon', own.weapons);
  if (/[;,]/.test(name))
    refuse('A weapon’s name cannot hold a comma or a semicolon, which separate weapons in a profile.');
  const traits = { antiAir: input['anti-air'], allRound: input['all-round'], ignoresCover: input['ignores-cover'] };
  return weapon(name, input.range, input.dice, input.hit, { ...input, ...traits });
}

export function profileFrom(input: InputOf<typeof PROFILE_FIELDS>, own: Armoury): Profile {
  const names = input.weapons?.split(/[;,]/).filter((name) => name.trim()) ?? [];
  const weapons = names.map((name) => findWeapon(name.trim(), own));
  return profile(newName(input.name, 'profile', own.profiles), input.type, input.move, weapons, input);
}
