import type { InputOf, SeatId } from '../../toolkit.ts';
import {
  actingSeat,
  activeSeat,
  does,
  findUnit,
  isIntricate,
  optionName,
  pointOf,
  refuse,
  scenarioOf,
  unitById,
} from '../../toolkit.ts';
import type { ORDER_FIELDS } from '../actions/inputs.ts';
import { move } from '../actions/inputs.ts';
import type { AwiTable } from '../kit.ts';
import { inPlay, livingTroops, ownTroops, requireTurn, troopsOf } from '../records/troops.ts';
import type { Ranked, Troops } from '../state.ts';
import { open } from './layout.ts';
import { obey, postLeaders, rollFor } from './obeying.ts';
import { readRanks } from './ranks.ts';

const AUTO: Ranked = { ranks: ['auto'] };
/** A larger side's turn is played in several moves, so that other games are not kept waiting. */
const MOST_AT_ONCE = 12;

export function addressees(table: AwiTable, input: InputOf<typeof ORDER_FIELDS>): { seat: SeatId; units: Troops[] } {
  if (input.unit !== undefined) {
    const unit = ownTroops(table, input.unit);
    return { seat: unit.seat, units: [unit] };
  }
  const forBoth = table.viewer.umpire || table.viewer.seats.length > 1;
  const seat = actingSeat(table, input.seat ?? (forBoth ? activeSeat(table.view) : undefined));
  return { seat, units: troopsOf(table.view, seat) };
}

export function readOrders(table: AwiTable, seat: SeatId, typed: string, named: InputOf<typeof ORDER_FIELDS>): Ranked {
  const { ranks, ...input } = readRanks(typed, named);
  const target = input.target === undefined ? undefined : inPlay(findUnit(table, input.target, 'unit'));
  if (target?.seat === seat) refuse(`${does(target.name, 'is', 'are')} on your own side.`);
  if (input.to === undefined) return { ranks, target: target?.id };
  if (!ranks.includes('advance'))
    refuse(`${optionName('to')} says where to advance, so the orders must include advance.`);
  const mark = open.find(table, input.to);
  const enemy = livingTroops(table.view).find((unit) => unit.id === mark.id && unit.seat !== seat);
  return enemy && !target ? { ranks, target: enemy.id } : { ranks, to: pointOf(mark), target: target?.id };
}

/** The units with something still to do this turn, any that has rolled first. */
export const unfinished = (units: readonly Troops[]): Troops[] => [
  ...units.filter(({ allowance }) => allowance),
  ...units.filter(({ activated }) => !activated),
];

export const giveOrders = move('orders', {
  description: 'Roll, then carry out ranked orders as far as the roll allows',
  only: 'map',
  suggest: { to: open.suggest },
  gather(input, table) {
    const { seat, units } = addressees(table, input);
    requireTurn(table, seat);
    const ids = unfinished(units).map(({ id }) => id);
    if (ids.length === 0) refuse(`${units[0]?.name} has already acted this turn.`);
    if (input.do === undefined && (input.to ?? input.target) !== undefined)
      refuse(`Say what to do there with ${optionName('do')}.`);
    const wholeSide = input.unit === undefined;
    const earlier = wholeSide ? table.view.agenda[0]?.underWay?.orders : undefined;
    const orders = input.do === undefined ? earlier : readOrders(table, seat, input.do, input);
    return { seat, ids, orders, wholeSide };
  },
  apply({ seat, ids, orders, wholeSide }, play) {
    const units = ids.map((id) => unitById(play.state, id, 'unit'));
    const ordersOf = (unit: Troops): Ranked => orders ?? play.standing(unit).plan ?? AUTO;
    if (wholeSide && units.every((unit) => ordersOf(unit).ranks.includes('auto'))) postLeaders(play, seat);
    if (play.options['roll-ahead']) for (const unit of units) if (!unit.activated) rollFor(play, unit);
    const most = isIntricate(scenarioOf(play).table) ? 1 : MOST_AT_ONCE;
    for (const unit of units.slice(0, most)) if (!unit.lost) obey(play, unit, ordersOf(unit));
    const [step] = play.state.agenda;
    if (step && units.length > most) step.underWay = { orders };
  },
});
