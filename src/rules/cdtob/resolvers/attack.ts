import { type Dice, fold } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { AircraftProfile } from './aircraft.ts';
import { HIT_RESULTS, hitResult, type Quality } from './hit-results.ts';

export const TARGET_TYPES = ['personnel', 'soft', 'weak-afv', 'afv'] as const;
export type TargetType = (typeof TARGET_TYPES)[number];

export const COVERS = ['open', 'medium', 'hard', 'fortified'] as const;
export type Cover = (typeof COVERS)[number];

export interface Target {
  name: string;
  type: TargetType;
  cover: Cover;
  /** Side armour. */
  armour: number;
  /** An AFV's weight class, which HE subtracts. */
  weight: number;
  /** Without it the attack stops at the hit, and the players roll their own result. */
  quality?: Quality;
}

export interface Weapon {
  kind: 'he' | 'anti-armour' | 'strafe';
  hit: number;
  /** The side of the square that it falls in, in inches. */
  square: number;
  /** HE instead rolls once for each stand in its square. */
  attacks: number;
  penetration: number;
}

const STRAFING: Weapon = { kind: 'strafe', hit: 5, square: 6, attacks: 2, penetration: 0 };

export function weaponOf(profile: AircraftProfile, strafing: boolean, rules: Options): Weapon {
  if (profile.role === 'fighter-bomber') return { kind: 'he', hit: 7, square: 2, attacks: 1, penetration: 0 };
  if (profile.role === 'light') return { kind: 'he', hit: 6, square: 1, attacks: 1, penetration: 0 };
  if (strafing || !profile.penetration) return STRAFING;
  const penetration = profile.penetration[rules.penetration] ?? rules['bu-181-penetration'];
  return { ...STRAFING, ...profile.weapon, kind: 'anti-armour', penetration };
}

export const isVehicle = (type: TargetType): boolean => type !== 'personnel';

export function canHurt({ kind }: Weapon, type: TargetType): boolean {
  if (kind === 'anti-armour') return isVehicle(type);
  return kind === 'he' || type !== 'afv';
}

interface Modifier {
  value: number;
  reason: string;
}

export function modifiersTo({ kind }: Weapon, target: Target, penalty: number, rules: Options): Modifier[] {
  const modifiers = [{ value: -penalty, reason: 'flak' }];
  if (target.type === 'personnel' && target.cover !== 'open') {
    const reason = target.cover === 'fortified' ? 'fortifications' : `${target.cover} cover`;
    modifiers.push({ value: -rules[`${target.cover}-cover`], reason });
  }
  if (kind === 'he' && target.type === 'weak-afv')
    modifiers.push({ value: rules['weak-afv-bonus'], reason: 'a weak AFV' });
  if (kind === 'he' && target.type.endsWith('afv')) modifiers.push({ value: -target.weight, reason: 'weight' });
  return modifiers.filter(({ value }) => value !== 0);
}

export function hitNumber(weapon: Weapon, target: Target, penalty: number, rules: Options): number {
  return modifiersTo(weapon, target, penalty, rules).reduce((sum, { value }) => sum + value, weapon.hit);
}

/** The highest face of a d10 that hits. */
export function bestFace(needed: number, rules: Options): number {
  return rules['natural-rolls'] ? Math.max(1, Math.min(needed, 9)) : Math.max(0, Math.min(needed, 10));
}

/** Who takes each roll, given the stands in the square with the closest first. */
export function aimAt<Stand extends { type: TargetType }>(
  weapon: Weapon,
  closestFirst: readonly Stand[],
  split: boolean,
): Stand[] {
  const open = closestFirst.filter(({ type }) => canHurt(weapon, type));
  if (weapon.kind === 'he') return open;
  const chosen = open.slice(0, split ? 2 : 1);
  return Array.from({ length: weapon.attacks })
    .flatMap(() => chosen)
    .slice(0, weapon.attacks);
}

export interface Attack {
  weapon: Weapon;
  penalty: number;
  /** One entry for each roll, so a stand attacked twice is here twice. */
  targets: readonly Target[];
}

/** Mildest first. A plain `hit` awaits its result. */
export const HIT_ORDER = ['miss', 'hit', ...HIT_RESULTS] as const;
export type Blow = (typeof HIT_ORDER)[number];

function rollToHit({ weapon, penalty }: Attack, target: Target, rules: Options, dice: Dice): boolean {
  const best = bestFace(hitNumber(weapon, target, penalty, rules), rules);
  const hit = dice.successes(1, 10, (face) => face <= best, target.name) > 0;
  dice.means(hit ? 'hit' : 'miss');
  return hit;
}

export function afterHit({ weapon }: Pick<Attack, 'weapon'>, target: Target, rules: Options, dice: Dice): Blow {
  if (!target.quality) return 'hit';
  const modifier = weapon.kind === 'anti-armour' ? weapon.penetration - target.armour : 0;
  return hitResult(target.type === 'soft' ? 'green' : target.quality, modifier, rules, dice, target.name);
}

/** Every roll to hit, then a result for each hit. */
export function attack(given: Attack, rules: Options, dice: Dice): Blow[] {
  return given.targets
    .map((target) => ({ target, hit: rollToHit(given, target, rules, dice) }))
    .map(({ target, hit }) => (hit ? afterHit(given, target, rules, dice) : 'miss'));
}

/** The same, forgetting which stand took which blow. Equal outcomes then merge, which keeps a template's odds exact. */
export function attackInAnyOrder(given: Attack, rules: Options, dice: Dice): Blow[] {
  const counts = fold(
    dice,
    'stands',
    given.targets.length,
    HIT_ORDER.map(() => 0),
    (soFar, index) => {
      const [blow] = dice.step(`stand ${index}`, () =>
        attack({ ...given, targets: given.targets.slice(index, index + 1) }, rules, dice),
      );
      return soFar.map((count, kind) => count + Number(HIT_ORDER[kind] === blow));
    },
  );
  return HIT_ORDER.flatMap((blow, kind) => Array<Blow>(counts[kind] ?? 0).fill(blow));
}
