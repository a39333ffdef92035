import { flag, required } from '../../../engine/contract/inputs.ts';
import type { StandingRules } from '../../../engine/contract/policies.ts';
import type { Question } from '../../../engine/contract/sequence.ts';
import { activeSeat } from '../../../engine/contract/sequence.ts';
import type { SeatId } from '../../../engine/facts.ts';
import type { Order } from '../../../report/report.ts';
import { gridReference } from '../../../tabletop/grid.ts';
import { scenarioOf } from '../../../tabletop/scenario.ts';
import type { AwiKit, AwiTable, Plan, Troops } from '../state.ts';
import { move } from '../state.ts';
import { sideOf, standing } from '../troops.ts';
import { enemyIsClose, groundOf } from './ground.ts';
import { open } from './layout.ts';
import { addressees, EXAMPLES, FIELDS, RANKED, readOrders, unfinished } from './orders.ts';
import { playOn } from './prompts.ts';

/** A turn plays itself once every unit that is left to act has standing orders, and none of them wakes the player. */
function answer(table: AwiTable, { seat, unit: spending }: Question): Order | undefined {
  const ground = groundOf(table);
  const covered = unfinished(sideOf(table.view, seat)).every((unit) => {
    const { plan } = table.standing(unit);
    return plan && !(plan.wake && plan.despiteTurn !== table.turn && enemyIsClose(ground, unit));
  });
  return covered && !spending ? playOn(seat) : undefined;
}

/** The turn that a side is playing, or will play next. */
function comingTurn(table: AwiTable, seat: SeatId): number {
  const hasPlayed = activeSeat(table.view) !== seat && scenarioOf(table).sides[0]?.name === seat;
  return table.turn + Number(hasPlayed);
}

function wakeText({ wake, despiteTurn = 0 }: Plan, turn: number): string {
  if (!wake) return '';
  return `; asks you ${despiteTurn >= turn ? `after turn ${despiteTurn} if` : 'once'} an enemy is close`;
}

export function planText(plan: Plan, table: AwiTable, seat: SeatId): string {
  const target = standing(table.view).find(({ id }) => id === plan.target);
  const to = plan.to ? `, to ${gridReference(scenarioOf(table).table, plan.to)}` : '';
  return `${plan.ranks.join(', ')}${to}${target ? `, against ${target.name}` : ''}${wakeText(plan, comingTurn(table, seat))}`;
}

export const standingOrders = move({
  name: 'standing',
  description: 'Leave secret ranked orders for the turns to come',
  only: 'map',
  discreet: true,
  inputs: {
    do: required({
      ...RANKED,
      description: 'Such as: reform, advance, fire. Or none',
      suggestions: [...EXAMPLES, 'none'],
    }),
    ...FIELDS,
    wake: flag('Ask me once an enemy is close; yes by default'),
  },
  suggest: { to: open.suggest },
  gather({ wake = true, ...input }, table) {
    const { seat, units } = addressees(table, input);
    const orders = input.do.trim().toLowerCase() === 'none' ? undefined : readOrders(table, seat, input.do, input);
    const despite = { despiteTurn: comingTurn(table, seat) };
    const planOf = (unit: Troops): Plan | undefined =>
      orders && { ...orders, wake, ...(enemyIsClose(groundOf(table), unit) && despite) };
    return { seat, plans: units.map((unit) => ({ unit, plan: planOf(unit) })) };
  },
  apply({ seat, plans }, play) {
    for (const { unit, plan } of plans) play.setStanding(unit, { plan });
    play.showStanding(seat);
  },
});

export const standingRules: StandingRules<AwiKit> = {
  describe: { plan: (plan, table, unit) => unit && planText(plan, table, unit.seat) },
  inPlay: (piece) => piece.kind === 'unit' && !piece.lost,
  answer,
};
