import {
  agreeing,
  type Choice,
  does,
  findUnit,
  held,
  type InputOf,
  needed,
  optionName,
  plural,
  range,
  refuse,
  slash,
  unitById,
  wantActor,
  within,
} from '../../toolkit.ts';
import type { AwiTable } from '../kit.ts';
import { at, type Battle, battleOf, inCover, targetsOf, whyNoShot, whyOutOfRange } from '../map/ground.ts';
import type { Options } from '../options.ts';
import { carryOut, refuseEnemyClose, requireDeed, whyNot } from '../records/deeds.ts';
import { isGoOf, mayFireAtCharge } from '../records/pending.ts';
import { disrupt, inPlay, ownTroops, troopsAgainst } from '../records/troops.ts';
import { fire, type Volley, volleyOf } from '../resolvers/combat.ts';
import type { Troops } from '../state.ts';
import { button, resolver, type SHOT_FIELDS } from './inputs.ts';

/** It ends a headline, since a merged story gathers its footnotes under whatever is told last. */
export const HOUSE_RULE = ' (house rule)';
const MOST_OFFERED = 3;

interface Given extends Volley {
  name: string;
  target: string;
  cover: boolean;
  defensive: boolean;
  brief?: boolean;
}
/** `close` is set once the players' tape has shown that the target is close. */
type Gathered = Given & { id: string; targetId: string; close?: boolean };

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
  if (typed === undefined && !table.scenario)
    wantActor('target', troopsAgainst(table, unit.seat), 'The game has no enemy unit that can be attacked.');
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

function requireDefensive({ options, scenario }: AwiTable, unit: Troops): void {
  if (scenario) refuse(`On the bot’s table a unit fires at a charge by itself. Leave ${optionName('defensive')} out.`);
  if (!options['defensive-volley'])
    refuse(`This game has no defensive volleys. ${slash('/game options')} can turn them on.`);
  if (unit.firedDefensively) refuse(`${does(unit.name, 'has', 'have')} already fired at a charge this turn.`);
}

function requireCharge({ options }: AwiTable, unit: Troops, { name, charged, contact }: Troops): void {
  if (!charged) refuse(`${does(name, 'is', 'are')} not charging.`);
  if (!contact) return;
  if (contact.target !== unit.id) refuse(`${does(name, 'is', 'are')} charging another unit.`);
  if (!mayFireAtCharge(unit, contact.flank, options)) refuse('Only a unit charged from its front fires first.');
  if (!contact.unanswered) refuse(`${does(unit.name, 'has', 'have')} let that charge come on without firing.`);
}

/** What the bot would measure on its own table. The odds alone need none of it. */
function measuredByPlayers(
  { options }: AwiTable,
  unit: Troops,
  target: Troops,
  input: InputOf<typeof SHOT_FIELDS> & { odds?: boolean },
): { cover: boolean; close: boolean } {
  const { range: inches, cover, defensive, odds } = input;
  const order = { ...input, unit: unit.id, target: target.id };
  if (inches === undefined && !defensive && !odds)
    refuse(`How far is ${target.name} from ${unit.name}? Measure it, and give ${optionName('range')}.`, [
      button('Give the range…', 'shoot', { ...order, cover: cover ?? false }, { form: ['range', 'cover'] }),
    ]);
  refuseIf(whyOutOfRange(unit, inches ?? 0, options));
  const close = inches !== undefined && !defensive && within(inches, options.close);
  if (close && (unit.allowance ? unit.allowance.enemyClose === false : unit.enemyFar)) refuseEnemyClose(unit, options);
  if (cover === undefined && !odds)
    refuse(`Is ${target.name} in cover? Choose, or give ${optionName('cover')}.`, [
      button('In the open', 'shoot', { ...order, cover: false }),
      button('In cover', 'shoot', { ...order, cover: true }),
    ]);
  return { cover: cover ?? false, close };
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
  due: ({ unit, defensive }, table) => defensive === true || isGoOf(table, unit),
  gather(input, table): Gathered {
    const { defensive = false } = input;
    const unit = ownTroops(table, input.unit);
    if (defensive) requireDefensive(table, unit);
    else if (unit.volleys === 0) requireDeed(table, unit, 'shoot');
    const target = enemyOf(table, unit, input.target);
    if (defensive) requireCharge(table, unit, target);
    held(unit, 'arm', unit.arm, input.arm);
    if (unit.figures) held(unit, 'figures', unit.figures, input.figures);
    const firer = { ...unit, figures: unit.figures ?? input.figures };
    if (!table.scenario) {
      const { cover, close } = measuredByPlayers(table, unit, target, input);
      return { ...shooting(firer, target, { cover, defensive }, table.options), close };
    }
    const battle = battleOf(table);
    held(target, 'range', range(at(unit), at(target)), input.range);
    const cover = held(target, 'cover', inCover(battle, target), input.cover);
    refuseIf(whyNoShot(battle, unit, target), [...otherShots(battle, unit), ...advanceInstead(unit, target)]);
    return shooting(firer, target, { cover, defensive }, table.options);
  },
  resolve: (given: Given, dice) => fire(given, dice),
  apply(hits, { id, targetId, defensive, close }, { state }) {
    const [unit, target] = [unitById(state, id, 'unit'), unitById(state, targetId, 'unit')];
    if (close && unit.allowance) unit.allowance.enemyClose = true;
    if (defensive) {
      unit.firedDefensively = true;
      target.contact = { target: id, flank: target.contact?.flank ?? false };
    } else if (unit.volleys > 0) unit.volleys--;
    else carryOut(unit, 'shoot');
    return { reasons: hits > 0 ? [disrupt(target, hits)] : [] };
  },
  report: (hits, given) => ({
    headline: `${does(given.name, 'fires')} at ${given.target}${given.cover ? ' in cover' : ''}${given.defensive ? ` as ${agreeing(given.target, 'it charges', 'they charge')}` : ''}: ${hits > 0 ? `${hits} DP` : 'no effect'}${given.brief ? '' : HOUSE_RULE}`,
    ...(!given.brief && { reasons: explain(given) }),
    tone: hits > 0 ? 'good' : undefined,
  }),
  label: (hits) => `${hits} DP`,
  explain,
});
