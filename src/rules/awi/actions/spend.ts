import { flag, oneOf, required, unitName } from '../../../engine/inputs.ts';
import type { Prompt } from '../../../engine/rule-set.ts';
import { unitById } from '../../../engine/units.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Choice } from '../../../report/report.ts';
import { capitalised } from '../../../report/text.ts';
import { chargeCost, DEEDS, type Deed, describeAllowance, legalDeeds, pay, settle, whyNot } from '../deeds.ts';
import { type AwiPlay, type AwiTable, move, type Troops } from '../state.ts';
import { nextUnitChoices, ownTroops, sideOf, standing } from '../troops.ts';

const MOST_IN_MENU = 25;

export function requireDeed(unit: Troops, deed: Deed): void {
  const reason = whyNot(unit, deed);
  if (reason) refuse(reason);
}

/** Pays for a deed, and makes the changes that need no table. Returns what the unit did. */
export function carryOut(unit: Troops, deed: Deed): string {
  pay(unit, deed);
  if (deed === 'rally') {
    unit.disruption--;
    unit.rallied = true;
  }
  if (deed === 'reform') unit.disordered = false;
  if (deed === 'charge') unit.charged = true;
  unit.step++;
  settle(unit);
  return deed === 'rally' ? `${unit.name} rallies to ${unit.disruption} DP` : `${unit.name} ${deed}s`;
}

/** A menu of enemies for our house volley or melee. */
function houseCombat({ state }: AwiPlay, unit: Troops, deed: 'shoot' | 'charge'): Choice[] {
  return standing(state)
    .filter(({ seat }) => seat !== unit.seat)
    .slice(0, MOST_IN_MENU)
    .map(({ id, name }) => ({
      label: name,
      menu: `Roll our house ${deed === 'shoot' ? 'volley at' : 'melee against'}…`,
      command: deed === 'shoot' ? 'awi shoot' : 'awi melee',
      input: { unit: unit.id, target: id },
      form: [deed === 'shoot' ? 'cover' : 'flank'],
    }));
}

export const spend = move({
  name: 'spend',
  description: 'Spend one of a unit’s actions',
  only: 'own',
  inputs: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    action: required(oneOf('What it does', [...DEEDS, 'done'])),
    'enemy-close': flag('An enemy is now within 12″, or no longer is'),
  },
  gather({ unit: typed, action, 'enemy-close': close }, table) {
    const unit = ownTroops(table, typed);
    const allowance = unit.allowance && { ...unit.allowance, enemyClose: close ?? unit.allowance.enemyClose };
    if (action !== 'done') requireDeed({ ...unit, allowance }, action);
    else if (!allowance) refuse(`${unit.name} has no actions to give up.`);
    return { id: unit.id, action, allowance };
  },
  apply({ id, action, allowance }, play) {
    const unit = unitById(play.state, id, 'unit');
    unit.allowance = action === 'done' ? null : allowance;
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
        ...(unit.allowance ? [] : nextUnitChoices(play.state, unit)),
        ...(action === 'shoot' || action === 'charge' ? houseCombat(play, unit, action) : []),
      ],
    });
  },
});

/** Each side's first unit with something to spend. */
export function spendingPrompts({ view, seats }: AwiTable): Prompt[] {
  return seats.flatMap((seat) => {
    const unit = sideOf(view, seat).find(({ allowance }) => allowance);
    if (!unit?.allowance) return [];
    const question = `spend ${describeAllowance(unit.allowance)} with ${unit.name}`;
    return [{ id: `${unit.id}.${unit.step}`, seat, kind: 'spend', question, unit: unit.id, open: true }];
  });
}

export function spendingChoices(unit: Troops): Choice[] {
  return [...legalDeeds(unit), 'done'].map((action) => ({
    label: action === 'charge' && chargeCost(unit.quality) > 1 ? 'Charge (2 actions)' : capitalised(action),
    command: 'awi spend',
    input: { unit: unit.id, action },
  }));
}
