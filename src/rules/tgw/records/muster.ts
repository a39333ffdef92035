import { findNamed, flag, type InputOf, integer, refuse, text, type Unit } from '../../toolkit.ts';
import { type Options, strengthField } from '../options.ts';
import { UNHARMED } from '../resolvers/damage.ts';
import type { Aircraft, Ground, Sortie } from '../state.ts';
import { type Armoury, type Fit, findWeapon, MOST, profilesOf } from './profiles.ts';

export const FIT_FIELDS = {
  crew: integer('Men aboard', 1, MOST.crew),
  guns: integer('Fixed guns', 0, MOST.guns),
  'rear-guns': integer('Guns for each other man', 0, MOST.guns),
  bombs: integer('Bombs', 0, MOST.bombs),
  grenades: integer('Grenades', 0, MOST.grenades),
  gun: text('The guns’ profile'),
  'hand-weapon': text('Pistol by default'),
};

export const AIRCRAFT_FIELDS = {
  profile: text('Fighter by default'),
  ...FIT_FIELDS,
  ace: flag('The pilot is an ace'),
  kills: integer('Kills so far', 0, MOST.kills),
};

export const TARGET_FIELDS = {
  models: integer('Models in it', 1, MOST.models),
  toughness: strengthField('Toughness'),
  cover: flag('In cover'),
};

export const TROOPS_FIELDS = {
  ...TARGET_FIELDS,
  weapon: text('Rifle by default'),
  weapons: integer('How many of them', 0, MOST.models),
  skill: integer('Ballistic Skill', 1, 5),
};

export type Recruit<Of extends Unit> = Omit<Of, 'id' | 'name' | 'seat'>;

export const freshSortie = (): Sortie => ({ moved: false, settled: false, usedRunway: false, turns: 0, acted: [] });

export function fitted(base: Fit, input: InputOf<typeof FIT_FIELDS>, options: Options, armoury: Armoury): Fit {
  const crew = input.crew ?? Math.max(base.crew, input['rear-guns'] ? 2 : 1);
  if (crew === 1 && input['rear-guns']) refuse('A rear gun needs an observer. Give a crew of 2 or more.');
  const handWeapon = findWeapon(input['hand-weapon'] ?? base.handWeapon, options, armoury);
  if (handWeapon.type !== 'small-arm') refuse(`${handWeapon.name} is not a small arm, so it cannot be a hand weapon.`);
  return {
    crew,
    guns: input.guns ?? base.guns,
    rearGuns: crew === 1 ? 0 : (input['rear-guns'] ?? base.rearGuns),
    gun: findWeapon(input.gun ?? base.gun, options, armoury).name,
    handWeapon: handWeapon.name,
    bombs: input.bombs ?? base.bombs,
    grenades: input.grenades ?? base.grenades,
  };
}

export const fitInput = ({
  rearGuns,
  handWeapon,
  crew,
  guns,
  gun,
  bombs,
  grenades,
}: Fit): InputOf<typeof FIT_FIELDS> => ({
  crew,
  guns,
  'rear-guns': rearGuns,
  bombs,
  grenades,
  gun,
  'hand-weapon': handWeapon,
});

export const fullLoad = ({ bombs, grenades }: Fit): Aircraft['left'] => ({ bomb: bombs, grenade: grenades });

export function newAircraft(
  input: InputOf<typeof AIRCRAFT_FIELDS>,
  options: Options,
  armoury: Armoury,
): Recruit<Aircraft> {
  const fit = fitted(findNamed(profilesOf(armoury), input.profile ?? 'Fighter', 'profile'), input, options, armoury);
  const { kills = 0 } = input;
  return {
    kind: 'aircraft',
    fit,
    left: fullLoad(fit),
    ace: input.ace ?? kills >= options['ace-kills'],
    kills,
    ...(kills > 0 && { unearnedKills: kills }),
    where: 'flying',
    speed: null,
    harm: { ...UNHARMED },
    evading: 'none',
    thisTurn: freshSortie(),
  };
}

export function newTarget({ models = 1, toughness, cover = false }: InputOf<typeof TARGET_FIELDS>): Recruit<Ground> {
  const ready = { pinned: 'no', fired: false, moved: false } as const;
  return { kind: 'target', models, ...(toughness && { toughness }), weapons: 0, cover, ...ready };
}

/** Unless told otherwise, ten men with a small arm each, or a team of three round one heavier weapon. */
export function newTroops(input: InputOf<typeof TROOPS_FIELDS>, options: Options, armoury: Armoury): Recruit<Ground> {
  const weapon = findWeapon(input.weapon ?? 'Rifle', options, armoury);
  const oneEach = weapon.type === 'small-arm';
  const { skill, models = Math.max(oneEach ? 10 : 3, input.weapons ?? 0) } = input;
  const { weapons = oneEach ? models : 1 } = input;
  if (weapons > models) refuse(`${weapons} weapons need at least ${weapons} models, not ${models}.`);
  return { ...newTarget({ ...input, models }), kind: 'troops', weapon: weapon.name, weapons, ...(skill && { skill }) };
}

/** The options that would add this unit again, repaired and reloaded but without its dead. */
export function inputFor(unit: Aircraft | Ground): InputOf<typeof AIRCRAFT_FIELDS & typeof TROOPS_FIELDS> {
  if (unit.kind === 'aircraft') return { ...fitInput(unit.fit), ace: unit.ace, kills: unit.kills };
  const { models, toughness, cover, weapon, weapons, skill } = unit;
  const target = { models, toughness, cover };
  return unit.kind === 'target' ? target : { ...target, weapon, weapons: Math.min(weapons, models), skill };
}
