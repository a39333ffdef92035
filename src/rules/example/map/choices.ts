import type { Choice, Question, Table } from '../../toolkit.ts';
import { byNearness, doneButton, objectivesOf, scenarioOf, unitById } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { ExampleKit } from '../kit.ts';
import { placeOf, whyNoShot } from './layout.ts';

/** The first is the bot's move: it fires at the weakest enemy in sight, or else makes for the nearest flag. */
export function choices(table: Table<ExampleKit>, { seat, unit = '' }: Question): Choice[] {
  const fire = button('Fire…', 'fire', { squad: unit, cover: false }, { form: ['target', 'cover'] });
  if (!table.scenario) return [fire, doneButton('End my go', seat)];
  const squad = unitById(table.view, unit);
  const targets = table.view.units.filter((other) => !whyNoShot(table, squad, other)).sort((a, b) => a.men - b.men);
  const flags = byNearness(placeOf(squad), objectivesOf(scenarioOf(table).table)).flat();
  return [
    ...targets.slice(0, 3).map(({ id, name }) => button(`Fire at ${name}`, 'fire', { squad: unit, target: id })),
    ...flags.slice(0, 3).map(({ name }) => button(`Make for ${name}`, 'march', { squad: unit, to: name })),
    button('End my go', 'done', { seat }),
  ];
}
