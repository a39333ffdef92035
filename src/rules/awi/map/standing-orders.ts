import type { Order, Question, SeatId, StandingRules } from '../../toolkit.ts';
import { activeSeat, gridReference, scenarioOf } from '../../toolkit.ts';
import { move } from '../actions/inputs.ts';
import type { AwiKit, AwiTable } from '../kit.ts';
import { livingTroops, troopsOf } from '../records/troops.ts';
import type { StandingRanks, Troops } from '../state.ts';
import { playOn } from './choices.ts';
import { battleOf, enemyIsClose } from './ground.ts';
import { open } from './layout.ts';
import { addressees, readOrders, unfinished } from './orders.ts';

/** A turn plays itself once every unit that is left to act has standing orders, and none of them wakes the player. */
function answer(table: AwiTable, { seat, unit: spending }: Question): Order | undefined {
  if (table.view.agenda[0]?.underWay) return playOn(seat);
  const battle = battleOf(table);
  const covered = unfinished(troopsOf(table.view, seat)).every((unit) => {
    const { plan } = table.standing(unit);
    return plan && !(plan.wake && plan.despiteTurn !== table.turn && enemyIsClose(battle, unit));
  });
  return covered && !spending ? playOn(seat) : undefined;
}

/** The turn that a side is playing, or will play next. */
function comingTurn(table: AwiTable, seat: SeatId): number {
  const hasPlayed = activeSeat(table.view) !== seat && scenarioOf(table).sides[0]?.name === seat;
  return table.turn + Number(hasPlayed);
}

function wakeText({ wake, despiteTurn = 0 }: StandingRanks, turn: number): string {
  if (!wake) return '';
  return `; asks you ${despiteTurn >= turn ? `after turn ${despiteTurn} if` : 'once'} an enemy is close`;
}

function planText(plan: StandingRanks, table: AwiTable, seat: SeatId): string {
  const target = livingTroops(table.view).find(({ id }) => id === plan.target);
  const to = plan.to ? `, to ${gridReference(scenarioOf(table).table, plan.to)}` : '';
  return `${plan.ranks.join(', ')}${to}${target ? `, against ${target.name}` : ''}${wakeText(plan, comingTurn(table, seat))}`;
}

export const standingOrders = move('standing', {
  description: 'Leave secret ranked orders for the turns to come',
  only: 'map',
  discreet: true,
  suggest: { to: open.suggest },
  gather({ wake = true, ...input }, table) {
    const { seat, units } = addressees(table, input);
    const orders = input.do.trim().toLowerCase() === 'none' ? undefined : readOrders(table, seat, input.do, input);
    const despite = { despiteTurn: comingTurn(table, seat) };
    const planOf = (unit: Troops): StandingRanks | undefined =>
      orders && { ...orders, wake, ...(enemyIsClose(battleOf(table), unit) && despite) };
    return { seat, plans: units.map((unit) => ({ unit, plan: planOf(unit) })) };
  },
  apply({ seat, plans }, play) {
    for (const { unit, plan } of plans) play.setStanding(unit, { plan });
    play.showStanding(seat);
  },
});

export const standing: StandingRules<AwiKit> = {
  describe: { plan: (plan, table, unit) => unit && planText(plan, table, unit.seat) },
  inPlay: (piece) => piece.kind === 'unit' && !piece.lost,
  answer,
};
