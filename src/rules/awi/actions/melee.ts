import { actor, agreeing, does, held, needed, unitById } from '../../toolkit.ts';
import { retire } from '../map/retiring.ts';
import type { Options } from '../options.ts';
import { carryOut, requireDeed } from '../records/deeds.ts';
import { destroy, disrupt, inPlay, nextUnitChoices, retirementChoices } from '../records/troops.ts';
import { describeModifiers, fight, type Melee, type MeleeResult } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import type { Troops } from '../state.ts';
import { resolver } from './inputs.ts';
import { enemyOf, HOUSE_RULE } from './shoot.ts';

type Gathered = Melee & { ids: { attacker: string; defender: string } };

export function engaging(attacker: Troops, defender: Troops, flank: boolean, options: Options): Gathered {
  const ids = { attacker: attacker.id, defender: defender.id };
  return { ids, attacker: { ...attacker, charging: true, flank }, defender: { ...defender }, options };
}

const explain = ({ attacker, defender, options }: Melee): string[] =>
  [attacker, defender].map((fighter) => describeModifiers(fighter, options));

function outcome({ loser, destroyed }: MeleeResult, melee: Melee): string {
  if (!loser) return 'The melee is drawn';
  const winner = melee[loser === 'attacker' ? 'defender' : 'attacker'];
  return `${does(winner.name, destroyed ? 'destroys' : 'beats')} ${melee[loser].name}`;
}

function consequence({ loser, destroyed }: MeleeResult, melee: Melee): string {
  if (!loser) return `Each takes ${melee.options['tie-dp']} DP`;
  const { name } = melee[loser];
  if (destroyed) return `${name} already had ${MOST_DP} DP`;
  return `${does(name, 'takes')} ${melee.options['loser-dp']} DP, ${agreeing(name, 'is', 'are')} disordered and ${agreeing(name, 'retires')} one move`;
}

export const melee = resolver('melee', {
  description: 'Fight a melee, by our house rule',
  only: 'own',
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
  gather(input, table): Gathered {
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
