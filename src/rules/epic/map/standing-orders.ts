import {
  actingSeat,
  does,
  type Order,
  ownUnit,
  refuse,
  type SeatId,
  type StandingRules,
  slash,
} from '../../toolkit.ts';
import { unitOrNone } from '../actions/fields.ts';
import { move } from '../actions/inputs.ts';
import { maySnap } from '../actions/orders.ts';
import type { EpicKit, EpicTable } from '../kit.ts';
import { isAlive, unitsOf } from '../records/detachments.ts';
import { decisions } from './choices.ts';
import { shotsFor } from './shots.ts';

export const standingOrders = move('standing', {
  description: 'Secret standing orders',
  only: 'map',
  discreet: true,
  gather(input, table) {
    const unit = input.unit === undefined ? undefined : ownUnit(table, input.unit);
    const seat = unit?.seat ?? actingSeat(table, input.seat);
    const target = input.priority === undefined ? undefined : unitOrNone(table, input.priority);
    if (target?.seat === seat) refuse(`${does(target.name, 'is', 'are')} on the same side.`);
    return { seat, input, target: target?.id, units: unit ? [unit] : unitsOf(table.view, seat) };
  },
  apply({ seat, input: { snap, priority, initiative, chaos, autopilot }, target, units }, play) {
    if (initiative) play.setStanding(seat, { initiative: initiative === 'first' ? undefined : initiative });
    if (chaos) play.setStanding(seat, { chaos: chaos === 'spend' ? undefined : chaos });
    if (autopilot !== undefined) play.setStanding(seat, { autopilot });
    for (const unit of units) {
      if (snap) play.setStanding(unit, { snap: snap === 'first-chance' ? undefined : snap });
      if (priority) play.setStanding(unit, { priority: target });
    }
    play.showStanding(seat);
  },
});

/** Nobody is asked about a shot at a priority target, or by a unit that has only the one. */
function obviousShot(table: EpicTable, seat: SeatId): Order | undefined {
  const shots = shotsFor(table, seat);
  const wanted = shots.find(({ firer, target }) => table.standing(firer).priority === target.id);
  return (wanted ?? shots.find((shot) => shots.every((other) => other === shot || other.firer !== shot.firer)))?.choice;
}

export const standing: StandingRules<EpicKit> = {
  describe: {
    snap: (policy, _table, unit) => (unit && maySnap(unit) ? `snap fire ${policy}` : undefined),
    priority(id, { view }) {
      const target = view.units.find((unit) => unit.id === id && isAlive(unit));
      return target && `priority target ${target.name}`;
    },
    initiative: (choice) => `Initiative: ${choice}`,
    chaos: (choice) => `Chaos Cards: ${choice}`,
    autopilot: () => 'Autopilot, until you lose a model',
  },
  inPlay: isAlive,
  unasked(table, seat) {
    const { initiative, chaos } = table.standing(seat);
    const units = unitsOf(table.view, seat);
    return [
      units.some((unit) => maySnap(unit) && !table.standing(unit).snap) && 'Snap fire is at the first chance',
      !initiative && 'On winning the initiative, you move first',
      !chaos && units.some(({ chaosCards }) => chaosCards > 0) && 'Chaos Cards are spent',
      `A unit with only one target fires at it. For the rest, see ${slash('/epic standing')}`,
    ].filter((line) => line !== false);
  },
  answer(table, prompt) {
    const { chaos, autopilot } = table.standing(prompt.seat);
    const given = prompt.kind === 'fire' ? obviousShot(table, prompt.seat) : undefined;
    const unasked = prompt.kind === 'chaos-card' ? chaos !== 'ask' : autopilot;
    return given ?? (unasked ? decisions[prompt.kind]?.(table, prompt)[0] : undefined);
  },
};
