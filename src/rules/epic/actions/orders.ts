import type { Choice, Report, SeatId } from '../../toolkit.ts';
import { actingSeat, does, findBy, MOST_IN_MENU, ownUnit, quoted, refuse, slash, unitById } from '../../toolkit.ts';
import type { EpicPlay, EpicTable } from '../kit.ts';
import { orderSuggester } from '../map/tactics.ts';
import { seenBy } from '../map/viewpoints.ts';
import { isInert, orderOf, requireAlive, reveal, unitsOf } from '../records/detachments.ts';
import { ORDER_NAMES, ORDERS, type UnitOrder } from '../resolvers/terms.ts';
import { type Detachment, editSealed, phaseOf, type State } from '../state.ts';
import { button, move } from './inputs.ts';
import { checkOrder, orderLabel, ordersOpenTo } from './order-rules.ts';

/** Reserves take their orders as they come on, and a unit that is falling back has no choice. */
export const awaitingOrders = (state: State, seat: SeatId): Detachment[] =>
  unitsOf(state, seat).filter((unit) => !unit.reserve && unit.order === null && !isInert(unit));

export const maySnap = ({ kind, profile }: Detachment): boolean => kind !== 'thruster' && profile.weapons.length > 0;

const MOST_MENUS = 4;

export function orderMenu(state: State, seat: SeatId): Choice[] {
  return awaitingOrders(state, seat)
    .toSorted((a, b) => Number(Boolean(orderOf(state, a))) - Number(Boolean(orderOf(state, b))))
    .flatMap((unit) =>
      ordersOpenTo(unit)
        .filter((order) => order !== orderOf(state, unit))
        .map((order) =>
          button(
            `${unit.name}: ${orderLabel(unit, order)}`,
            'order',
            { unit: unit.id, order },
            { menu: `Give a unit of ${seat}’s an order…` },
          ),
        ),
    )
    .slice(0, MOST_MENUS * MOST_IN_MENU);
}

export const readyButton = (seat: SeatId): Choice =>
  button(`Review and seal ${seat}’s orders`, 'ready', { seat }, { style: 'primary' });

export function ordersReport(state: State, seat: SeatId): Report {
  const reasons = unitsOf(state, seat)
    .filter((unit) => !isInert(unit))
    .map((unit) => {
      const order = orderOf(state, unit);
      return `${unit.name}: ${order ? ORDER_NAMES[order] : unit.reserve ? 'takes its order as it comes on' : 'no order yet'}`;
    });
  return { headline: `${seat}’s orders`, reasons, tone: 'secret' };
}

const isOrdering = ({ agenda }: State): boolean => (agenda[0]?.kind ?? 'orders') === 'orders';

function checkSecretOrder({ view, scenario }: EpicTable, unit: Detachment, order: UnitOrder): void {
  if (requireAlive(unit).reserve)
    refuse(`${does(unit.name, 'is', 'are')} in reserve, and will take an order on coming on.`);
  checkOrder(unit, order);
  // On the players' own table, a unit with no secret order has a counter, which can be entered at any time.
  if (!isOrdering(view) && (scenario || unit.ordered))
    refuse('Orders cannot change once the turn is under way. Give new ones next turn.');
}

/** `seen` shows the table that the unit has an order. */
function giveOrder(play: EpicPlay, id: string, order: UnitOrder, seen: boolean): void {
  const unit = unitById(play.state, id);
  unit.ordered ||= seen;
  if (unit.order === null) editSealed(play.state, unit.seat).orders[id] = order;
}

export const orderUnit = move('order', {
  description: 'Give a unit its secret order',
  discreet: true,
  due: () => true,
  gather({ unit: typed, order }, table) {
    const unit = ownUnit(table, typed);
    checkSecretOrder(table, unit, order);
    return { unit, order };
  },
  apply({ unit: { id, seat }, order }, play) {
    // On the bot's table nothing shows until all are sealed, or it would tell which suggestions were overruled.
    giveOrder(play, id, order, !play.scenario);
    const open = isOrdering(play.state);
    const seal = open && !phaseOf(play.state).done.includes(seat) ? [readyButton(seat)] : [];
    play.tell(
      [seat],
      { ...ordersReport(play.state, seat), choices: [...seal, ...(open ? orderMenu(play.state, seat) : [])] },
      'routine',
    );
  },
});

function readOrders(table: EpicTable, seat: SeatId, list = ''): Map<string, UnitOrder> {
  const entries = list.split(/[;\n]/).filter((entry) => entry.trim());
  return new Map(
    entries.map((entry) => {
      const split = entry.lastIndexOf('=');
      if (split < 0) refuse(`${quoted(entry.trim())} is not an order. Type them as Hawk = charge; Flak = first fire.`);
      const unit = ownUnit(table, entry.slice(0, split).trim());
      if (unit.seat !== seat) refuse(`${does(unit.name, 'is', 'are')} not one of ${seat}’s units.`);
      const order = findBy(ORDERS, entry.slice(split + 1).trim(), 'order', String);
      checkSecretOrder(table, unit, order);
      return [unit.id, order];
    }),
  );
}

export const ready = move('ready', {
  description: 'Seal your side’s orders',
  discreet: true,
  due: () => true,
  gather(input, table) {
    const seat = actingSeat(table, input.seat);
    if (!isOrdering(table.view)) refuse('This turn’s orders are already in play.');
    const typed = readOrders(table, seat, input.orders);
    const suggest = table.scenario && orderSuggester(seenBy(table, seat));
    const orders = awaitingOrders(table.view, seat).map((unit) => {
      const chosen = typed.get(unit.id) ?? orderOf(table.view, unit);
      return { unit, order: chosen ?? suggest?.(unit), suggested: !chosen };
    });
    return { seat, orders, listed: typed.size > 0 };
  },
  preview: ({ seat, orders, listed }, { view, scenario, seats }) => ({
    headline: `${seat}’s orders, to be sealed`,
    reasons: orders.map(({ unit, order, suggested }) =>
      order
        ? `${unit.name}: ${orderLabel(unit, order)}${suggested ? ', suggested' : ''}`
        : `${unit.name}: its counter on the table`,
    ),
    next: seats.every((other) => other === seat || phaseOf(view).done.includes(other))
      ? 'The other side has sealed theirs, so these are final once you confirm.'
      : 'You can change any of them until the other side has sealed theirs.',
    footnote:
      scenario && orders.some(({ unit }) => maySnap(unit))
        ? 'The bot makes your snap shots for you. /epic standing says when'
        : undefined,
    tone: 'secret',
    // The menu would start afresh, without the list that was typed.
    choices: listed ? [] : orderMenu(view, seat),
  }),
  apply({ seat, orders }, play) {
    for (const { unit, order } of orders) if (order) giveOrder(play, unit.id, order, true);
    const { done } = phaseOf(play.state);
    play.tell([seat], ordersReport(play.state, seat), 'routine');
    if (done.includes(seat)) return;
    done.push(seat);
    play.tell('everyone', { headline: `${seat} has sealed orders for turn ${play.turn}` }, 'routine');
  },
});

export const revealOrders = move('reveal', {
  description: 'Show your orders to the table',
  only: 'own',
  gather(input, table) {
    const units =
      input.unit === undefined ? unitsOf(table.view, actingSeat(table, input.seat)) : [ownUnit(table, input.unit)];
    const hidden = units.filter((unit) => unit.ordered && unit.order === null);
    return hidden.length > 0
      ? hidden.map(({ id }) => id)
      : refuse(`There is no hidden order to reveal. Give one with ${slash('/epic order')}.`);
  },
  apply(ids, play) {
    const units = ids.map((id) => unitById(play.state, id));
    for (const unit of units) reveal(play.state, unit);
    const reasons = units.flatMap(({ name, order }) => (order ? [`${name}: ${ORDER_NAMES[order]}`] : []));
    play.tell('everyone', { headline: 'Orders revealed', reasons });
  },
});
