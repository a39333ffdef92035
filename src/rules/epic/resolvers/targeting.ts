import { slash, within } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import type { Weapon } from '../records/profiles.ts';
import {
  type Body,
  type Cover,
  cm,
  forbid,
  isAirborne,
  isFlyer,
  isFlyingThruster,
  isLandedThruster,
  isTroops,
  type UnitOrder,
  type Verdict,
} from './terms.ts';

/** The longest shot to or from a low Thruster, and what height takes off a weapon's range. */
const LOW_RANGE = 25;
const HEIGHT_COST = 25;

export interface Firer extends Body {
  order: UnitOrder;
  startedCombat: boolean;
}

export interface Shot {
  firer: Firer;
  weapon: Weapon;
  target: Body;
  cover: Cover;
  /** Fired during the target's move. */
  snap: boolean;
}

interface Adjusted {
  value: number;
  reasons: string[];
}

export interface Aim {
  needs: number;
  reach: number;
  reasons: string[];
}

const isLowThruster = ({ kind, elevation }: Body): boolean => kind === 'thruster' && elevation === 'low';
const firesFirst = ({ kind, order }: Firer): boolean => kind === 'floater' || order === 'first-fire';
const isAntiAir = ({ firer, weapon }: Shot): boolean => weapon.antiAir || firer.kind === 'floater';

/** Sections 1 and 3: why a unit's order keeps it from firing at all, if it does. */
export function whySilent(firer: Firer, options: Options): string | undefined {
  if (firer.order === 'fall-back') return 'A unit that is falling back does not fire.';
  if (firer.kind === 'floater')
    return firer.startedCombat ? 'A Floater that started a close combat does not fire that turn.' : undefined;
  if (firer.order !== 'charge' || isLandedThruster(firer)) return undefined;
  if (firer.kind === 'thruster' && options['charge-shoots']) return undefined;
  return 'A unit on Charge does not fire. Give it Advance or First Fire next turn.';
}

/** Sections 4A, 5A and 5C. */
function whyNoSnap(shot: Shot, options: Options): string | undefined {
  const { firer, target } = shot;
  if (firer.kind === 'thruster') return 'A Thruster cannot snap fire: it fires once, on its own order.';
  if (firer.order !== 'first-fire' && !(firer.kind === 'floater' && options['floaters-always-snap']))
    return 'Snap fire needs First Fire orders.';
  if (!isFlyer(target)) return firer.kind === 'artillery' ? 'Artillery cannot snap fire.' : undefined;
  if (!isAirborne(target)) return 'A landed flyer is fired at in First Fire or Advance Fire, not by snap fire.';
  if (isAntiAir(shot) || isTroops(firer)) return undefined;
  return 'Only anti-air weapons and infantry may snap fire at a flyer. Wait for the First Fire segment.';
}

function whyForbidden(shot: Shot, options: Options): string | undefined {
  const { firer, weapon, target } = shot;
  if (weapon.effect === 'shokk') return `A Shokk Attack Gun has rules of its own: use ${slash('/epic shokk')}.`;
  if (firer.kind === 'thruster' && isFlyingThruster(target))
    return 'A Thruster cannot fire at a flying Thruster. It must charge it and dogfight.';
  if (weapon.ordnance && isFlyer(firer) && !isAirborne(firer))
    return 'A landed flyer cannot fire rockets, bombs or missiles.';
  if (weapon.barrage && isAirborne(target) && !options['barrages-hit-flyers'])
    return 'A barrage hits flyers only on the ground (our house rule).';
  if (shot.snap) return whyNoSnap(shot, options);
  if (firer.elevation === 'high' || firesFirst(firer)) return undefined;
  if (target.elevation === 'high') return 'Only a unit on First Fire, or another high flyer, may fire at a high flyer.';
  return isLowThruster(target) ? 'Only a unit on First Fire may fire at a low Thruster.' : undefined;
}

/** Section 4: what the two elevations leave of the weapon's range. */
function reachOf({ firer, weapon, target }: Shot): Adjusted {
  const reach: Adjusted = { value: weapon.range, reasons: [] };
  if (firer.elevation === 'high') return reach;
  if ((isLowThruster(firer) || isLowThruster(target)) && reach.value > LOW_RANGE) {
    reach.value = LOW_RANGE;
    reach.reasons.push(`${cm(LOW_RANGE)} at most ${isLowThruster(firer) ? 'from' : 'against'} a low Thruster`);
  }
  if (target.elevation === 'high' && weapon.nature !== 'unsighted') {
    reach.value -= HEIGHT_COST;
    reach.reasons.push(`${cm(HEIGHT_COST)} less range against a high flyer`);
  }
  return reach;
}

function penaltyOf(shot: Shot, options: Options): Adjusted {
  const { firer, weapon, target, cover } = shot;
  const penalty: Adjusted = { value: 0, reasons: [] };
  // A non-physical power has no travel time, so nothing spoils its aim.
  if (weapon.nature !== 'physical') return penalty;
  const take = (points: number, reason: string): void => {
    penalty.value += points;
    if (points > 0) penalty.reasons.push(`−${points} ${reason}`);
  };
  if (isLowThruster(firer)) take(1, 'firing from a low Thruster');
  if (firer.kind === 'thruster' && firer.order === 'first-fire') take(1, 'landing or taking off');
  if (isLowThruster(target) && firer.elevation !== 'high') take(1, 'against a low Thruster');
  if (shot.snap && !(isFlyer(target) && isAntiAir(shot))) take(1, 'snap fire');
  if (cover !== 'none' && target.elevation !== 'high' && !weapon.ignoresCover)
    take(options[`${cover}-cover`], `${cover} cover`);
  return penalty;
}

/** The hardest number that can be rolled: a 6, then another 6. */
const HARDEST = 9;

/** May this weapon fire at that target, how far, and at what number? Without a range, any within reach is meant. */
export function aim(shot: Shot, range: number | undefined, options: Options): Verdict<Aim> {
  const why = whySilent(shot.firer, options) ?? whyForbidden(shot, options);
  if (why) return forbid(why);
  const reach = reachOf(shot);
  const cuts = reach.reasons.length > 0 ? ` (${reach.reasons.join('; ')})` : '';
  if (reach.value <= 0) return forbid(`Its ${cm(shot.weapon.range)} of range cannot reach that high${cuts}.`);
  if (range !== undefined && !within(range, reach.value))
    return forbid(`The target is ${cm(range)} away and the weapon reaches ${cm(reach.value)}${cuts}.`);
  const penalty = penaltyOf(shot, options);
  const needs = shot.weapon.hit + penalty.value;
  if (needs > HARDEST && !options['six-always-hits'])
    return forbid(`It would need ${needs}+ to hit (${penalty.reasons.join(', ')}), and ${HARDEST}+ is the limit.`);
  return { allowed: true, needs, reach: reach.value, reasons: [...penalty.reasons, ...reach.reasons] };
}

export type Segment = 'flight' | 'first-fire' | 'advance';

/** When in the turn a unit fires, unless it snap fires. */
export function segmentOf(firer: Firer): Segment {
  if (firesFirst(firer)) return 'first-fire';
  return isFlyingThruster(firer) ? 'flight' : 'advance';
}

/** Section 4: Floaters spot for other units from any elevation, Thrusters only from high. */
export const maySpot = ({ kind, elevation }: Body): boolean => kind !== 'thruster' || elevation === 'high';
