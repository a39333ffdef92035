import type { Point } from '../../toolkit.ts';
import {
  agreeing,
  bearing,
  compassText,
  distance,
  does,
  gridReference,
  inRange,
  isIntricate,
  listed,
  lowest,
  ontoTable,
  perform,
  pointOf,
  range,
  shifted,
  sightBlocker,
  tenths,
  turnBetween,
} from '../../toolkit.ts';
import { shoot, shooting } from '../actions/shoot.ts';
import type { AwiPlay } from '../kit.ts';
import { carryOut, chargeLosses } from '../records/deeds.ts';
import { reachOf } from '../resolvers/combat.ts';
import type { Troops } from '../state.ts';
import {
  at,
  type Battle,
  battleOf,
  CONTACT,
  closeEnemy,
  faces,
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
export function stepTo(battle: Battle, unit: Troops, goal: Point, watch?: Point): Step {
  const made = stride(battle, unit, ontoTable(battle.field, goal));
  const enemy = closeEnemy(battle, unit, made.end);
  const faced = watch ?? (enemy && at(enemy));
  const onward = made.inches > 0 ? bearing(at(unit), made.end) : at(unit).heading;
  return { ...made, deed: 'move', heading: Math.round(faced ? bearing(made.end, faced) : onward) % 360 };
}

/** Where to stand to deal with an enemy: just within both range and, for those that can, a charge. */
export function firingLine(battle: Battle, unit: Troops, enemy: Troops): Point {
  const [from, target] = [at(unit), at(enemy)];
  const reach = reachOf(unit.arm, battle.options);
  const wanted = (unit.arm === 'guns' ? reach : Math.min(reach, paceOf(battle, unit) + CONTACT)) - 1;
  const gap = sightBlocker(battle.field, from, target) ? CONTACT : Math.max(CONTACT, wanted);
  return inRange(from, target, gap) ? from : shifted(target, bearing(target, from), gap);
}

const DETOURS = [0, 25, -25, 50, -50, 80, -80];
const FEW_DETOURS = [0, 50, -50];

/** The best of a fan of moves: one that gets near the goal, and round an obstacle where that is cheaper. */
export function stepToward(battle: Battle, unit: Troops, goal: Point, watch?: Point): Step {
  const from = at(unit);
  const straight = stepTo(battle, unit, goal, watch);
  if (!straight.obstacle && (straight.arrived || straight.inches >= paceOf(battle, unit) - 0.05)) return straight;
  const fan = (isIntricate(battle.field) ? FEW_DETOURS : DETOURS).map((off) =>
    stepTo(battle, unit, shifted(from, bearing(from, goal) + off, distance(from, goal)), watch),
  );
  const disorderCost = paceOf(battle, unit) / 2;
  return lowest(fan, ({ end, obstacle }) => distance(end, goal) + (obstacle ? disorderCost : 0)) ?? straight;
}

export const stepAway = (battle: Battle, unit: Troops, enemy: Troops): Step =>
  stepTo(battle, unit, shifted(at(unit), bearing(at(enemy), at(unit)), paceOf(battle, unit)), at(enemy));

/** Whether a step is worth an action: it goes somewhere, or turns the unit by more than a nudge. */
export const worthTaking = (unit: Troops, { inches, heading }: Step): boolean =>
  inches >= 0.5 || Math.abs(turnBetween(at(unit).heading, heading)) > 20;

/** A charge, or the reason that there can be none. */
export function planCharge(battle: Battle, unit: Troops, target: Troops): Charge | string {
  const [from, to] = [at(unit), at(target)];
  const gap = range(from, to);
  const pace = paceOf(battle, unit);
  if (gap > pace + CONTACT)
    return `${does(target.name, 'is', 'are')} ${gap}″ away. ${unit.name} can charge ${pace + CONTACT}″: its move, and ${CONTACT}″ to touch.`;
  const unseen = whyUnseen(battle, unit, target);
  if (unseen) return unseen;
  const made = stride(battle, unit, gap <= CONTACT ? pointOf(from) : shifted(to, bearing(to, from), CONTACT));
  if (!made.arrived)
    return `${unit.name} cannot reach ${target.name}: ${made.stoppedBy ?? made.friend ?? 'rough ground'} is in the way.`;
  const flank = !faces(battle, target, unit);
  const underFire = battle.options['defensive-volley'] && !flank && !target.firedDefensively;
  return { ...made, deed: 'charge', target, flank, underFire };
}

function marchText({ field }: Battle, name: string, steps: readonly Step[]): string {
  const { end, heading } = steps.reduce((_earlier, step) => step);
  const inches = tenths(steps.reduce((sum, step) => sum + step.inches, 0));
  const facing = compassText(heading);
  return inches > 0
    ? `${agreeing(name, 'moves')} ${inches}″ to ${gridReference(field, end)}, facing ${facing}`
    : `${agreeing(name, 'turns')} to face ${facing}`;
}

/** One sentence for a run of drills, such as "Line reforms and moves 12″ to C4, facing north". */
export function drillText(battle: Battle, { name, disruption }: Troops, drills: readonly Drill[]): string {
  const phrases = [...new Set(drills.map(({ deed }) => deed))].map((deed) => {
    if (deed === 'move')
      return marchText(
        battle,
        name,
        drills.filter((drill) => drill.deed === 'move'),
      );
    return deed === 'rally' ? `${agreeing(name, 'rallies', 'rally')} to ${disruption} DP` : agreeing(name, 'reforms');
  });
  return `${name} ${listed(phrases)}`;
}

export const chargeText = ({ name }: Troops, { target, flank }: Charge): string =>
  `${does(name, 'charges')} ${target.name}${flank ? ' in the flank' : ''}`;

/** A `brief` attack is one of many that ranked orders make. */
function volley(play: AwiPlay, unit: Troops, target: Troops, defensive: boolean, brief: boolean): void {
  const cover = inCover(battleOf(play), target);
  perform(play, shoot, shooting(unit, target, { cover, defensive, brief }, play.options), {
    routine: brief,
  });
}

/** Carries out a legal drill without telling anyone. Returns what else a reader needs to know of it. */
export function doDrill(battle: Battle, unit: Troops, drill: Drill): string[] {
  const reasons = drill.deed === 'move' ? place(battle, unit, drill, drill.heading) : [];
  carryOut(unit, drill.deed);
  return reasons;
}

/** Carries out a legal attack that was worked out from `play.state`. */
export function doAttack(play: AwiPlay, unit: Troops, attack: Attack, brief = false): void {
  const { target } = attack;
  if (attack.deed === 'charge') {
    const reasons = place(battleOf(play), unit, attack, bearing(attack.end, at(target)));
    reasons.push(...chargeLosses(unit));
    carryOut(unit, 'charge');
    unit.contact = { target: target.id, flank: attack.flank };
    play.tell('everyone', { headline: chargeText(unit, attack), reasons }, brief ? 'routine' : undefined);
    if (attack.underFire) volley(play, target, unit, true, brief);
  } else volley(play, unit, target, false, brief);
}
