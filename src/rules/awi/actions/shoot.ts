import {
  actor,
  agreeing,
  type Choice,
  does,
  findUnit,
  held,
  needed,
  optionName,
  plural,
  range,
  refuse,
  slash,
  unitById,
} from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { at, type Battle, battleOf, inCover, targetsOf, whyNoShot, whyOutOfRange } from '../map/ground.ts';
import type { Options } from '../options.ts';
import { carryOut, requireDeed, whyNot } from '../records/deeds.ts';
import { disrupt, inPlay, nextUnitChoices } from '../records/troops.ts';
import { fire, type Volley, volleyOf } from '../resolvers/combat.ts';
import type { Troops } from '../state.ts';
import { button, resolver } from './inputs.ts';

export const HOUSE_RULE = 'Our house rule';
const MOST_OFFERED = 3;

interface Given extends Volley {
  name: string;
  target: string;
  cover: boolean;
  defensive: boolean;
  brief?: boolean;
}
type Gathered = Given & { id: string; targetId: string };

export function shooting(
  unit: Troops,
  target: Troops,
  how: Pick<Given, 'cover' | 'defensive' | 'brief'>,
  options: Options,
): Gathered {
  const names = { id: unit.id, name: unit.name, targetId: target.id, target: target.name };
  return { ...names, ...how, ...volleyOf(unit.figures, how.cover, options) };
}

export function enemyOf(table: AwiTable, unit: Troops, typed: string | undefined): Troops {
  const target = inPlay(findUnit(table, needed(typed, 'target'), 'unit'));
  return target.seat === unit.seat ? refuse(`${does(target.name, 'is', 'are')} on ${unit.name}’s own side.`) : target;
}

function refuseIf(reason: string | undefined, choices?: Choice[]): void {
  if (reason) refuse(reason, choices);
}

function otherShots(battle: Battle, unit: Troops): Choice[] {
  return targetsOf(battle, unit)
    .slice(0, MOST_OFFERED)
    .map(({ id, name }) => button(`Fire at ${name}`, 'shoot', { unit: unit.id, target: id }));
}

/** The nearest legal order to a shot or a charge that cannot reach. */
export function advanceInstead(unit: Troops, target: Troops): Choice[] {
  const input = { unit: unit.id, to: target.id };
  return whyNot(unit, 'move') ? [] : [button(`Advance on ${target.name}`, 'move', input)];
}

function requireDefensive({ options, scenario }: AwiTable, unit: Troops, charger: Troops): void {
  if (scenario) refuse(`On the bot’s table a unit fires at a charge by itself. Leave ${optionName('defensive')} out.`);
  if (!options['defensive-volley'])
    refuse(`This game has no defensive volleys. ${slash('/game options')} can turn them on.`);
  if (!charger.charged) refuse(`${does(charger.name, 'is', 'are')} not charging.`);
  if (unit.firedDefensively) refuse(`${does(unit.name, 'has', 'have')} already fired at a charge this turn.`);
}

const explain = ({ dice, hitOn, cover }: Given): string[] => [
  `${plural(dice, 'die', 'dice')}; each ${hitOn}+ gives a DP to a target in ${cover ? 'cover' : 'the open'}`,
];

export const shoot = resolver('shoot', {
  description: 'Fire a volley, by our house rule',
  quick({ arm = 'foot', range: inches = 0, cover = false, defensive = false, figures }, options): Given {
    refuseIf(whyOutOfRange({ name: 'The unit', arm }, inches, options));
    return { name: 'The unit', target: 'the target', cover, defensive, ...volleyOf(figures, cover, options) };
  },
  gather({ defensive = false, ...input }, table): Gathered {
    const unit = inPlay(actor(table, input.unit, 'unit', 'unit'));
    const target = enemyOf(table, unit, input.target);
    held(unit, 'arm', unit.arm, input.arm);
    if (unit.figures) held(unit, 'figures', unit.figures, input.figures);
    if (defensive) requireDefensive(table, unit, target);
    else if (unit.volleys === 0) requireDeed(table, unit, 'shoot');
    let cover = input.cover ?? false;
    if (table.scenario) {
      const battle = battleOf(table);
      held(target, 'range', range(at(unit), at(target)), input.range);
      cover = held(target, 'cover', inCover(battle, target), input.cover);
      refuseIf(whyNoShot(battle, unit, target), [...otherShots(battle, unit), ...advanceInstead(unit, target)]);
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
    const melee: Choice = button('Fight the melee', 'melee', { unit: targetId, target: id });
    return { reasons, choices: defensive ? [melee] : unit.allowance ? [] : nextUnitChoices(state, unit) };
  },
  report: (hits, given) => ({
    headline: `${does(given.name, 'fires')} at ${given.target}${given.cover ? ' in cover' : ''}${given.defensive ? ` as ${agreeing(given.target, 'it charges', 'they charge')}` : ''}: ${hits > 0 ? `${hits} DP` : 'no effect'}`,
    ...(!given.brief && { reasons: explain(given), footnote: HOUSE_RULE }),
    tone: hits > 0 ? 'good' : undefined,
  }),
  label: (hits) => `${hits} DP`,
  explain,
});
