import { decimal, flag, unitName } from '../../../engine/contract/inputs.ts';
import { actor } from '../../../engine/orders/actors.ts';
import { findUnit, held, needed, unitById } from '../../../engine/units.ts';
import { range } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Choice } from '../../../report/report.ts';
import { plural } from '../../../report/text.ts';
import { at, type Ground, groundOf, inCover, targetsOf, whyNoShot, whyOutOfRange } from '../battle/ground.ts';
import { carryOut, requireDeed, whyNot } from '../deeds.ts';
import type { AwiOptions } from '../options.ts';
import { fire, type Volley, volleyOf } from '../resolvers/combat.ts';
import { type AwiTable, resolver, type Troops } from '../state.ts';
import { disrupt, inPlay, nextUnitChoices } from '../troops.ts';
import { ARM, FIGURES } from './muster.ts';

export const HOUSE_RULE = 'Our house rule';
const MOST_OFFERED = 3;

interface Given extends Volley {
  name: string;
  target: string;
  cover: boolean;
  defensive: boolean;
  brief?: boolean;
}
type Held = Given & { id: string; targetId: string };

export function shooting(
  unit: Troops,
  target: Troops,
  how: Pick<Given, 'cover' | 'defensive' | 'brief'>,
  options: AwiOptions,
): Held {
  const names = { id: unit.id, name: unit.name, targetId: target.id, target: target.name };
  return { ...names, ...how, ...volleyOf(unit.figures, how.cover, options) };
}

export function enemyOf(table: AwiTable, unit: Troops, typed: string | undefined): Troops {
  const target = inPlay(findUnit(table, needed(typed, 'target'), 'unit'));
  return target.seat === unit.seat ? refuse(`${target.name} is on ${unit.name}’s own side.`) : target;
}

function refuseIf(reason: string | undefined, choices?: Choice[]): void {
  if (reason) refuse(reason, choices);
}

function otherShots(ground: Ground, unit: Troops): Choice[] {
  return targetsOf(ground, unit)
    .slice(0, MOST_OFFERED)
    .map(({ id, name }) => ({ label: `Fire at ${name}`, command: 'awi shoot', input: { unit: unit.id, target: id } }));
}

/** The nearest legal order to a shot or a charge that cannot reach. */
export function advanceInstead(unit: Troops, target: Troops): Choice[] {
  const input = { unit: unit.id, to: target.id };
  return whyNot(unit, 'move') ? [] : [{ label: `Advance on ${target.name}`, command: 'awi move', input }];
}

function requireDefensive({ options, scenario }: AwiTable, unit: Troops, charger: Troops): void {
  if (scenario) refuse('On the bot’s table a unit fires at a charge by itself. Leave defensive: out.');
  if (!options['defensive-volley']) refuse('This game has no defensive volleys. /game options can turn them on.');
  if (!charger.charged) refuse(`${charger.name} is not charging.`);
  if (unit.firedDefensively) refuse(`${unit.name} has already fired at a charge this turn.`);
}

const explain = ({ dice, hitOn, cover }: Given): string[] => [
  `${plural(dice, 'die', 'dice')}; each ${hitOn}+ gives a DP to a target in ${cover ? 'cover' : 'the open'}`,
];

export const shoot = resolver({
  name: 'shoot',
  description: 'Fire a volley, by our house rule',
  inputs: {
    unit: unitName('The unit that shoots', 'mine', 'unit'),
    target: unitName('The enemy', 'others', 'unit'),
    cover: flag('The target is in cover'),
    range: decimal('Inches, to check that it is in range', 0, 200),
    arm: ARM,
    figures: FIGURES,
    defensive: flag('At a charge from its front; costs no action'),
  },
  quick({ arm = 'foot', range: inches = 0, cover = false, defensive = false, figures }, options): Given {
    refuseIf(whyOutOfRange({ name: 'The unit', arm }, inches, options));
    return { name: 'The unit', target: 'the target', cover, defensive, ...volleyOf(figures, cover, options) };
  },
  gather({ defensive = false, ...input }, table): Held {
    const unit = inPlay(actor(table, input.unit, 'unit', 'unit'));
    const target = enemyOf(table, unit, input.target);
    held(unit, 'arm', unit.arm, input.arm);
    if (unit.figures) held(unit, 'figures', unit.figures, input.figures);
    if (defensive) requireDefensive(table, unit, target);
    else if (unit.volleys === 0) requireDeed(table, unit, 'shoot');
    let cover = input.cover ?? false;
    if (table.scenario) {
      const ground = groundOf(table);
      held(target, 'range', range(at(unit), at(target)), input.range);
      cover = held(target, 'cover', inCover(ground, target), input.cover);
      refuseIf(whyNoShot(ground, unit, target), [...otherShots(ground, unit), ...advanceInstead(unit, target)]);
    } else refuseIf(whyOutOfRange(unit, input.range ?? 0, table.options));
    return shooting({ ...unit, figures: unit.figures ?? input.figures }, target, { cover, defensive }, table.options);
  },
  resolve: (given: Given, dice) => fire(given, dice),
  apply(hits, { id, targetId, defensive }, { state, scenario }) {
    const unit = unitById(state, id, 'unit');
    if (defensive) unit.firedDefensively = true;
    else if (unit.volleys > 0) unit.volleys--;
    else carryOut(unit, 'shoot');
    const reasons = hits > 0 ? [disrupt(unitById(state, targetId, 'unit'), hits)] : [];
    if (scenario) return { reasons };
    const melee: Choice = { label: 'Fight the melee', command: 'awi melee', input: { unit: targetId, target: id } };
    return { reasons, choices: defensive ? [melee] : unit.allowance ? [] : nextUnitChoices(state, unit) };
  },
  report: (hits, given) => ({
    headline: `${given.name} fires at ${given.target}${given.cover ? ' in cover' : ''}${given.defensive ? ' as it charges' : ''}: ${hits > 0 ? `${hits} DP` : 'no effect'}`,
    ...(!given.brief && { reasons: explain(given), footnote: HOUSE_RULE }),
    tone: hits > 0 ? 'good' : undefined,
  }),
  label: (hits) => `${hits} DP`,
  explain,
});
