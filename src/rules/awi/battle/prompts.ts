import type { SeatId } from '../../../engine/facts.ts';
import type { Prompt } from '../../../engine/rule-set.ts';
import { unitById } from '../../../engine/units.ts';
import type { Choice, Order } from '../../../report/report.ts';
import { pointText } from '../../../tabletop/grid.ts';
import { placesOf } from '../../../tabletop/terrain.ts';
import { MOST_IN_MENU, spendingPrompts } from '../actions/spend.ts';
import { whyNot } from '../deeds.ts';
import type { AwiTable, Troops } from '../state.ts';
import { sideOf, stillToRoll } from '../troops.ts';
import { type Advice, adviceFor } from './advice.ts';
import { enemyIsClose, type Ground, groundOf } from './ground.ts';
import { freeLeaders, unitsToJoin } from './leaders.ts';
import { type Manoeuvre, stepTo } from './manoeuvres.ts';
import { planFor, unfinished } from './orders.ts';

const MOST_SUGGESTED = 6;

export function battlePrompts(table: AwiTable): Prompt[] {
  const { view, turn } = table;
  const seat = view.active;
  if (seat === null) return [];
  const decisions = view.units
    .filter((piece) => piece.seat === seat)
    .reduce(
      (sum, piece) => sum + (piece.kind === 'unit' ? piece.step : Number(piece.kind === 'leader' && piece.used)),
      0,
    );
  const id = `${turn}.${table.seats.indexOf(seat)}.${decisions}`;
  const [spending] = spendingPrompts({ ...table, seats: [seat] });
  const question = `pick a unit to roll for (${stillToRoll(view, { seat }).length} left in turn ${turn})`;
  return [spending ? { ...spending, id } : { id, seat, kind: 'activate', question, open: true }];
}

/** Plays the rest of a side's turn: by standing orders where a unit has them, and otherwise as a bot would. */
export const playOn = (seat: SeatId): Order => ({ command: 'awi orders', input: { seat } });

function orderFor({ id: unit }: Troops, manoeuvre: Manoeuvre): Order {
  if (manoeuvre.deed === 'move')
    return {
      command: 'awi move',
      input: { unit, to: pointText(manoeuvre.end), facing: `${manoeuvre.heading}`, confirm: true },
    };
  if ('target' in manoeuvre) return { command: `awi ${manoeuvre.deed}`, input: { unit, target: manoeuvre.target.id } };
  return { command: 'awi spend', input: { unit, action: manoeuvre.deed } };
}

function otherMoves(ground: Ground, unit: Troops): Choice[] {
  if (whyNot(unit, 'move')) return [];
  const order = { command: 'awi move', input: { unit: unit.id } };
  const places = placesOf(ground.field)
    .slice(0, MOST_IN_MENU)
    .filter((place) => stepTo(ground, unit, place).inches > 0)
    .map(({ name, ...point }) => ({
      ...order,
      label: name,
      menu: 'Move toward…',
      input: { ...order.input, to: pointText(point) },
    }));
  return [{ ...order, label: 'Move to…', form: ['to', 'facing'] }, ...places];
}

function spendingChoices(ground: Ground, unit: Troops): Choice[] {
  const advice = adviceFor(ground, unit).slice(0, MOST_SUGGESTED);
  const button = ({ label, manoeuvre }: Advice): Choice => ({ label, ...orderFor(unit, manoeuvre) });
  const done: Choice = { label: 'Done', command: 'awi spend', input: { unit: unit.id, action: 'done' } };
  return [
    ...advice.filter(({ worth }) => worth > 0).map(button),
    done,
    ...advice.filter(({ worth }) => worth <= 0).map(button),
    ...otherMoves(ground, unit),
  ];
}

function pickingChoices(ground: Ground, seat: SeatId): Choice[] {
  const roll = ({ id }: Troops): Order => ({ command: 'awi activate', input: { unit: id } });
  const [next, ...others] = stillToRoll(ground.state, { seat });
  const rides = freeLeaders(ground, seat).flatMap((leader) =>
    unitsToJoin(ground, leader).map((unit): Choice => {
      const input = { leader: leader.id, unit: unit.id };
      return { label: `${leader.name} joins ${unit.name}`, menu: 'Move a leader first…', command: 'awi attach', input };
    }),
  );
  return [
    ...(next ? [{ label: `Roll for ${next.name}`, ...roll(next) }] : []),
    { label: 'Orders for the rest…', ...playOn(seat), form: ['do', 'to', 'target'] },
    { label: 'Play the rest for me', ...playOn(seat) },
    ...others
      .slice(0, MOST_IN_MENU)
      .map((unit) => ({ label: unit.name, menu: 'Roll for another unit…', ...roll(unit) })),
    ...rides.slice(0, MOST_IN_MENU),
  ];
}

export function battleChoices(table: AwiTable, { seat, unit }: Prompt): Choice[] {
  const ground = groundOf(table);
  const choices = unit ? spendingChoices(ground, unitById(table.view, unit, 'unit')) : pickingChoices(ground, seat);
  return choices.map((choice, index) => (index === 0 ? { ...choice, style: 'primary' } : choice));
}

/** A turn plays itself once every unit that is left to act has standing orders, and none of them wakes the player. */
export function standingAnswer(table: AwiTable, { seat, unit: spending }: Prompt): Order | undefined {
  const ground = groundOf(table);
  const covered = unfinished(sideOf(table.view, seat)).every((unit) => {
    const plan = planFor(table.view, unit);
    return plan && !(plan.wake && enemyIsClose(ground, unit));
  });
  return covered && !spending ? playOn(seat) : undefined;
}
