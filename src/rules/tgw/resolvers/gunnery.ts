import { hundredths, plural, within } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import { inches } from '../records/describe.ts';
import type { Weapon } from '../records/profiles.ts';
import type { Band } from './flight.ts';
import { airToAirNeeds, FRONT_ARC, HEIGHT, skillNeeds, strafeNeeds, type Volley, withBonus } from './shooting.ts';

/** One man in an aircraft, and what he fires. */
export interface Gunner {
  weapon: Weapon;
  guns: number;
  mount: 'fixed' | 'rear' | 'hand';
  band: Band;
  ace: boolean;
}

/** What is known of where the target lies: inches by the tape, and degrees off the firer's nose. */
export interface Sighting {
  aloft: boolean;
  range?: number;
  angle?: number;
}

export interface Aim extends Volley {
  why: string[];
}

/** A shot that the rules forbid, and the reason. Bots weigh hundreds of shots a move, so it is not thrown. */
export interface Barred {
  barred: string;
}

function reach(weapon: Weapon, tape: number, throughHeight: boolean, options: Options): string | Barred {
  const below = throughHeight && within(tape, options['directly-below']);
  const range = throughHeight ? HEIGHT + (below ? 0 : tape) : tape;
  const ground = below ? 'directly below' : `${inches(tape)} along the ground`;
  const sum = throughHeight ? `${inches(range)} (${ground}, plus ${inches(HEIGHT)} for height)` : inches(range);
  if (within(range, weapon.range)) return `Range ${sum}`;
  return { barred: `The range is ${sum}, and the ${weapon.name} reaches ${inches(weapon.range)}.` };
}

/** Strafing needs no range to find its number to hit, so the players may check the reach themselves. */
function unmeasured({ name, range }: Weapon, options: Options): string | Barred {
  if (range < HEIGHT)
    return { barred: `The ${name} reaches ${inches(range)}, and the ground is ${inches(HEIGHT)} below.` };
  return `The target must be within ${inches(Math.max(range - HEIGHT, options['directly-below']))} along the ground`;
}

function outOfArc({ mount }: Gunner, angle: number, options: Options): string | undefined {
  const off = hundredths(Math.abs(angle));
  if (mount === 'fixed' && !within(off, FRONT_ARC / 2))
    return `The target is ${off}° off the nose, and fixed guns cover ${FRONT_ARC / 2}° each side.`;
  if (mount === 'rear' && !within(180 - off, options['rear-arc'] / 2))
    return `The target is ${off}° off the nose, and a rear gun covers only the ${options['rear-arc']}° astern.`;
  return undefined;
}

/** With no angle given, the shot is the firer's word that the guns bear, and the other side is told what to check. */
function arcText({ mount }: Gunner, options: Options): string[] {
  if (mount === 'hand') return [];
  const arc = mount === 'fixed' ? `${FRONT_ARC}° ahead` : `${options['rear-arc']}° astern`;
  return [`The target must be in the ${arc}`];
}

function numberToHit({ mount, band }: Gunner, { aloft, range = 0 }: Sighting, options: Options): [number, string] {
  if (aloft) return [airToAirNeeds(range), 'at that range'];
  return mount === 'hand'
    ? [skillNeeds(options.skill), `at BS ${options.skill}`]
    : [strafeNeeds(band), `at ${band} speed`];
}

const volleyText = (weapon: Weapon, shots: number, needs: number): string =>
  `${weapon.name}: ${plural(shots, 'shot')} at Strength ${weapon.strength}, hitting on ${needs}+`;

export function aimFromAir(gunner: Gunner, sighting: Sighting, options: Options): Aim | Barred {
  const { weapon, mount, band } = gunner;
  const { aloft, range, angle } = sighting;
  if (mount === 'hand' && band !== 'slow')
    return { barred: `A ${weapon.name} can be fired only at slow speed, 18″ or less, and this is ${band}.` };
  const barred = angle === undefined ? undefined : outOfArc(gunner, angle, options);
  if (barred) return { barred };
  const reached = range === undefined ? unmeasured(weapon, options) : reach(weapon, range, !aloft, options);
  if (typeof reached === 'object') return reached;

  const [base, because] = numberToHit(gunner, sighting, options);
  const bonus = gunner.ace ? options['ace-bonus'] : 0;
  const needs = withBonus(base, bonus);
  const shots = weapon.shots * gunner.guns;
  const hitting = `${volleyText(weapon, shots, needs)} ${because}${bonus ? `, with +${bonus} for an ace` : ''}`;
  const arc = angle === undefined ? arcText(gunner, options) : [];
  return { shots, needs, strength: weapon.strength, why: [reached, ...arc, hitting] };
}

export interface Battery {
  weapon: Weapon;
  shots: number;
  skill: number;
}

export function aimFromGround(battery: Battery, { aloft, range = 0 }: Sighting, options: Options): Aim | Barred {
  const { weapon, shots, skill } = battery;
  if (aloft && weapon.type === 'artillery')
    return { barred: `Only small arms and machine guns can fire at an aircraft in flight, not the ${weapon.name}.` };
  const reached = reach(weapon, range, aloft, options);
  if (typeof reached === 'object') return reached;
  const needs = skillNeeds(skill);
  return {
    shots,
    needs,
    strength: weapon.strength,
    why: [reached, `${volleyText(weapon, shots, needs)} at BS ${skill}`],
  };
}
