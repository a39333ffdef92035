import { flag, unitName } from '../../../engine/contract/inputs.ts';
import { actor } from '../../../engine/orders/actors.ts';
import { held, needed, unitById } from '../../../engine/units.ts';
import { retire } from '../battle/retiring.ts';
import { carryOut, requireDeed } from '../deeds.ts';
import type { AwiOptions } from '../options.ts';
import { describeModifiers, fight, type Melee, type MeleeResult } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import { resolver, type Troops } from '../state.ts';
import { destroy, disrupt, inPlay, nextUnitChoices, retirementChoices } from '../troops.ts';
import { DISRUPTION, QUALITY } from './activate.ts';
import { enemyOf, HOUSE_RULE } from './shoot.ts';

type Held = Melee & { ids: { attacker: string; defender: string } };

export function engaging(attacker: Troops, defender: Troops, flank: boolean, options: AwiOptions): Held {
  const ids = { attacker: attacker.id, defender: defender.id };
  return { ids, attacker: { ...attacker, charging: true, flank }, defender: { ...defender }, options };
}

const explain = ({ attacker, defender, options }: Melee): string[] =>
  [attacker, defender].map((fighter) => describeModifiers(fighter, options));

function outcome({ loser, destroyed }: MeleeResult, melee: Melee): string {
  if (!loser) return 'The melee is drawn';
  const winner = melee[loser === 'attacker' ? 'defender' : 'attacker'];
  return `${winner.name} ${destroyed ? 'destroys' : 'beats'} ${melee[loser].name}`;
}

function consequence({ loser, destroyed }: MeleeResult, melee: Melee): string {
  if (!loser) return `Each takes ${melee.options['tie-dp']} DP`;
  const { name } = melee[loser];
  if (destroyed) return `${name} already had ${MOST_DP} DP`;
  return `${name} takes ${melee.options['loser-dp']} DP, is disordered and retires one move`;
}

export const melee = resolver({
  name: 'melee',
  description: 'Fight a melee, by our house rule',
  only: 'own',
  inputs: {
    unit: unitName('The unit that charges', 'mine', 'unit'),
    target: unitName('The enemy', 'others', 'unit'),
    flank: flag('It strikes a flank or the rear'),
    quality: QUALITY,
    disruption: DISRUPTION,
    disordered: flag('It is disordered'),
    charging: flag('It charged; yes by default'),
    'target-quality': QUALITY,
    'target-disruption': DISRUPTION,
    'target-disordered': flag('The enemy is disordered'),
  },
  quick: ({ disruption = 0, disordered = false, charging = true, flank, ...input }, options): Melee => ({
    attacker: {
      name: 'Attacker',
      quality: needed(input.quality, 'quality', 'unit'),
      disruption,
      disordered,
      charging,
      flank,
    },
    defender: {
      name: 'Defender',
      quality: needed(input['target-quality'], 'target-quality', 'target'),
      disruption: input['target-disruption'] ?? 0,
      disordered: input['target-disordered'] ?? false,
    },
    options,
  }),
  gather(input, table): Held {
    const unit = inPlay(actor(table, input.unit, 'unit', 'unit'));
    const target = enemyOf(table, unit, input.target);
    if (!unit.charged) requireDeed(table, unit, 'charge');
    held(unit, 'charging', true, input.charging);
    for (const value of ['quality', 'disruption', 'disordered'] as const) {
      held(unit, value, unit[value], input[value]);
      held(target, value, target[value], input[`target-${value}`]);
    }
    return engaging(unit, target, input.flank ?? false, table.options);
  },
  resolve: (given: Melee, dice) => fight(given, dice),
  apply({ loser, destroyed }, { ids }, play) {
    const { state, options, scenario } = play;
    const [attacker, defender] = [unitById(state, ids.attacker, 'unit'), unitById(state, ids.defender, 'unit')];
    if (!scenario && !attacker.charged) carryOut(attacker, 'charge');
    attacker.charged = false;
    const onward = (): ReturnType<typeof nextUnitChoices> => (scenario ? [] : nextUnitChoices(state, attacker));
    if (!loser)
      return { reasons: [attacker, defender].map((unit) => disrupt(unit, options['tie-dp'])), choices: onward() };

    const [beaten, victor] = loser === 'attacker' ? [attacker, defender] : [defender, attacker];
    if (destroyed) {
      destroy(state, beaten);
      return { choices: onward() };
    }
    const reasons = [disrupt(beaten, options['loser-dp'])];
    beaten.disordered = true;
    retire(play, beaten, victor);
    return { reasons, choices: [...onward(), ...(beaten.retiring ? retirementChoices(beaten) : [])] };
  },
  report: (result, given) => ({
    headline: `${outcome(result, given)}, ${result.totals.toSorted((a, b) => b - a).join(' to ')}`,
    reasons: [...explain(given), consequence(result, given)],
    footnote: HOUSE_RULE,
  }),
  label: outcome,
  explain,
});
