import type { SeatId } from '../../../engine/facts.ts';
import type { StandingRules } from '../../../engine/policies.ts';
import type { Prompt } from '../../../engine/rule-set.ts';
import { unitById } from '../../../engine/units.ts';
import { type Choice, MOST_IN_MENU, type Order } from '../../../report/report.ts';
import { placesOf } from '../../../tabletop/terrain.ts';
import { doneChoice, spendingPrompts } from '../actions/spend.ts';
import { whyNot } from '../deeds.ts';
import type { AwiKit, AwiTable, Troops } from '../state.ts';
import { rollChoice, sideOf, stillToRoll } from '../troops.ts';
import { type Advice, adviceFor, buttonFor } from './advice.ts';
import { enemyIsClose, type Ground, groundOf } from './ground.ts';
import { freeLeaders, unitsToJoin } from './leaders.ts';
import { stepTo } from './manoeuvres.ts';
import { planText, unfinished } from './orders.ts';

const MOST_SUGGESTED = 6;
const MOST_BUTTONS = 3;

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
const playOn = (seat: SeatId): Order => ({ command: 'awi orders', input: { seat } });

/** Asked about one unit, a bot spends its actions and no more. One that has taken over a seat thinks for itself. */
export function botAnswer({ bots }: AwiTable, { seat, unit }: Prompt): Order {
  return {
    command: 'awi orders',
    input: { ...(unit ? { unit } : { seat }), ...(bots.includes(seat) && { do: 'auto' }) },
  };
}

const playOnButton = (seat: SeatId): Choice => ({ label: 'Let the bot finish my turn', ...playOn(seat) });

function otherMoves(ground: Ground, unit: Troops): Choice[] {
  if (whyNot(unit, 'move')) return [];
  const order = { command: 'awi move', input: { unit: unit.id } };
  const places = placesOf(ground.field)
    .slice(0, MOST_IN_MENU)
    .filter((place) => stepTo(ground, unit, place).inches > 0)
    .map(({ name }) => ({ ...order, label: name, menu: 'Move toward…', input: { ...order.input, to: name } }));
  return [{ ...order, label: 'Type a move…', form: ['to', 'facing'] }, ...places];
}

function spendingChoices(ground: Ground, unit: Troops): Choice[] {
  const advice = adviceFor(ground, unit).slice(0, MOST_SUGGESTED);
  const button = (each: Advice): Choice => ({
    ...buttonFor(unit, each),
    ...(advice.indexOf(each) >= MOST_BUTTONS && { menu: 'Another action…' }),
  });
  return [
    ...advice.filter(({ worth }) => worth > 0).map(button),
    doneChoice(unit),
    ...advice.filter(({ worth }) => worth <= 0).map(button),
    ...otherMoves(ground, unit),
    playOnButton(unit.seat),
  ];
}

function pickingChoices(ground: Ground, seat: SeatId): Choice[] {
  const [next, ...others] = stillToRoll(ground.state, { seat });
  const rides = freeLeaders(ground, seat).flatMap((leader) =>
    unitsToJoin(ground, leader).map((unit): Choice => {
      const input = { leader: leader.id, unit: unit.id };
      return { label: `${leader.name} joins ${unit.name}`, menu: 'Move a leader first…', command: 'awi attach', input };
    }),
  );
  return [
    ...(next ? [rollChoice(next)] : []),
    { label: 'Give ranked orders…', ...playOn(seat), form: ['do', 'to', 'target'] },
    playOnButton(seat),
    ...others
      .slice(0, MOST_IN_MENU)
      .map((unit) => ({ ...rollChoice(unit), label: unit.name, menu: 'Roll for another unit…' })),
    ...rides.slice(0, MOST_IN_MENU),
  ];
}

export function battleChoices(table: AwiTable, { seat, unit }: Prompt): Choice[] {
  const ground = groundOf(table);
  const choices = unit ? spendingChoices(ground, unitById(table.view, unit, 'unit')) : pickingChoices(ground, seat);
  return choices.map((choice, index) => (index === 0 ? { ...choice, style: 'primary' } : choice));
}

/** A turn plays itself once every unit that is left to act has standing orders, and none of them wakes the player. */
function answer(table: AwiTable, { seat, unit: spending }: Prompt): Order | undefined {
  const ground = groundOf(table);
  const covered = unfinished(sideOf(table.view, seat)).every((unit) => {
    const { plan } = table.standing(unit);
    return plan && !(plan.wake && plan.despiteTurn !== table.turn && enemyIsClose(ground, unit));
  });
  return covered && !spending ? playOn(seat) : undefined;
}

export const standingRules: StandingRules<AwiKit> = {
  describe: { plan: (plan, table, unit) => unit && planText(plan, table, unit.seat) },
  inPlay: (piece) => piece.kind === 'unit' && !piece.lost,
  answer,
};
