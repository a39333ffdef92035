import type { Question } from '../../../engine/contract/sequence.ts';
import type { SeatId } from '../../../engine/facts.ts';
import { type Choice, MOST_IN_MENU, type Order } from '../../../report/report.ts';
import { placesOf } from '../../../tabletop/terrain.ts';
import { doneChoice } from '../actions/spend.ts';
import { whyNot } from '../deeds.ts';
import type { AwiTable, Troops } from '../state.ts';
import { rollChoice, stillToRoll } from '../troops.ts';
import { type Advice, adviceFor, buttonFor } from './advice.ts';
import type { Ground } from './ground.ts';
import { freeLeaders, unitsToJoin } from './leaders.ts';
import { stepTo } from './manoeuvres.ts';

const MOST_SUGGESTED = 6;
const MOST_BUTTONS = 3;

/** Plays the rest of a side's turn: by standing orders where a unit has them, and otherwise as a bot would. */
export const playOn = (seat: SeatId): Order => ({ command: 'awi orders', input: { seat } });

/** Asked about one unit, a bot spends its actions and no more. One that has taken over a seat thinks for itself. */
export function bot({ bots }: AwiTable, { seat, unit }: Question): Order {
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

export function deedChoices(ground: Ground, unit: Troops): Choice[] {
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

export function pickingChoices(ground: Ground, seat: SeatId): Choice[] {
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
