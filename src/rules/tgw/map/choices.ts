import { type Choice, endOf, legsText, MOST_IN_MENU, naturally, type Question, unitById } from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { TgwTable } from '../kit.ts';
import { wantsRearming } from '../records/aircraft.ts';
import { aircraftOf } from '../records/turn.ts';
import { airAttacks, freeDrops, groundAttacks } from './attacks.ts';
import { commandsTroops, troopsOf } from './handling.ts';
import { type Judged, judgeMoves } from './pilot.ts';
import { troopMoves } from './side-orders.ts';
import { flyOrder, headFor } from './steering.ts';

const MOST_BUTTONS = 4;
const MOST_DROP_BUTTONS = 2;
const DONE: Choice = button('End turn', 'done', {});

const firstOfEach = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] =>
  items.filter((item, index) => items.findIndex((other) => keyOf(other) === keyOf(item)) === index);

const withAttack = ({ label, attack }: Judged): string =>
  attack ? `${label} · ${attack.target.name}: ${attack.prospect}` : label;

export function flightChoices(table: TgwTable, { unit = '' }: Question): Choice[] {
  const aircraft = unitById(table.view, unit, 'aircraft');
  const moves = judgeMoves(table, aircraft);
  const best = firstOfEach(moves, ({ attack, land }) => (land ? 'land' : attack?.target.id)).slice(0, MOST_BUTTONS);
  const plain = firstOfEach(
    moves.filter((each) => each.plain),
    ({ label }) => label,
  ).slice(0, MOST_IN_MENU);
  plain.sort((a, b) => naturally(a.label, b.label));
  const flight = (each: Judged, label: string): Choice => ({ ...flyOrder(aircraft, each, legsText(each.legs)), label });
  const input = { aircraft: aircraft.id };
  const flights = [
    ...best.map((each) => ({
      ...flight(each, each.attack?.approach ?? each.label),
      spot: endOf(each.start, each.legs),
    })),
    ...plain.map((each) => ({ ...flight(each, withAttack(each)), menu: 'Another move…' })),
    ...headFor(table, aircraft),
    button('Steer…', 'fly', input),
    button('Type a path…', 'fly', input, { form: ['path'] }),
    ...troopMoves(table, aircraft.seat),
  ];
  if (aircraft.where !== 'landed') return flights;
  const stay: Choice = button('Stay parked', 'fly', { ...input, stay: true });
  return wantsRearming(aircraft, table.options) ? [stay, ...flights] : [...flights, stay];
}

export function attackChoices(table: TgwTable, { seat }: Question): Choice[] {
  const flight = aircraftOf(table.view, seat);
  const attacks = [
    ...flight.flatMap((aircraft) => airAttacks(table, aircraft)),
    ...(commandsTroops(table, seat) ? troopsOf(table, seat).flatMap((troops) => groundAttacks(table, troops)) : []),
  ].sort((a, b) => b.value - a.value);
  // A drop keeps a button even when shots are worth more.
  const drops = attacks.filter(({ choice }) => choice.command === 'tgw drop').slice(0, MOST_DROP_BUTTONS);
  const offered = attacks
    .slice(0, MOST_BUTTONS + MOST_IN_MENU)
    .map((attack, index) =>
      index < MOST_BUTTONS || drops.includes(attack) ? attack.choice : { ...attack.choice, menu: 'Another attack…' },
    );
  const aimed = flight
    .flatMap((aircraft) => freeDrops(table, aircraft))
    .slice(0, MOST_IN_MENU)
    .map((choice) => ({ ...choice, menu: 'Drop on a point of your own…' }));
  // A drop that would likely do more harm to friends is not the default.
  const answers = (attacks[0]?.value ?? 0) > 0 ? [...offered, ...aimed, DONE] : [DONE, ...offered, ...aimed];
  return [...answers, ...troopMoves(table, seat)];
}
