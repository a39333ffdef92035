import {
  type Choice,
  inMenu,
  MOST_IN_MENU,
  pointText,
  type SeatId,
  type Sequence,
  unlessRefused,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import { ordersOpenTo } from '../actions/order-rules.ts';
import { orderMenu, readyButton } from '../actions/orders.ts';
import type { EpicKit, EpicTable } from '../kit.ts';
import { isOnTable, orderOf, passengersOf, unitsOf } from '../records/detachments.ts';
import { isAirborne, isFlyer } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { mustMove, mustMoveNow, unmoved } from '../turn-order.ts';
import { activationOf } from './activation.ts';
import { shotsFor, singleShots } from './shots.ts';
import { type Suggestion, suggestionsFor, unitsWeighed } from './tactics.ts';

const MOST_BUTTONS = 4;

const distinctMenu = (choices: readonly Choice[], menu: string): Choice[] =>
  inMenu(
    menu,
    choices.filter(({ label }, index) => choices.findIndex((other) => other.label === label) === index),
  );

const staysPut = ({ activation: { unit, course, elevation, foe } }: Suggestion): boolean =>
  course.distance === 0 && elevation === unit.elevation && unit.carrier === null && !foe;

/** Whether its order, which its own seat can see, leaves a unit anything to do in the Movement phase. */
function mayStir(state: State, unit: Detachment): boolean {
  const order = orderOf(state, unit);
  if (unit.carrier !== null || unit.reserve) return true;
  if (isFlyer(unit)) return isAirborne(unit) || order === 'first-fire';
  return order !== 'first-fire' && unit.profile.move > 0 && unit.spent < 1;
}

/** A plain, legal move to start steering from. A reserve's is its best, since it has no place on the table yet. */
function firstDraft(table: EpicTable, unit: Detachment, best: Suggestion | undefined): Choice[] {
  const order = orderOf(table.view, unit) ?? 'advance';
  const plain = { unit: unit.id, order };
  const drafts = [plain, { ...plain, elevation: unit.elevation }].filter((input) =>
    unlessRefused(() => activationOf(table, unit, order, input)),
  );
  const [input] = unit.reserve && best ? [best.input] : [...drafts, ...(best ? [best.input] : [])];
  // Saying `last` keeps it apart from a suggestion of the same move.
  return input ? [button(`Steer ${unit.name}`, 'go', { ...input, last: false })] : [];
}

/** With `free-ground-moves`, each entry previews a unit where it stands. */
function placings({ view, options }: EpicTable, seat: SeatId): Choice[] {
  return (options['free-ground-moves'] ? unitsOf(view, seat) : [])
    .filter((unit) => isOnTable(unit) && !isFlyer(unit))
    .map(({ id, name, at }) => ({ label: name, command: 'epic place', input: { unit: id, to: pointText(at) } }));
}

function moveChoices(table: EpicTable, seat: SeatId): Choice[] {
  const { view } = table;
  const obliged = mustMoveNow(view, seat);
  const units = unmoved(view, seat).filter((unit) => mayStir(view, unit));
  const byUnit = units
    .toSorted((a, b) => Number(obliged.includes(b)) - Number(obliged.includes(a)))
    .slice(0, unitsWeighed(table))
    .map((unit) => {
      const given = orderOf(view, unit);
      const all = (given ? [given] : ordersOpenTo(unit)).flatMap((order) => suggestionsFor(table, unit, order));
      return all.sort((a, b) => b.score - a.score);
    });
  // Whoever makes contact first denies the other its move, so charges lead.
  const urgency = ({ activation, score }: Suggestion): number => score + (activation.foe ? 10 : 0);
  const best = byUnit
    .flatMap((all) => all.slice(0, 1))
    .filter((first) => !staysPut(first) || obliged.includes(first.activation.unit))
    .sort((a, b) => urgency(b) - urgency(a))
    .slice(0, MOST_BUTTONS);
  const share = Math.floor(MOST_IN_MENU / Math.max(1, byUnit.length));
  const others = byUnit.flatMap((all) => all.filter((each) => !best.includes(each)).slice(0, share));
  // With nothing else worth moving, one tap also finishes the phase, which saves a wait.
  const finishes = ({ activation: { unit } }: Suggestion): boolean =>
    best.length === 1 &&
    units.length === byUnit.length &&
    unmoved(view, seat).length > 1 &&
    passengersOf(view, unit).length === 0 &&
    mustMove(view, seat).every((other) => other === unit);
  const choiceOf = ({ label, input }: Suggestion): Choice => button(label, 'go', input);
  return [
    ...best.map((each) => ({
      ...choiceOf(finishes(each) ? { ...each, input: { ...each.input, last: true } } : each),
      spot: each.activation.course.end,
    })),
    ...(obliged.length === 0
      ? [
          button(mustMove(view, seat).length > 0 ? 'Wait for the attacker to move' : 'The rest stay put', 'pass', {
            seat,
          }),
        ]
      : []),
    ...distinctMenu(others.map(choiceOf), 'Other moves…'),
    ...distinctMenu(
      units.flatMap((unit) => firstDraft(table, unit, byUnit.find(([first]) => first?.activation.unit === unit)?.[0])),
      'Steer a unit, or head for…',
    ),
    ...distinctMenu(placings(table, seat), 'Place a ground unit freely…'),
  ];
}

function fireChoices(table: EpicTable, seat: SeatId): Choice[] {
  const offers = shotsFor(table, seat);
  const shots = offers.map(({ choice }) => choice);
  return [
    ...shots.slice(0, MOST_BUTTONS),
    button('Hold fire', 'pass', { seat }),
    ...distinctMenu(shots.slice(MOST_BUTTONS), 'Other shots…'),
    ...distinctMenu(singleShots(table, offers), 'One weapon only…'),
  ];
}

export const decisions: Sequence<EpicKit>['decisions'] = {
  orders: ({ view }, { seat }) => [readyButton(seat), ...orderMenu(view, seat).slice(0, MOST_IN_MENU)],
  initiative: () => [button('Move first', 'start', { first: true }), button('Move second', 'start', { first: false })],
  move: (table, { seat }) => moveChoices(table, seat),
  fire: (table, { seat }) => fireChoices(table, seat),
  'chaos-card': (_table, { unit = '' }) => [
    button('Spend a Chaos Card', 'chaos-card', { unit, spend: true }),
    button('Let it fall', 'chaos-card', { unit, spend: false }),
  ],
};
