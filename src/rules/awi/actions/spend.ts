import { does, held, optionName, refuse, refuseUnused, slash, unitById } from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import { carryOut, chargeLosses, giveUp, requireDeed } from '../records/deeds.ts';
import { isGoOf, mayFireAtCharge } from '../records/pending.ts';
import { ownTroops } from '../records/troops.ts';
import type { Allowance, Deed, Troops } from '../state.ts';
import { button, move } from './inputs.ts';
import { enemyOf } from './shoot.ts';

/** Only a move changes whether an enemy is close. */
function allowanceFor(unit: Troops, action: Deed | 'done', typed: boolean | undefined): Allowance | null {
  const { allowance } = unit;
  if (!allowance) return null;
  const known = action === 'move' ? undefined : allowance.enemyClose;
  return { ...allowance, enemyClose: known === undefined ? typed : held(unit, 'enemy-close', known, typed) };
}

function requireRoomToRally({ options }: AwiTable, { id, name, rallied, allowance }: Troops): void {
  if (!rallied || allowance?.enemyClose !== undefined) return;
  refuse(
    `${does(name, 'has', 'have')} rallied once, which is the limit with an enemy within ${options.close}″. If there is none, add ${optionName('enemy-close')}false.`,
    [button('No enemy is close: rally again', 'spend', { unit: id, action: 'rally', 'enemy-close': false })],
  );
}

function reasonsFor({ options }: AwiPlay, unit: Troops, action: Deed): string[] {
  if (action === 'move') return [`Up to ${options[`${unit.arm}-move`]}″ by our house rule, and less in rough ground`];
  if (action === 'reform') return ['It is no longer disordered'];
  if (action !== 'charge') return [];
  const losses = chargeLosses(unit);
  return losses.length > 0 ? losses : ['A charge ends its activation'];
}

export const spend = move('spend', {
  description: 'Spend one of a unit’s actions',
  due: ({ unit, action }, table) => isGoOf(table, unit, 'unit', action === 'charge' ? 'melee' : undefined),
  gather(input, table) {
    const { action, flank = false } = input;
    const before = ownTroops(table, input.unit);
    if (table.scenario && (action === 'move' || action === 'shoot' || action === 'charge'))
      refuse(`On the bot’s table, use ${slash(`/awi ${action}`)}, which says where.`);
    if (action !== 'charge') refuseUnused(input, ['target', 'flank'], 'is for a charge');
    const unit = { ...before, allowance: allowanceFor(before, action, input['enemy-close']) };
    const aimed = input.target !== undefined || flank;
    // A charge that has been paid for may name its target afterwards.
    const paid = action === 'charge' && aimed && unit.charged && !unit.contact;
    if (action === 'done') {
      if (!unit.allowance) refuse(`${does(unit.name, 'has', 'have')} no actions to give up.`);
    } else if (!paid) requireDeed(table, unit, action);
    if (action === 'rally') requireRoomToRally(table, unit);
    const target = aimed ? enemyOf(table, unit, input.target) : undefined;
    return { id: unit.id, action, allowance: unit.allowance, paid, target, flank };
  },
  apply({ id, action, allowance, paid, target, flank }, play) {
    const unit = unitById(play.state, id, 'unit');
    if (action === 'done') {
      giveUp(unit);
      return play.tell('everyone', { headline: `${does(unit.name, 'does', 'do')} no more this turn` });
    }
    unit.allowance = allowance;
    const reasons = paid ? [] : reasonsFor(play, unit, action);
    const deed = paid ? does(unit.name, 'charges') : carryOut(unit, action);
    if (action === 'shoot') unit.volleys++;
    if (!play.scenario) unit.enemyFar = allowance?.enemyClose === false;
    if (target) unit.contact = { target: target.id, flank, unanswered: mayFireAtCharge(target, flank, play.options) };
    const whom = target ? ` ${target.name}${flank ? ' in the flank' : ''}` : '';
    play.tell('everyone', { headline: deed + whom, reasons });
  },
});
