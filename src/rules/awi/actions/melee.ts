import { agreeing, does, held, needed, ownUnits, refuse, speaksFor, unitById, wantActor } from '../../toolkit.ts';
import type { AwiPlay } from '../kit.ts';
import { retire } from '../map/retiring.ts';
import type { Options } from '../options.ts';
import { carryOut, requireDeed } from '../records/deeds.ts';
import { isGoOf, mayFireAtCharge, unansweredCharges } from '../records/pending.ts';
import { destroy, disrupt, livingTroops, ownTroops } from '../records/troops.ts';
import { describeModifiers, fight, type Melee, type MeleeResult } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import type { Troops } from '../state.ts';
import { button, move, resolver } from './inputs.ts';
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
  namesUnit: ({ unit, target, quality }, { view }) =>
    (unit ?? target) !== undefined || (quality === undefined && livingTroops(view).some(({ contact }) => contact)),
  due: ({ unit }, table) => isGoOf(table, unit, 'unit', 'melee'),
  gather(input, table): Gathered {
    if ((input.unit ?? input.target) === undefined)
      wantActor(
        'unit',
        ownUnits(table, 'unit').filter(({ contact }) => contact),
        'You have no melee to fight.',
      );
    const unit = ownTroops(table, input.unit);
    const { contact } = unit;
    if (!unit.charged) requireDeed(table, unit, 'charge');
    const target = enemyOf(table, unit, input.target ?? contact?.target);
    if (contact && contact.target !== target.id) refuse(`${does(unit.name, 'has', 'have')} charged another unit.`);
    const flank = contact ? held(unit, 'flank', contact.flank, input.flank) : (input.flank ?? false);
    const isForcing = !contact && !speaksFor(table.viewer, target.seat) && !('odds' in input && input.odds);
    if (isForcing && mayFireAtCharge(target, flank, table.options))
      refuse(`${target.name} may fire at the charge first. Declare it, and ${target.seat} will be asked.`, [
        button(`Charge ${target.name}`, 'spend', { unit: unit.id, action: 'charge', target: target.id }),
      ]);
    held(unit, 'charging', true, input.charging);
    for (const value of ['quality', 'disruption', 'disordered'] as const) {
      held(unit, value, unit[value], input[value]);
      held(target, value, target[value], input[`target-${value}`]);
    }
    return engaging(unit, target, flank, table.options);
  },
  resolve: (given: Melee, dice) => fight(given, dice),
  apply({ loser, destroyed }, { ids }, play) {
    const { state, options, scenario } = play;
    const [attacker, defender] = [unitById(state, ids.attacker, 'unit'), unitById(state, ids.defender, 'unit')];
    if (!scenario && !attacker.charged) carryOut(attacker, 'charge');
    Object.assign(attacker, { charged: false, contact: undefined });
    if (!loser) return { reasons: [attacker, defender].map((unit) => disrupt(unit, options['tie-dp'])) };

    const [beaten, victor] = loser === 'attacker' ? [attacker, defender] : [defender, attacker];
    if (destroyed) {
      destroy(state, beaten);
      return undefined;
    }
    const reasons = [disrupt(beaten, options['loser-dp'])];
    beaten.disordered = true;
    retire(play, beaten, victor);
    return { reasons };
  },
  report: (result, given) => ({
    headline: `${outcome(result, given)}, ${result.totals.toSorted((a, b) => b - a).join(' to ')}${HOUSE_RULE}`,
    reasons: [...explain(given), consequence(result, given)],
  }),
  label: outcome,
  explain,
});

export function letCharge(play: AwiPlay, { id, name }: Troops): void {
  for (const { contact } of unansweredCharges(play.state)) if (contact?.target === id) contact.unanswered = undefined;
  play.tell('everyone', { headline: `${does(name, 'holds')} ${agreeing(name, 'its', 'their')} fire` });
}

export const holdFire = move('hold-fire', {
  description: 'Let a charge come on without firing at it',
  hidden: true,
  only: 'own',
  gather(input, table) {
    const { id, name } = ownTroops(table, input.unit);
    const isCharged = unansweredCharges(table.view).some(({ contact }) => contact?.target === id);
    return isCharged ? id : refuse(`${does(name, 'has', 'have')} no charge to answer.`);
  },
  apply: (id, play) => letCharge(play, unitById(play.state, id, 'unit')),
});

export const noMelee = move('no-melee', {
  description: 'Say that a charge was settled by other rules',
  hidden: true,
  only: 'own',
  gather(input, table) {
    const { id, name, charged, contact } = ownTroops(table, input.unit);
    return charged && !contact ? id : refuse(`${does(name, 'has', 'have')} no such charge to settle.`);
  },
  apply(id, play) {
    const unit = unitById(play.state, id, 'unit');
    unit.charged = false;
    play.tell('everyone', { headline: `The charge of ${unit.name} is settled by other rules` });
  },
});
