import { type Choice, distance, inRange, type Landmark, objectivesOf, percent, pointText } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { legalDeeds } from '../records/deeds.ts';
import { troopsOf } from '../records/troops.ts';
import { volleyOf } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import type { Troops } from '../state.ts';
import { chargeOdds } from './charge-odds.ts';
import { at, type Battle, closeEnemy, enemiesOf, inCover, nearestEnemy, targetsOf } from './ground.ts';
import {
  type Charge,
  firingLine,
  type Manoeuvre,
  planCharge,
  type Step,
  stepAway,
  stepToward,
  worthTaking,
} from './manoeuvres.ts';

/** A legal manoeuvre. `worth` is roughly the DP that it swings; at zero or less, the unit is better off standing still. */
export interface Advice {
  manoeuvre: Manoeuvre;
  label: string;
  worth: number;
}

export function buttonFor({ id: unit }: Troops, { label, manoeuvre }: Advice): Choice {
  if (manoeuvre.deed === 'move') {
    const input = { unit, to: pointText(manoeuvre.end), facing: `${manoeuvre.heading}`, confirm: true };
    return button(label, 'move', input, { spot: manoeuvre.end });
  }
  return 'target' in manoeuvre
    ? button(label, manoeuvre.deed, { unit, target: manoeuvre.target.id }, { spot: at(manoeuvre.target) })
    : button(label, 'spend', { unit, action: manoeuvre.deed });
}

export function shots(battle: Battle, unit: Troops): Advice[] {
  return targetsOf(battle, unit).map((target) => {
    const { dice, hitOn } = volleyOf(unit.figures, inCover(battle, target), battle.options);
    // Fire is best piled on a unit that is near breaking, and wasted on one that can take no more.
    const pressure = target.disruption === MOST_DP ? 0.1 : 1 + target.disruption / 5;
    const label = `Fire at ${target.name}: ${hitOn}+`;
    return { manoeuvre: { deed: 'shoot', target }, label, worth: ((dice * (7 - hitOn)) / 6) * pressure };
  });
}

export function charges(battle: Battle, unit: Troops): Advice[] {
  return enemiesOf(battle, unit)
    .map((enemy) => planCharge(battle, unit, enemy))
    .filter((charge): charge is Charge => typeof charge !== 'string')
    .map((charge) => {
      const { fights, wins } = chargeOdds(battle, unit, charge);
      const prize = charge.target.disruption === MOST_DP ? 6 : 3;
      const worth = wins * prize - (fights - wins) * (2 + unit.disruption / 2) - (charge.underFire ? 0.4 : 0);
      return { manoeuvre: charge, label: `Charge ${charge.target.name}: wins ${percent(wins)}`, worth };
    });
}

/** Each objective is the business of the nearest unit that has no nearer one of its own. Guns are left to shoot. */
function objectiveFor({ field, state }: Battle, unit: Troops): Landmark | undefined {
  const takers = troopsOf(state, unit.seat).filter(({ arm }) => arm !== 'guns');
  const claims = objectivesOf(field)
    .flatMap((objective) => takers.map((taker) => ({ objective, taker, apart: distance(objective, at(taker)) })))
    .sort((a, b) => a.apart - b.apart);
  const taken = new Set<Landmark | Troops>();
  for (const { objective, taker } of claims) {
    if (taken.has(objective) || taken.has(taker)) continue;
    if (taker.id === unit.id) return objective;
    taken.add(objective).add(taker);
  }
  return undefined;
}

export const advanceOn = (battle: Battle, unit: Troops, enemy: Troops): Step =>
  stepToward(battle, unit, firingLine(battle, unit, enemy), at(enemy));

function moves(battle: Battle, unit: Troops): Advice[] {
  const advice: Advice[] = [];
  const offer = (step: Step, label: string, worth: number): void => {
    const disorder = step.obstacle ? ' (disorders)' : '';
    if (worthTaking(unit, step)) advice.push({ manoeuvre: step, label: `${label}${disorder}`, worth });
  };
  const objective = objectiveFor(battle, unit);
  const enemy = nearestEnemy(battle, unit);
  const threat = closeEnemy(battle, unit);
  const shaken = unit.disruption >= 4;

  if (objective && !inRange(at(unit), objective, 1)) {
    const step = stepToward(battle, unit, objective);
    const gain = distance(at(unit), objective) - distance(step.end, objective);
    const holding = inRange(at(unit), objective, battle.options['objective-range']);
    if (gain >= 0.5)
      offer(step, `${holding ? 'Close up on' : 'March on'} ${objective.name}`, shaken ? 0 : holding ? 0.3 : 0.9);
  }
  if (enemy) {
    const step = advanceOn(battle, unit, enemy);
    const turnsOnly = step.inches === 0;
    const useful = targetsOf(battle, unit).length === 0 && (turnsOnly || !(objective || shaken));
    offer(step, `${turnsOnly ? 'Face' : 'Advance on'} ${enemy.name}`, useful ? 0.5 : 0);
  }
  if (threat) offer(stepAway(battle, unit, threat), 'Fall back', shaken ? 0.8 : -1);
  return advice;
}

export const best = (advice: readonly Advice[]): Advice[] => advice.toSorted((a, b) => b.worth - a.worth);

/** What a unit could do with its next action, the best first. */
export function adviceFor(battle: Battle, unit: Troops): Advice[] {
  const advisers = {
    move: moves,
    shoot: shots,
    charge: charges,
    rally: (): Advice[] => [{ manoeuvre: { deed: 'rally' }, label: 'Rally 1 DP', worth: 0.2 + 0.35 * unit.disruption }],
    reform: (): Advice[] => [{ manoeuvre: { deed: 'reform' }, label: 'Reform', worth: 2 }],
  };
  return best(legalDeeds(unit).flatMap((deed) => advisers[deed](battle, unit)));
}
