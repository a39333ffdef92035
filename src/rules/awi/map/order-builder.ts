import {
  type Choice,
  gridReference,
  type InputOf,
  listed,
  MOST_IN_MENU,
  type Overlay,
  placesOf,
  pointNudges,
  pointText,
  type SeatId,
  scenarioOf,
} from '../../toolkit.ts';
import { button, move, type ORDER_FIELDS, orderTo } from '../actions/inputs.ts';
import type { AwiTable } from '../kit.ts';
import { livingTroops, troopsOf } from '../records/troops.ts';
import { RANKS, type Rank, type Ranked } from '../state.ts';
import { at } from './ground.ts';
import { open } from './layout.ts';
import { giveOrders, readOrders, unfinished } from './orders.ts';

type Draft = InputOf<typeof ORDER_FIELDS> & { do: string };

/** A goal several moves away needs no finer step than this, in inches. */
const GOAL_STEP = 3;

const MEANINGS: Record<Rank, string> = {
  reform: 'if disordered',
  rally: 'if it has DP',
  advance: 'on the nearest enemy',
  fire: 'at the best target',
  charge: 'if it can reach, giving up any other actions',
  withdraw: 'from the nearest enemy',
  hold: 'and give up any actions left',
  auto: 'as the bot thinks best',
};

function otherDrafts(table: AwiTable, seat: SeatId, unit: string | undefined, orders: Ranked): Choice[] {
  const field = scenarioOf(table).table;
  const { ranks, to, target } = orders;
  const draft: Draft = { do: ranks.join(' '), seat, unit, target, to: to && pointText(to) };
  const entry = (menu: string, label: string, changes: Partial<Draft>): Choice =>
    button(label, 'plan', { ...draft, ...changes }, { menu });
  const reordered = (label: string, list: Rank[]): Choice =>
    entry('Add or leave out an order…', label, {
      do: list.join(' '),
      to: list.includes('advance') ? draft.to : undefined,
    });
  const where = (label: string, changes: Partial<Draft>): Choice => entry('Where, and against whom…', label, changes);
  const whom = (label: string, id?: string): Choice[] => (id === unit ? [] : [entry('For whom…', label, { unit: id })]);
  const advancing = ranks.includes('advance') ? draft.do : `${draft.do} advance`;
  const enemies = livingTroops(table.view).filter((enemy) => enemy.seat !== seat && enemy.id !== target);
  return [
    button('Keep as standing orders', 'standing', draft),
    button('Type them…', 'plan', draft, { form: ['do', 'to', 'target'] }),
    ...(to
      ? pointNudges(field, { at: to, steps: [GOAL_STEP, GOAL_STEP] }, (point) =>
          orderTo('plan', { ...draft, to: point }),
        )
      : []),
    ...RANKS.map((rank) => reordered(`Then ${rank}`, [...ranks, rank])),
    ...(ranks.length > 1
      ? ranks.map((rank, index) => reordered(`Leave out ${index + 1}, ${rank}`, ranks.toSpliced(index, 1)))
      : []),
    ...[
      ...(to || target ? [where('The nearest enemy', { to: undefined, target: undefined })] : []),
      ...placesOf(field).map((place) => where(`Advance to ${place.name}`, { do: advancing, to: pointText(place) })),
      ...enemies.map(({ id, name }) => where(`Against ${name}`, { target: id })),
    ].slice(0, MOST_IN_MENU),
    ...[
      ...whom('Every unit'),
      ...unfinished(troopsOf(table.view, seat)).flatMap(({ id, name }) => whom(name, id)),
    ].slice(0, MOST_IN_MENU),
  ];
}

function rankLines(table: AwiTable, { ranks, to, target }: Ranked): string[] {
  const enemy = livingTroops(table.view).find(({ id }) => id === target)?.name;
  const field = scenarioOf(table).table;
  const place = to && placesOf(field).find((each) => pointText(each) === pointText(to));
  const meanings = {
    ...MEANINGS,
    ...(enemy && {
      advance: `on ${enemy}`,
      fire: `at ${enemy}`,
      charge: `${enemy} ${MEANINGS.charge}`,
      withdraw: `from ${enemy}`,
    }),
    ...(to && { advance: `to ${place?.name ?? gridReference(field, to)}` }),
  };
  return ranks.map((rank, index) => `${index + 1}: ${rank} ${meanings[rank]}`);
}

/** `orders`, with a preview in which they are put together by taps. */
export const plan = move('plan', {
  description: 'Give ranked orders',
  hidden: true,
  only: 'map',
  gather(input, table) {
    const given = giveOrders.gather(input, table);
    return { ...given, orders: readOrders(table, given.seat, input.do, input) };
  },
  preview({ seat, ids, orders, wholeSide }, table) {
    const units = livingTroops(table.view).filter(({ id }) => ids.includes(id));
    const goal = orders.to ?? livingTroops(table.view).find(({ id }) => id === orders.target)?.at;
    const overlays = goal ? units.map((unit): Overlay => ({ kind: 'arrow', from: at(unit), to: goal })) : [];
    const report = open.propose(table, {
      headline: `Orders for ${wholeSide ? `all of ${seat}’s units` : listed(units.map(({ name }) => name))}`,
      reasons: [
        ...rankLines(table, orders),
        'A unit rolls, then goes down the list again and again, skipping what it cannot do. Any actions left are lost',
      ],
      overlays,
      focus: [...livingTroops(table.view).map(at), ...(goal ? [goal] : [])],
    });
    return {
      ...report,
      next: wholeSide ? 'This plays the rest of your turn' : undefined,
      choices: otherDrafts(table, seat, wholeSide ? undefined : ids[0], orders),
    };
  },
  apply: (given, play) => giveOrders.apply(given, play),
});
