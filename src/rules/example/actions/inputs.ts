import { actionsFor, flag, integer, NEW_UNIT_FIELDS, required, seatName, text, unitName } from '../../toolkit.ts';
import type { ExampleKit } from '../kit.ts';
import { FULL_STRENGTH } from '../state.ts';

export const { resolver, move, button, orderTo } = actionsFor<ExampleKit>()('example', {
  add: NEW_UNIT_FIELDS,
  fire: {
    squad: unitName('The squad that fires', 'mine', 'squad'),
    target: unitName('The squad that it fires at', 'others', 'squad'),
    men: integer('In a quick roll, how many men fire', 1, FULL_STRENGTH),
    veteran: flag('In a quick roll, they are veterans'),
    cover: flag('The target is in cover'),
  },
  march: {
    squad: unitName('The squad that marches', 'mine', 'squad'),
    to: required(text('A place, squad or square (C4) to head for')),
  },
  done: { seat: seatName('Whose go ends; yours by default') },
});
