import { agreeing, type Limits, refuse } from '../../toolkit.ts';
import type { Options } from '../options.ts';
import {
  type Body,
  cm,
  type Elevation,
  forbid,
  isAirborne,
  isFlyer,
  isLandedThruster,
  ORDERS,
  type UnitOrder,
  type Verdict,
} from './terms.ts';

export interface Mover extends Body {
  move: number;
  transport: boolean;
  order: UnitOrder;
  /** The share of its move that its transport or its passengers have used. */
  spent: number;
  /** Coming on from reserve. */
  entering: boolean;
}

export interface Intent {
  /** Where it ends. */
  elevation: Elevation;
  /** It ends in close combat. */
  contact: boolean;
}

const THRUSTER_TURNS = { turns: 2, turnAngle: 45, spacing: 10 };
const FREE_TURNS = { turns: 100, turnAngle: 180 };

/** Section 3: why a unit may not be given an order, if it may not. */
export function whyNoOrder(unit: Body & { transport: boolean }, order: UnitOrder): string | undefined {
  if (unit.kind !== 'thruster') return undefined;
  if (order === 'first-fire' && !unit.transport)
    return 'For a Thruster, First Fire means landing or taking off, which only a transport may do. Use Advance.';
  if (order === 'advance' && isLandedThruster(unit))
    return 'A landed Thruster takes off on First Fire, or holds and shoots on Charge. It cannot Advance.';
  return undefined;
}

/** The orders that a player may choose. Fall Back comes only of a failed morale test. */
export const ordersFor = (unit: Body & { transport: boolean }): UnitOrder[] =>
  ORDERS.filter((order) => order !== 'fall-back' && !whyNoOrder(unit, order));

/** The elevation at which an order leaves a flyer, unless its player says otherwise. */
export function usualElevation(unit: Body, order: UnitOrder): Elevation {
  if (!isFlyer(unit) || order !== 'first-fire') return unit.elevation;
  return isAirborne(unit) ? 'ground' : 'low';
}

/** Sections 3C and 4A: landing and taking off. */
function whyNoElevation(mover: Mover, intent: Intent): string | undefined {
  if (!isFlyer(mover)) return isAirborne(intent) ? 'Only a flyer can go low or high.' : undefined;
  const touches = isAirborne(mover) !== isAirborne(intent);
  if (touches && mover.kind === 'thruster' && !mover.transport) return 'Only a transport Thruster may land.';
  if (mover.order === 'first-fire')
    return touches ? undefined : 'A flyer on First Fire lands or takes off. To stay in the air, use Advance.';
  const flees = mover.order === 'fall-back' && mover.kind === 'floater' && isAirborne(intent);
  return touches && !flees ? 'Landing or taking off needs First Fire orders.' : undefined;
}

function paceOf(mover: Mover, intent: Intent, options: Options): number {
  if (isFlyer(mover) && !isAirborne(mover) && !isAirborne(intent)) return 0;
  if (mover.order === 'first-fire') return isFlyer(mover) ? 1 : 0;
  return mover.order === 'charge' && (mover.kind !== 'thruster' || options['charge-doubles']) ? 2 : 1;
}

/** Sections 1 to 4: how far, and with what turns, a unit may move on its order. */
export function limitsOf(mover: Mover, intent: Intent, options: Options): Verdict<{ limits: Limits }> {
  const why = whyNoOrder(mover, mover.order) ?? whyNoElevation(mover, intent);
  if (why) return forbid(why);
  if (intent.contact && mover.order !== 'charge') return forbid('Only a unit on Charge may start a close combat.');
  const pace = paceOf(mover, intent, options);
  if (pace === 0) {
    const because = isFlyer(mover)
      ? 'It stays on the ground until it takes off, on First Fire.'
      : 'It is on First Fire.';
    return intent.contact
      ? forbid(`${because} It cannot charge.`)
      : { allowed: true, limits: { least: 0, most: 0, ...FREE_TURNS, because } };
  }
  const whole = mover.move * pace;
  const most = whole * (mover.entering ? 0.5 : 1 - mover.spent);
  const shared =
    mover.spent > 0 ? `Riding or loading has used ${Math.round(mover.spent * 100)}% of its move.` : undefined;
  const because = mover.entering ? 'Coming on from reserve costs half its move.' : shared;
  if (mover.kind !== 'thruster') return { allowed: true, limits: { least: 0, most, ...FREE_TURNS, because } };
  const waived = mover.entering || intent.contact || mover.order === 'first-fire';
  return { allowed: true, limits: { least: waived ? 0 : mover.move / 2, most, ...THRUSTER_TURNS, because } };
}

/** The share of its move that a unit has used after going this far of the most that it might. */
export function spentAfter({ spent, entering }: Mover, distance: number, most: number): number {
  const before = entering ? 0.5 : spent;
  return most > 0 ? Math.min(1, before + ((1 - before) * distance) / most) : before;
}

export function requireLimits(mover: Mover, intent: Intent, options: Options): Limits {
  const verdict = limitsOf(mover, intent, options);
  return verdict.allowed ? verdict.limits : refuse(verdict.why);
}

/** Such as `lands after 40 cm`. */
export function moveText(
  name: string,
  mover: Mover,
  { elevation }: Pick<Intent, 'elevation'>,
  distance: number,
): string {
  const verb = (one: string, many?: string): string => agreeing(name, one, many);
  const flies = `${verb('flies', 'fly')} ${cm(distance)}`;
  if (!isFlyer(mover))
    return distance > 0 ? `${verb('moves')} ${cm(distance)}` : verb('holds its ground', 'hold their ground');
  if (elevation === 'ground')
    return isAirborne(mover) ? `${verb('lands')} after ${cm(distance)}` : `${verb('holds')} on the ground`;
  const andFlies = distance > 0 ? ` and ${flies}` : '';
  if (mover.entering) return `${verb('comes')} on ${elevation}${andFlies}`;
  if (elevation === mover.elevation) return distance > 0 ? `${flies}, ${elevation}` : `${verb('hovers')} ${elevation}`;
  const change = !isAirborne(mover) ? `${verb('takes')} off` : verb(elevation === 'high' ? 'climbs' : 'dives');
  return `${change}${andFlies}, ending ${elevation}`;
}
