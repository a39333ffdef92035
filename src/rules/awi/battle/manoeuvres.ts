import { chanceThat } from '../../../dice/odds.ts';
import { perform } from '../../../engine/orders/perform.ts';
import {
  bearing,
  distance,
  inRange,
  lowest,
  type Point,
  pointOf,
  range,
  shifted,
  tenths,
  turnBetween,
} from '../../../geometry/points.ts';
import { listed } from '../../../report/text.ts';
import { compassText, gridReference, ontoTable } from '../../../tabletop/grid.ts';
import { sightBlocker } from '../../../tabletop/terrain.ts';
import { engaging } from '../actions/melee.ts';
import { shoot, shooting } from '../actions/shoot.ts';
import { carryOut } from '../deeds.ts';
import { fight, fire, reachOf, volleyOf } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import type { AwiPlay, Troops } from '../state.ts';
import {
  at,
  CONTACT,
  closeEnemy,
  faces,
  type Ground,
  groundOf,
  inCover,
  paceOf,
  place,
  type Stride,
  stride,
  whyUnseen,
} from './ground.ts';

export interface Step extends Stride {
  deed: 'move';
  heading: number;
}

export interface Charge extends Stride {
  deed: 'charge';
  target: Troops;
  flank: boolean;
  underFire: boolean;
}

/** An action that touches no enemy and rolls no dice. */
export type Drill = Step | { deed: 'rally' | 'reform' };
export type Attack = Charge | { deed: 'shoot'; target: Troops };

/** One action on the bot's table, with all that it needs worked out. */
export type Manoeuvre = Drill | Attack;

/** A move that ends facing `watch`, or else a close enemy, or else the way that it went. */
export function stepTo(ground: Ground, unit: Troops, goal: Point, watch?: Point): Step {
  const made = stride(ground, unit, ontoTable(ground.field, goal));
  const enemy = closeEnemy(ground, unit, made.end);
  const faced = watch ?? (enemy && at(enemy));
  const onward = made.inches > 0 ? bearing(at(unit), made.end) : at(unit).heading;
  return { ...made, deed: 'move', heading: Math.round(faced ? bearing(made.end, faced) : onward) % 360 };
}

/** Where to stand to deal with an enemy: just within both range and, for those that can, a charge. */
export function firingLine(ground: Ground, unit: Troops, enemy: Troops): Point {
  const [from, target] = [at(unit), at(enemy)];
  const reach = reachOf(unit.arm, ground.options);
  const wanted = (unit.arm === 'guns' ? reach : Math.min(reach, paceOf(ground, unit) + CONTACT)) - 1;
  const gap = sightBlocker(ground.field, from, target) ? CONTACT : Math.max(CONTACT, wanted);
  return inRange(from, target, gap) ? from : shifted(target, bearing(target, from), gap);
}

const DETOURS = [0, 25, -25, 50, -50, 80, -80];

/** The best of a fan of moves: one that gets near the goal, and round an obstacle where that is cheaper. */
export function stepToward(ground: Ground, unit: Troops, goal: Point, watch?: Point): Step {
  const from = at(unit);
  const straight = stepTo(ground, unit, goal, watch);
  if (!straight.obstacle && (straight.arrived || straight.inches >= paceOf(ground, unit) - 0.05)) return straight;
  const fan = DETOURS.map((off) =>
    stepTo(ground, unit, shifted(from, bearing(from, goal) + off, distance(from, goal)), watch),
  );
  const disorderCost = paceOf(ground, unit) / 2;
  return lowest(fan, ({ end, obstacle }) => distance(end, goal) + (obstacle ? disorderCost : 0)) ?? straight;
}

export const stepAway = (ground: Ground, unit: Troops, enemy: Troops): Step =>
  stepTo(ground, unit, shifted(at(unit), bearing(at(enemy), at(unit)), paceOf(ground, unit)), at(enemy));

/** Whether a step is worth an action: it goes somewhere, or turns the unit by more than a nudge. */
export const worthTaking = (unit: Troops, { inches, heading }: Step): boolean =>
  inches >= 0.5 || Math.abs(turnBetween(at(unit).heading, heading)) > 20;

/** A charge, or the reason that there can be none. */
export function planCharge(ground: Ground, unit: Troops, target: Troops): Charge | string {
  const [from, to] = [at(unit), at(target)];
  const gap = range(from, to);
  const pace = paceOf(ground, unit);
  if (gap > pace + CONTACT)
    return `${target.name} is ${gap}″ away. ${unit.name} can charge ${pace + CONTACT}″: its move, and ${CONTACT}″ to touch.`;
  const unseen = whyUnseen(ground, unit, target);
  if (unseen) return unseen;
  const made = stride(ground, unit, gap <= CONTACT ? pointOf(from) : shifted(to, bearing(to, from), CONTACT));
  if (!made.arrived)
    return `${unit.name} cannot reach ${target.name}: ${made.stoppedBy ?? 'rough ground or a friendly unit'} is in the way.`;
  const flank = !faces(ground, target, unit);
  const underFire = ground.options['defensive-volley'] && !flank && !target.firedDefensively;
  return { ...made, deed: 'charge', target, flank, underFire };
}

const chargerAfter = (unit: Troops, { end, obstacle }: Charge): Troops => ({
  ...unit,
  at: { ...at(unit), ...end },
  disordered: unit.disordered || obstacle !== undefined,
});

/** The chance that a charge wins its melee, allowing for the volley that meets it. */
export function chanceOfWinning(ground: Ground, unit: Troops, charge: Charge): number {
  const charger = chargerAfter(unit, charge);
  const volley = volleyOf(charge.target.figures, inCover(ground, charger), ground.options);
  const melee = engaging(charger, charge.target, charge.flank, ground.options);
  return chanceThat((dice) => {
    const disruption = Math.min(MOST_DP, unit.disruption + (charge.underFire ? fire(volley, dice) : 0));
    return fight({ ...melee, attacker: { ...melee.attacker, disruption } }, dice).loser === 'defender';
  });
}

function marchText({ field }: Ground, steps: readonly Step[]): string {
  const { end, heading } = steps.reduce((_earlier, step) => step);
  const inches = tenths(steps.reduce((sum, step) => sum + step.inches, 0));
  const facing = compassText(heading);
  return inches > 0 ? `moves ${inches}″ to ${gridReference(field, end)}, facing ${facing}` : `turns to face ${facing}`;
}

/** One sentence for a run of drills, such as "Line reforms and moves 12″ to C4, facing north". */
export function drillText(ground: Ground, { name, disruption }: Troops, drills: readonly Drill[]): string {
  const phrases = [...new Set(drills.map(({ deed }) => deed))].map((deed) => {
    if (deed === 'move')
      return marchText(
        ground,
        drills.filter((drill) => drill.deed === 'move'),
      );
    return deed === 'rally' ? `rallies to ${disruption} DP` : 'reforms';
  });
  return `${name} ${listed(phrases)}`;
}

export const chargeText = ({ name }: Troops, { target, flank }: Charge): string =>
  `${name} charges ${target.name}${flank ? ' in the flank' : ''}`;

function volley(play: AwiPlay, unit: Troops, target: Troops, defensive: boolean, routine?: boolean): void {
  const cover = inCover(groundOf(play), target);
  perform(play, shoot, shooting(unit, target, { cover, defensive, brief: routine }, play.options), { routine });
}

/** Carries out a legal drill without telling anyone. Returns what else a reader needs to know of it. */
export function doDrill(ground: Ground, unit: Troops, drill: Drill): string[] {
  const reasons = drill.deed === 'move' ? place(ground, unit, drill, drill.heading) : [];
  carryOut(unit, drill.deed);
  return reasons;
}

/** Carries out a legal attack that was worked out from `play.state`. */
export function doAttack(play: AwiPlay, unit: Troops, attack: Attack, as?: 'routine'): void {
  const { target } = attack;
  if (attack.deed === 'charge') {
    const reasons = place(groundOf(play), unit, attack, bearing(attack.end, at(target)));
    carryOut(unit, 'charge');
    unit.contact = { target: target.id, flank: attack.flank };
    play.tell('everyone', { headline: chargeText(unit, attack), reasons }, as);
    if (attack.underFire) volley(play, target, unit, true, as === 'routine');
  } else volley(play, unit, target, false, as === 'routine');
}
