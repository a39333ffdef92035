import { agreeing, does, listed, plural, refuse, slash } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { AwiTable } from '../kit.ts';
import { CONTACT } from '../map/ground.ts';
import type { Options } from '../options.ts';
import type { Allowance, Deed, Troops } from '../state.ts';
import { DEEDS } from '../state.ts';
import { requireTurn, rollChoice } from './troops.ts';

export const chargeCost = (quality: number): number => (quality <= 3 ? 2 : 1);

function leaderPays({ leader }: Allowance, deed: Deed): boolean {
  return deed === 'rally' || deed === 'reform' ? leader !== null : leader === 'any' && deed !== 'shoot';
}

/** How many actions the unit could put towards a deed. */
function funds(allowance: Allowance, deed: Deed): number {
  return allowance.actions + Number(deed === 'shoot' ? allowance.freeShot : leaderPays(allowance, deed));
}

function whyUnaffordable({ name, quality }: Troops, allowance: Allowance, deed: Deed): string | undefined {
  const cost = deed === 'charge' ? chargeCost(quality) : 1;
  const available = funds(allowance, deed);
  if (available >= cost) return undefined;
  if (available > 0)
    return `At quality ${quality}, ${does(name, 'needs')} two actions to charge, and ${agreeing(name, 'has', 'have')} only one.`;
  if (allowance.leader === null)
    return `${does(name, 'has', 'have')} only ${agreeing(name, 'its', 'their')} free shot.`;
  return allowance.leader === 'recover'
    ? `${does(name, 'has', 'have')} retired, so the leader’s action can only rally or reform ${agreeing(name, 'it', 'them')}.`
    : `${does(name, 'has', 'have')} only ${agreeing(name, 'its', 'their')} leader’s action left, and that cannot be used to shoot.`;
}

/** The rule that forbids a deed, if one does. */
export function whyNot(unit: Troops, deed: Deed): string | undefined {
  const { name, allowance } = unit;
  if (!allowance)
    return unit.activated
      ? `${does(name, 'has', 'have')} no actions left this turn.`
      : `${does(name, 'has', 'have')} not rolled for ${agreeing(name, 'its', 'their')} actions yet. Use ${slash('/awi activate')} first.`;
  if (unit.disordered && deed !== 'shoot' && deed !== 'reform')
    return `${does(name, 'is', 'are')} disordered, and can only shoot until ${agreeing(name, 'it reforms', 'they reform')}.`;
  if (deed === 'charge' && unit.arm === 'guns') return `${name} cannot charge: by our house rule, guns never do.`;
  if (deed === 'reform' && !unit.disordered)
    return `${does(name, 'is', 'are')} not disordered, so ${agreeing(name, 'it has', 'they have')} no need to reform.`;
  if (deed === 'rally' && unit.disruption === 0) return `${does(name, 'has', 'have')} no disruption to rally.`;
  if (deed === 'rally' && unit.rallied && allowance.enemyClose)
    return `${does(name, 'has', 'have')} rallied once this turn, which is the limit with an enemy close.`;
  return whyUnaffordable(unit, allowance, deed);
}

/** For an attack that belies the players' word that no enemy is close. */
export function refuseEnemyClose(unit: Troops, options: Options): never {
  return refuse(
    `The game has no enemy within ${options.close}″ of ${unit.name}. If it has moved since, spend that action first.`,
    whyNot(unit, 'move') ? [] : [button('It has moved', 'spend', { unit: unit.id, action: 'move' })],
  );
}

export function requireDeed(table: AwiTable, unit: Troops, deed: Deed): void {
  const { options, scenario } = table;
  requireTurn(table, unit.seat);
  const reason = whyNot(unit, deed);
  if (reason) refuse(reason, unit.activated ? [] : [rollChoice(unit)]);
  const reachesFar = options[`${unit.arm}-move`] + CONTACT > options.close;
  if (deed === 'charge' && !scenario && unit.allowance?.enemyClose === false && !reachesFar)
    refuseEnemyClose(unit, options);
}

export const legalDeeds = (unit: Troops): Deed[] => DEEDS.filter((deed) => !whyNot(unit, deed));

/** What a unit would have left once it had paid for a legal deed, before a charge forfeits it. */
export function leftAfter({ allowance, quality }: Troops, deed: Deed): string {
  if (!allowance) return '';
  const left = { ...allowance };
  for (let cost = deed === 'charge' ? chargeCost(quality) : 1; cost > 0; cost--) spendOne(left, deed);
  return describeAllowance(left);
}

export function chargeLosses(unit: Troops): string[] {
  const spare = leftAfter(unit, 'charge');
  return spare ? [`A charge ends the activation, which gives up ${spare}`] : [];
}

/** The free shot and the leader's action go first, as they are good for less. */
function spendOne(allowance: Allowance, deed: Deed): void {
  if (deed === 'shoot' && allowance.freeShot) allowance.freeShot = false;
  else if (leaderPays(allowance, deed)) allowance.leader = null;
  else allowance.actions--;
}

function pay(unit: Troops, deed: Deed): void {
  const { allowance } = unit;
  if (!allowance) throw new Error(`${unit.name} has nothing to pay with`);
  if (deed === 'charge') unit.allowance = null;
  else spendOne(allowance, deed);
}

/** Ends an activation that has nothing left to buy. A retirement may yet give it a DP to rally. */
export function settle(unit: Troops): void {
  if (!unit.retiring && legalDeeds(unit).length === 0) unit.allowance = null;
}

/** Pays for a legal deed, and makes the changes that need no table. Returns what the unit did. */
export function carryOut(unit: Troops, deed: Deed): string {
  pay(unit, deed);
  if (deed === 'rally') {
    unit.disruption--;
    unit.rallied = true;
  }
  if (deed === 'reform') unit.disordered = false;
  if (deed === 'charge') unit.charged = true;
  settle(unit);
  return deed === 'rally'
    ? `${does(unit.name, 'rallies', 'rally')} to ${unit.disruption} DP`
    : does(unit.name, `${deed}s`);
}

export function giveUp(unit: Troops): void {
  unit.allowance = null;
}

export function describeAllowance({ actions, leader, freeShot }: Omit<Allowance, 'enemyClose'>): string {
  const parts = [actions > 0 && plural(actions, 'action'), freeShot && 'a free shot', leader && 'the leader’s action'];
  return listed(parts.filter((part) => typeof part === 'string'));
}
