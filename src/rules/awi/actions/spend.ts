import {
  type Choice,
  capitalised,
  does,
  held,
  MOST_IN_MENU,
  type Question,
  refuse,
  slash,
  unitById,
} from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import {
  carryOut,
  chargeCost,
  chargeLosses,
  describeAllowance,
  giveUp,
  leftAfter,
  legalDeeds,
  requireDeed,
} from '../records/deeds.ts';
import { livingTroops, nextUnitChoices, ownTroops, troopsOf } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import { button, move } from './inputs.ts';

const HOUSE_MENUS = {
  shoot: [
    { menu: 'House volley, in the open, at…', action: 'shoot', input: {} },
    { menu: 'House volley, into cover, at…', action: 'shoot', input: { cover: true } },
  ],
  charge: [
    { menu: 'House melee, on the front of…', action: 'melee', input: {} },
    { menu: 'House melee, on the flank of…', action: 'melee', input: { flank: true } },
  ],
} as const;

function houseCombat(play: AwiPlay, unit: Troops, deed: 'shoot' | 'charge'): Choice[] {
  const { state, options } = play;
  const enemies = livingTroops(state)
    .filter(({ seat }) => play.areEnemies(seat, unit.seat))
    .slice(0, MOST_IN_MENU);
  const attacks = HOUSE_MENUS[deed].flatMap(({ menu, action, input }) =>
    enemies.map(({ id, name }) => button(name, action, { ...input, unit: unit.id, target: id }, { menu })),
  );
  if (deed === 'shoot' || !options['defensive-volley']) return attacks;
  const replies = enemies
    .filter(({ firedDefensively }) => !firedDefensively)
    .map(({ id, name }) =>
      button(name, 'shoot', { unit: id, target: unit.id, defensive: true }, { menu: 'Defender’s house volley, from…' }),
    );
  return [...replies, ...attacks];
}

export const spend = move('spend', {
  description: 'Spend one of a unit’s actions',
  gather({ unit: typed, action, 'enemy-close': close }, table) {
    const unit = ownTroops(table, typed);
    if (table.scenario) {
      if (action === 'move' || action === 'shoot' || action === 'charge')
        refuse(`On the bot’s table, use ${slash(`/awi ${action}`)}, which says where.`);
      if (unit.allowance) held(unit, 'enemy-close', unit.allowance.enemyClose, close);
    }
    const allowance = unit.allowance && { ...unit.allowance, enemyClose: close ?? unit.allowance.enemyClose };
    if (action !== 'done') requireDeed(table, { ...unit, allowance }, action);
    else if (!allowance) refuse(`${does(unit.name, 'has', 'have')} no actions to give up.`);
    return { id: unit.id, action, allowance };
  },
  apply({ id, action, allowance }, play) {
    const unit = unitById(play.state, id, 'unit');
    unit.allowance = allowance;
    const losses = action === 'charge' ? chargeLosses(unit) : [];
    if (action === 'done') giveUp(unit);
    const headline = action === 'done' ? `${does(unit.name, 'does', 'do')} no more this turn` : carryOut(unit, action);
    if (action === 'shoot') unit.volleys++;
    const reasons = {
      move: [`Up to ${play.options[`${unit.arm}-move`]}″ by our house rule, and less in rough ground`],
      charge: losses.length > 0 ? losses : ['A charge ends its activation'],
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
    const unit = troopsOf(view, seat).find(({ allowance }) => allowance);
    if (!unit?.allowance) return [];
    const question = `spend ${describeAllowance(unit.allowance)} with ${unit.name}`;
    return [{ seat, kind: 'spend', question, unit: unit.id, open: true }];
  });
}

export const doneChoice = ({ id }: Troops): Choice => button('End its actions', 'spend', { unit: id, action: 'done' });

function chargeLabel(unit: Troops): string {
  const spare = leftAfter(unit, 'charge');
  return `Charge${chargeCost(unit.quality) > 1 ? ' (2 actions)' : ''}${spare && `, giving up ${spare}`}`;
}

export function spendingChoices(unit: Troops): Choice[] {
  const deeds = legalDeeds(unit).map((action) =>
    button(action === 'charge' ? chargeLabel(unit) : capitalised(action), 'spend', {
      unit: unit.id,
      action,
    }),
  );
  return [...deeds, doneChoice(unit)];
}
