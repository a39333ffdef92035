import { chanceThat, type Dice, oddsOf } from '../../toolkit.ts';
import { engaging } from '../actions/melee.ts';
import { troopsOf } from '../records/troops.ts';
import { fight, fire, type MeleeResult, volleyOf } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import type { Troops } from '../state.ts';
import { at, type Battle, inCover } from './ground.ts';
import type { Charge } from './manoeuvres.ts';
import { wayBack } from './retiring.ts';

export interface ChargeOdds {
  /** The friends in contact with the same enemy, whose melees come before this one and after it. */
  before: Troops[];
  after: Troops[];
  /** The chance that the enemy is still there to be fought, and the chance of both fighting and beating it. */
  fights: number;
  wins: number;
}

const shaken = (unit: Troops, points: number): Troops => ({
  ...unit,
  disruption: Math.min(MOST_DP, unit.disruption + points),
});

/** The defender as a melee leaves it, unless it is destroyed or driven off. */
function stillThere(battle: Battle, attacker: Troops, defender: Troops, result: MeleeResult): Troops | undefined {
  const { options } = battle;
  if (result.loser !== 'defender') return shaken(defender, result.loser ? 0 : options['tie-dp']);
  if (result.destroyed || wayBack(battle, defender, attacker)) return undefined;
  return { ...shaken(defender, options['loser-dp'] + options['blocked-dp']), disordered: true };
}

/** Allows for the volley that meets a charge, and for melees that are fought first. */
export function chargeOdds(battle: Battle, unit: Troops, charge: Charge): ChargeOdds {
  const { state, options } = battle;
  const { target, end, obstacle, flank, underFire } = charge;
  const charger = { ...unit, at: { ...at(unit), ...end }, disordered: unit.disordered || obstacle !== undefined };
  const then = {
    ...battle,
    state: { ...state, units: state.units.map((each) => (each.id === unit.id ? charger : each)) },
  };
  const engaged = troopsOf(state, unit.seat).filter(
    ({ id, contact }) => id === unit.id || contact?.target === target.id,
  );
  const place = engaged.findIndex(({ id }) => id === unit.id);
  const before = engaged.slice(0, place);

  let defenders = [{ defender: target, chance: 1 }];
  for (const friend of before) {
    const left = new Map<string, (typeof defenders)[number]>();
    for (const { defender, chance } of defenders) {
      const melee = engaging(friend, defender, friend.contact?.flank ?? false, options);
      for (const each of oddsOf((dice) => stillThere(then, friend, defender, fight(melee, dice)) ?? null).chances) {
        if (!each.outcome) continue;
        const key = `${each.outcome.disruption} ${each.outcome.disordered}`;
        left.set(key, { defender: each.outcome, chance: (left.get(key)?.chance ?? 0) + chance * each.chance });
      }
    }
    defenders = [...left.values()];
  }

  const volley = volleyOf(target.figures, inCover(battle, charger), options);
  const beats = (defender: Troops, dice: Dice): boolean => {
    const attacker = shaken(charger, underFire ? fire(volley, dice) : 0);
    return fight(engaging(attacker, defender, flank, options), dice).loser === 'defender';
  };
  return {
    before,
    after: engaged.slice(place + 1),
    fights: defenders.reduce((sum, { chance }) => sum + chance, 0),
    wins: defenders.reduce(
      (sum, { defender, chance }) => sum + chance * chanceThat((dice) => beats(defender, dice)),
      0,
    ),
  };
}
