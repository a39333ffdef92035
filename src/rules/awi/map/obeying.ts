import { bearing, distance, does, perform, type SeatId, shifted, unitById } from '../../toolkit.ts';
import { activateUnit, activating } from '../actions/activate.ts';
import { join } from '../actions/adding.ts';
import type { AwiPlay } from '../kit.ts';
import { giveUp, whyNot } from '../records/deeds.ts';
import { leaderOf } from '../records/troops.ts';
import type { Deed, Rank, Ranked, Troops } from '../state.ts';
import { type Advice, advanceOn, adviceFor, best, charges, shots } from './advice.ts';
import { at, type Battle, battleOf, CONTACT, enemiesOf, enemyIsClose, nearestEnemy, whyNoShot } from './ground.ts';
import { freeLeaders, needOf, unitsToJoin } from './leaders.ts';
import {
  type Drill,
  doAttack,
  doDrill,
  drillText,
  type Manoeuvre,
  planCharge,
  type Step,
  stepAway,
  stepToward,
  worthTaking,
} from './manoeuvres.ts';

/** `advance` with no place named: it stops once the unit can charge, if it has orders to, or else can fire. */
function closeWith(battle: Battle, unit: Troops, enemy: Troops, { ranks }: Ranked): Step | undefined {
  if (!ranks.includes('charge') || unit.arm === 'guns')
    return whyNoShot(battle, unit, enemy) ? advanceOn(battle, unit, enemy) : undefined;
  if (typeof planCharge(battle, unit, enemy) !== 'string') return undefined;
  const [from, target] = [at(unit), at(enemy)];
  const gap = Math.min(2 * CONTACT, distance(from, target));
  return stepToward(battle, unit, shifted(target, bearing(target, from), gap), target);
}

/** What one word of the orders comes to just now; nothing if it cannot be done. */
function interpret(battle: Battle, unit: Troops, rank: Rank, orders: Ranked): Manoeuvre | undefined {
  const can = (deed: Deed): boolean => !whyNot(unit, deed);
  const named = enemiesOf(battle, unit).find(({ id }) => id === orders.target);
  const enemy = named ?? nearestEnemy(battle, unit);
  const against = (advice: Advice[]): Manoeuvre | undefined =>
    best(advice).find(({ manoeuvre }) => !named || ('target' in manoeuvre && manoeuvre.target === named))?.manoeuvre;
  const useful = (step: Step | undefined): Step | undefined => (step && worthTaking(unit, step) ? step : undefined);

  switch (rank) {
    case 'reform':
    case 'rally':
      return can(rank) ? { deed: rank } : undefined;
    case 'fire':
      return can('shoot') ? against(shots(battle, unit)) : undefined;
    case 'charge':
      return can('charge') ? against(charges(battle, unit)) : undefined;
    case 'advance':
      if (!can('move')) return undefined;
      return useful(orders.to ? stepToward(battle, unit, orders.to) : enemy && closeWith(battle, unit, enemy, orders));
    case 'withdraw':
      return can('move') ? useful(enemy && stepAway(battle, unit, enemy)) : undefined;
    default:
      return adviceFor(battle, unit).find(({ worth }) => worth > 0)?.manoeuvre;
  }
}

export function rollFor(play: AwiPlay, unit: Troops): void {
  const leader = leaderOf(play.state, unit) !== undefined;
  const given = activating(unit, leader, enemyIsClose(battleOf(play), unit), play.options);
  perform(play, activateUnit, { ...given, brief: true }, { routine: ({ setback }) => setback !== 'destroyed' });
}

/** Goes down the list, skipping what cannot be done, and down it again while that achieves anything. */
export function obey(play: AwiPlay, unit: Troops, orders: Ranked): void {
  const battle = battleOf(play);
  const rolled = unit.activated;
  if (!rolled) rollFor(play, unit);
  const halt = orders.ranks.indexOf('hold');
  const ranks = halt < 0 ? orders.ranks : orders.ranks.slice(0, halt);
  const drills: Drill[] = [];
  const reasons = new Set<string>();
  const tellDrills = (): void => {
    if (drills.length === 0) return;
    play.tell('everyone', { headline: drillText(battle, unit, drills.splice(0)), reasons: [...reasons] }, 'routine');
    reasons.clear();
  };
  let done = 0;
  let before: number;
  do {
    before = done;
    for (const rank of ranks) {
      const manoeuvre = interpret(battle, unit, rank, orders);
      if (!manoeuvre) continue;
      done++;
      if ('target' in manoeuvre) {
        tellDrills();
        doAttack(play, unit, manoeuvre, true);
      } else {
        drills.push(manoeuvre);
        for (const reason of doDrill(battle, unit, manoeuvre)) reasons.add(reason);
      }
    }
  } while (halt < 0 && done > before);
  tellDrills();
  if (!unit.allowance) return;
  if (done === 0 && rolled)
    play.tell('everyone', { headline: `${does(unit.name, 'does', 'do')} no more this turn` }, 'routine');
  giveUp(unit);
}

/** Sends each leader who may still ride to a unit that needs him clearly more than his own. */
export function postLeaders(play: AwiPlay, seat: SeatId): void {
  const battle = battleOf(play);
  for (const leader of freeLeaders(battle, seat)) {
    const [neediest] = unitsToJoin(battle, leader);
    const present = leader.with ? needOf(battle, unitById(play.state, leader.with, 'unit')) : -Infinity;
    if (neediest && needOf(battle, neediest) > present + 0.5) join(play, leader, neediest, 'routine');
  }
}
