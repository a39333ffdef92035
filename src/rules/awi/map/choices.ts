import {
  type Choice,
  MOST_IN_MENU,
  type Order,
  placesOf,
  type Question,
  type SeatId,
  tagsOf,
  withTag,
} from '../../toolkit.ts';
import { button, orderTo } from '../actions/inputs.ts';
import { doneChoice } from '../actions/spend.ts';
import type { AwiTable } from '../kit.ts';
import { whyNot } from '../records/deeds.ts';
import { rollChoice, stillToRoll } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import { type Advice, adviceFor, buttonFor } from './advice.ts';
import type { Battle } from './ground.ts';
import { freeLeaders, unitsToJoin } from './leaders.ts';
import { stepTo } from './manoeuvres.ts';

const MOST_SUGGESTED = 6;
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
  return [button('Type a move…', 'move', { unit: unit.id }, { form: ['to', 'facing'] }), ...places];
}

export function deedChoices(battle: Battle, unit: Troops): Choice[] {
  const advice = adviceFor(battle, unit).slice(0, MOST_SUGGESTED);
  const button = (each: Advice): Choice => ({
    ...buttonFor(unit, each),
    ...(advice.indexOf(each) >= MOST_BUTTONS && { menu: 'Another action…' }),
  });
  return [
    ...advice.filter(({ worth }) => worth > 0).map(button),
    doneChoice(unit),
    ...advice.filter(({ worth }) => worth <= 0).map(button),
    ...otherMoves(battle, unit),
    playOnButton(unit.seat),
  ];
}

export function pickingChoices(battle: Battle, seat: SeatId): Choice[] {
  const [next, ...others] = stillToRoll(battle.state, { seat });
  const tags = tagsOf(battle.state.units);
  const rides = freeLeaders(battle, seat).flatMap((leader) =>
    unitsToJoin(battle, leader).map((unit): Choice => {
      const input = { leader: leader.id, unit: unit.id };
      return button(`${leader.name} joins ${unit.name}`, 'attach', input, { menu: 'Move a leader first…' });
    }),
  );
  return [
    ...(next ? [rollChoice(next)] : []),
    { label: 'Give ranked orders…', ...playOn(seat), form: ['do', 'to', 'target'] },
    playOnButton(seat),
    ...others
      .slice(0, MOST_IN_MENU)
      .map((unit) => ({
        ...rollChoice(unit),
        label: withTag(unit.name, tags.get(unit.id)),
        menu: 'Roll for another unit…',
      })),
    ...rides.slice(0, MOST_IN_MENU),
  ];
}
