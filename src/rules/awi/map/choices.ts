import {
  type Choice,
  does,
  givingUpLast,
  MOST_IN_MENU,
  type Order,
  placesOf,
  pointText,
  type Question,
  refuse,
  type SeatId,
  shifted,
} from '../../toolkit.ts';
import { button, orderTo, query } from '../actions/inputs.ts';
import type { AwiTable } from '../kit.ts';
import { describeAllowance, whyNot } from '../records/deeds.ts';
import { ownTroops, requireTurn, rollChoice, stillToRoll, troopsOf } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import { type Advice, adviceFor, buttonFor } from './advice.ts';
import { at, type Battle, battleOf, paceOf } from './ground.ts';
import { freeLeaders, unitsToJoin } from './leaders.ts';
import { stepTo } from './manoeuvres.ts';

const FIRST_ORDERS = 'reform advance fire';
const MOST_BUTTONS = 3;

/** Plays the rest of a side's turn: by standing orders where a unit has them, and otherwise as a bot would. */
export const playOn = (seat: SeatId): Order => orderTo('orders', { seat });

/** Asked about one unit, a bot spends its actions and no more. One that has taken over a seat thinks for itself. */
export function bot({ bots }: AwiTable, { seat, unit }: Question): Order {
  return orderTo('orders', { ...(unit ? { unit } : { seat }), ...(bots.includes(seat) && { do: 'auto' }) });
}

const playOnButton = (seat: SeatId): Choice => ({ label: 'Let the bot finish my turn', ...playOn(seat) });

function otherMoves(battle: Battle, unit: Troops): Choice[] {
  if (whyNot(unit, 'move')) return [];
  const places = placesOf(battle.field)
    .slice(0, MOST_IN_MENU)
    .filter((place) => stepTo(battle, unit, place).inches > 0)
    .map(({ name }) => button(name, 'move', { unit: unit.id, to: name }, { menu: 'Move toward…' }));
  const { heading } = at(unit);
  const onward = [0, 45, -45, 90, -90, 180]
    .map((turn) => stepTo(battle, unit, shifted(at(unit), heading + turn, paceOf(battle, unit))))
    .find(({ inches }) => inches >= 0.5);
  const start = onward ? { to: pointText(onward.end) } : { facing: `${heading}` };
  return [
    button('Move or turn…', 'move', { unit: unit.id, ...start }),
    button('Type a move…', 'move', { unit: unit.id }, { form: ['to', 'facing'] }),
    ...places,
  ];
}

/** Where a side rolls ahead, its units may spend their actions in any order. */
const otherUnits = ({ state }: Battle, { id, seat }: Troops): Choice[] =>
  troopsOf(state, seat)
    .filter((other) => other.id !== id && other.allowance)
    .slice(0, MOST_IN_MENU)
    .map((other) => button(other.name, 'actions', { unit: other.id }, { menu: 'Another unit first…' }));

export function deedChoices(battle: Battle, unit: Troops): Choice[] {
  const advice = adviceFor(battle, unit).slice(0, MOST_IN_MENU);
  const offer = (each: Advice): Choice => ({
    ...buttonFor(unit, each),
    ...(advice.indexOf(each) >= MOST_BUTTONS && { menu: 'Another action…' }),
  });
  return [
    ...advice.filter(({ worth }) => worth > 0).map(offer),
    { ...button('End its actions', 'spend', { unit: unit.id, action: 'done' }), givesUp: true },
    ...advice.filter(({ worth }) => worth <= 0).map(offer),
    ...otherMoves(battle, unit),
    { ...playOnButton(unit.seat), givesUp: true },
    ...otherUnits(battle, unit),
  ];
}

export const actionsOf = query('actions', {
  description: 'What a unit that has rolled can do',
  hidden: true,
  only: 'map',
  answer(input, table) {
    if (!table) return refuse('That game has ended.');
    const unit = ownTroops(table, input.unit);
    requireTurn(table, unit.seat);
    if (!unit.allowance) refuse(`${does(unit.name, 'has', 'have')} no actions left this turn.`);
    return {
      headline: `${unit.name}: ${describeAllowance(unit.allowance)}`,
      choices: givingUpLast(deedChoices(battleOf(table), unit)),
    };
  },
});

export function pickingChoices(battle: Battle, seat: SeatId): Choice[] {
  const [next, ...others] = stillToRoll(battle.state, { seat });
  const rides = freeLeaders(battle, seat).flatMap((leader) =>
    unitsToJoin(battle, leader).map((unit): Choice => {
      const input = { leader: leader.id, unit: unit.id };
      return button(`${leader.name} joins ${unit.name}`, 'attach', input, { menu: 'Move a leader first…' });
    }),
  );
  return [
    ...(next ? [rollChoice(next)] : []),
    button('Give ranked orders…', 'plan', { seat, do: FIRST_ORDERS }),
    playOnButton(seat),
    ...others.slice(0, MOST_IN_MENU).map((unit) => ({
      ...rollChoice(unit),
      label: unit.name,
      menu: 'Roll for another unit…',
    })),
    ...rides.slice(0, MOST_IN_MENU),
  ];
}
