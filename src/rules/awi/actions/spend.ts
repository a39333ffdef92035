import { flag, oneOf, required, unitName } from '../../../engine/contract/inputs.ts';
import type { Question } from '../../../engine/contract/sequence.ts';
import { held, unitById } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import { type Choice, MOST_IN_MENU } from '../../../report/report.ts';
import { capitalised } from '../../../report/text.ts';
import { carryOut, chargeCost, DEEDS, describeAllowance, giveUp, legalDeeds, requireDeed } from '../deeds.ts';
import { type AwiPlay, type AwiTable, move, type Troops } from '../state.ts';
import { nextUnitChoices, ownTroops, sideOf, standing } from '../troops.ts';

const HOUSE_MENUS = {
  shoot: [
    { menu: 'House volley, in the open, at…', command: 'awi shoot', input: {} },
    { menu: 'House volley, into cover, at…', command: 'awi shoot', input: { cover: true } },
  ],
  charge: [
    { menu: 'House melee, on the front of…', command: 'awi melee', input: {} },
    { menu: 'House melee, on the flank of…', command: 'awi melee', input: { flank: true } },
  ],
};

function houseCombat({ state, options }: AwiPlay, unit: Troops, deed: 'shoot' | 'charge'): Choice[] {
  const enemies = standing(state)
    .filter(({ seat }) => seat !== unit.seat)
    .slice(0, MOST_IN_MENU);
  const attacks = HOUSE_MENUS[deed].flatMap(({ input, ...menu }) =>
    enemies.map(({ id, name }) => ({ ...menu, label: name, input: { ...input, unit: unit.id, target: id } })),
  );
  if (deed === 'shoot' || !options['defensive-volley']) return attacks;
  const replies = enemies
    .filter(({ firedDefensively }) => !firedDefensively)
    .map(({ id, name }) => ({
      menu: 'Defender’s house volley, from…',
      label: name,
      command: 'awi shoot',
      input: { unit: id, target: unit.id, defensive: true },
    }));
  return [...replies, ...attacks];
}

export const spend = move({
  name: 'spend',
  description: 'Spend one of a unit’s actions',
  inputs: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    action: required(oneOf('What it does', [...DEEDS, 'done'])),
    'enemy-close': flag('An enemy is now within 12″, or no longer is'),
  },
  gather({ unit: typed, action, 'enemy-close': close }, table) {
    const unit = ownTroops(table, typed);
    if (table.scenario) {
      if (action === 'move' || action === 'shoot' || action === 'charge')
        refuse(`On the bot’s table, use /awi ${action}, which says where.`);
      if (unit.allowance) held(unit, 'enemy-close', unit.allowance.enemyClose, close);
    }
    const allowance = unit.allowance && { ...unit.allowance, enemyClose: close ?? unit.allowance.enemyClose };
    if (action !== 'done') requireDeed(table, { ...unit, allowance }, action);
    else if (!allowance) refuse(`${unit.name} has no actions to give up.`);
    return { id: unit.id, action, allowance };
  },
  apply({ id, action, allowance }, play) {
    const unit = unitById(play.state, id, 'unit');
    unit.allowance = allowance;
    if (action === 'done') giveUp(unit);
    const headline = action === 'done' ? `${unit.name} does no more this turn` : carryOut(unit, action);
    if (action === 'shoot') unit.volleys++;
    const reasons = {
      move: [`Up to ${play.options[`${unit.arm}-move`]}″ by our house rule, and less in rough ground`],
      charge: ['A charge ends its activation'],
      reform: ['It is no longer disordered'],
    };
    play.tell('everyone', {
      headline,
      reasons: action === 'move' || action === 'charge' || action === 'reform' ? reasons[action] : [],
      choices: [
        ...(unit.allowance || play.scenario ? [] : nextUnitChoices(play.state, unit)),
        ...(action === 'shoot' || action === 'charge' ? houseCombat(play, unit, action) : []),
      ],
    });
  },
});

/** Each side's first unit with something to spend. */
export function spendingPrompts({ view, seats }: AwiTable): Question[] {
  return seats.flatMap((seat) => {
    const unit = sideOf(view, seat).find(({ allowance }) => allowance);
    if (!unit?.allowance) return [];
    const question = `spend ${describeAllowance(unit.allowance)} with ${unit.name}`;
    return [{ seat, kind: 'spend', question, unit: unit.id, open: true }];
  });
}

export const doneChoice = ({ id }: Troops): Choice => ({
  label: 'End its actions',
  command: 'awi spend',
  input: { unit: id, action: 'done' },
});

export function spendingChoices(unit: Troops): Choice[] {
  const deeds = legalDeeds(unit).map((action) => ({
    label: action === 'charge' && chargeCost(unit.quality) > 1 ? 'Charge (2 actions)' : capitalised(action),
    command: 'awi spend',
    input: { unit: unit.id, action },
  }));
  return [...deeds, doneChoice(unit)];
}
