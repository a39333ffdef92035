import type { Choice, Order } from '../../toolkit.ts';
import { bandsOf, facingNudges, goalChoices, legsText, pathNudges, placesOf, scenarioOf } from '../../toolkit.ts';
import { button, orderTo } from '../actions/inputs.ts';
import type { TgwTable } from '../kit.ts';
import { enemiesOf, limitsOf } from '../records/aircraft.ts';
import type { Aircraft } from '../state.ts';
import type { Route } from './flights.ts';
import { placeOf } from './layout.ts';

export function flyOrder({ id, where }: Aircraft, { start, land }: Omit<Route, 'legs'>, path: string): Order {
  const heading = where === 'flying' ? {} : { heading: String(start.heading) };
  return orderTo('fly', { aircraft: id, path, ...heading, ...(land && { land }) });
}

/** A menu of the enemies and places to fly toward, after any `first` entries. */
export function headFor(table: TgwTable, aircraft: Aircraft, first: readonly Choice[] = []): Choice[] {
  const enemies = enemiesOf(table, aircraft).map((unit) => ({ ...placeOf(unit), id: unit.id, name: unit.name }));
  const mayTurn = aircraft.where !== 'flying' || bandsOf(limitsOf(aircraft, false)).some(({ turns }) => turns > 0);
  const marks = mayTurn ? [...enemies, ...placesOf(scenarioOf(table).table)] : [];
  return goalChoices(placeOf(aircraft), marks, (to) => orderTo('fly', { aircraft: aircraft.id, to }), first);
}

/** The ways to change a previewed flight. */
export function flightNudges(table: TgwTable, aircraft: Aircraft, plan: Route): Choice[] {
  const { start, legs, land } = plan;
  const path = legsText(legs);
  const setOff = (heading: string): Order =>
    flyOrder(aircraft, { start: { ...start, heading: Number(heading) }, land }, path);
  const landings = [
    { ...flyOrder(aircraft, { start, land: !land }, path), label: land ? 'Fly on without landing' : 'Land there' },
    ...(land ? [] : [button('Land on the nearest runway', 'fly', { aircraft: aircraft.id, land: true })]),
  ];
  return [
    ...pathNudges(scenarioOf(table).table, limitsOf(aircraft, land), legs, (to) => flyOrder(aircraft, plan, to)),
    ...(aircraft.where === 'flying' ? [] : facingNudges(start.heading, setOff, 'Set off on another heading…')),
    ...headFor(table, aircraft, landings),
  ];
}
