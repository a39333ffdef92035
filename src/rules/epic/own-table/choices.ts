// The buttons are open to all, so they offer whatever a unit might do, whichever its hidden order is.
import { type Choice, doneButton, MOST_IN_MENU, type SeatId, type Sequence, unitById } from '../../toolkit.ts';
import { bodyName } from '../actions/fields.ts';
import { button } from '../actions/inputs.ts';
import { orderLabel, ordersOpenTo } from '../actions/order-rules.ts';
import { awaitingOrders, orderMenu } from '../actions/orders.ts';
import type { EpicKit, EpicTable } from '../kit.ts';
import { contactsOf, enemiesOf, unitsOf } from '../records/detachments.ts';
import { owesMorale } from '../records/end-turn.ts';
import { isFlyer, isFlyingThruster, ORDER_NAMES } from '../resolvers/terms.ts';
import type { Detachment, State } from '../state.ts';
import { mustMove, mustMoveNow, unmoved } from '../turn-order.ts';
import { heightsOf, snapShots, strafer } from './flight.ts';
import { fleeing, mayBoard, mayShoot, mayUnload } from './work.ts';

const MOST_BUTTONS = 8;
const MOST_FIELDS = 5;
const MOST_LISTED = 40;

/** The first few as buttons, then the way to decline, and the rest in a menu. */
function laidOut(choices: readonly Choice[], ...last: Choice[]): Choice[] {
  const rest = choices.slice(MOST_BUTTONS, MOST_BUTTONS + MOST_IN_MENU);
  return [...choices.slice(0, MOST_BUTTONS), ...last, ...rest.map((choice) => ({ ...choice, menu: 'Others…' }))];
}

const fields = <const Name extends string>(...names: (Name | false)[]): Name[] =>
  names.filter((name) => name !== false).slice(0, MOST_FIELDS);

function orderChoices(state: State, seat: SeatId): Choice[] {
  const draft = awaitingOrders(state, seat)
    .filter(({ ordered }) => !ordered)
    .slice(0, MOST_LISTED)
    .map((unit) => `${unit.name} = ${ORDER_NAMES[ordersOpenTo(unit).includes('advance') ? 'advance' : 'charge']}`);
  const sealing = { seat, confirm: true };
  const list = button(`${seat}’s orders…`, 'ready', { ...sealing, orders: draft.join('; ') }, { form: ['orders'] });
  return [
    ...(draft.length > 0 ? [list] : []),
    button(`${seat} ${draft.length > 0 ? 'uses counters' : 'is ready'}`, 'ready', sealing),
    ...orderMenu(state, seat).slice(0, MOST_IN_MENU),
  ];
}

function moveButton(unit: Detachment): Choice {
  const free = unit.order !== 'fall-back';
  const form = fields(
    !unit.ordered && 'order',
    'path',
    isFlyer(unit) && 'elevation',
    free && 'charge',
    unit.kind === 'thruster' && 'leaves',
    free && 'last',
  );
  return button(`Move ${unit.name}…`, 'move', { unit: unit.id }, { form });
}

function moveChoices({ view }: EpicTable, seat: SeatId): Choice[] {
  const retreats = fleeing(view).filter((unit) => unit.seat === seat);
  if (retreats.length > 0) return laidOut(retreats.map(moveButton));
  const obliged = mustMoveNow(view, seat);
  const others = unmoved(view, seat).filter((unit) => unit.carrier === null && !obliged.includes(unit));
  const unloads = mayUnload(view, seat).map((troops) =>
    troops.kind === 'jump-troops' && troops.spent > 0
      ? button(`${troops.name}: jump…`, 'unload', { troops: troops.id }, { form: ['after'] })
      : button(`Unload ${troops.name}`, 'unload', { troops: troops.id }),
  );
  const loads = mayBoard(view, seat).map(({ troops, transport }) =>
    button(
      `${troops.name}: board ${transport.name}`,
      'load',
      { troops: troops.id, transport: transport.id },
      troops.moved || transport.moved ? {} : { form: fields('after', !troops.ordered && 'order') },
    ),
  );
  const finish = mustMove(view, seat).length > 0 ? 'Wait for the attacker to move' : 'Finished moving';
  return laidOut(
    [...obliged.map(moveButton), ...unloads, ...others.map(moveButton), ...loads],
    ...(obliged.length > 0 ? [] : [button(finish, 'pass', { seat })]),
  );
}

function shotButtons(state: State, unit: Detachment): Choice[] {
  const { id: firer, name, kind, profile } = unit;
  if (profile.weapons.length === 0)
    return [button(`${name}: special…`, 'special', { firer }, { form: ['attack', 'target', 'range', 'cover'] })];
  const guns = profile.weapons.filter(({ effect }) => effect !== 'shokk');
  const form = fields(
    'target',
    'range',
    enemiesOf(state, unit.seat).some(({ elevation }) => elevation !== 'high') && 'cover',
    !unit.ordered && 'order',
    guns.length > 1 && kind !== 'thruster' && 'weapon',
  );
  const heights = guns.length > 0 ? heightsOf(state, unit) : [];
  return [
    ...heights.map((elevation) =>
      heights.length > 1
        ? button(`Fire ${name} while ${elevation}…`, 'fire', { firer, from: bodyName({ kind, elevation }) }, { form })
        : button(`Fire ${name}…`, 'fire', { firer }, { form }),
    ),
    ...(guns.length < profile.weapons.length
      ? [button(`${name}: Shokk attack…`, 'shokk', { firer }, { form: ['target'] })]
      : []),
  ];
}

function snapChoices(table: EpicTable, seat: SeatId, unit: string): Choice[] {
  const shots = snapShots(table, seat, unit).map(({ firer, target }) => {
    const either = heightsOf(table.view, unitById(table.view, unit)).length > 1;
    const input = { firer: firer.id, target: unit, snap: true, ...(either && { at: bodyName(target) }) };
    const form = fields(
      'range',
      target.elevation !== 'high' && 'cover',
      !firer.ordered && 'order',
      firer.kind === 'titan' && 'weapon',
    );
    return button(`Snap fire ${firer.name}${either ? `, while it is ${target.elevation}` : ''}…`, 'fire', input, {
      form,
    });
  });
  const shootsLater = table.view.agenda[1]?.kind === 'strafe' && strafer(table, unit);
  return laidOut(
    shots,
    button('Let it pass', 'pass', { seat }),
    ...(shootsLater ? [button('After its own shot', 'snap-later', {})] : []),
  );
}

function combatChoices(state: State, seat: SeatId): Choice[] {
  const contacts = contactsOf(state);
  const rounds = contacts
    .filter(({ attacker }) => attacker.seat === seat)
    .map(({ attacker, defender }) => {
      const input = { attacker: attacker.id, defender: defender.id };
      return isFlyingThruster(attacker)
        ? button(`Dogfight: ${attacker.name}`, 'dogfight', input)
        : button(`Fight: ${attacker.name}`, 'combat', input);
    });
  return contacts.length === 1 && rounds.length === 1 ? rounds : laidOut(rounds, doneButton('Roll every combat', seat));
}

export const ownDecisions: Sequence<EpicKit>['decisions'] = {
  orders: ({ view }, { seat }) => orderChoices(view, seat),
  move: (table, { seat }) => moveChoices(table, seat),
  snap: (table, { seat, unit = '' }) => snapChoices(table, seat, unit),
  strafe: ({ view }, { seat, unit = '' }) =>
    laidOut(shotButtons(view, unitById(view, unit)), button('Hold fire', 'pass', { seat })),
  fire: (table, { seat }) =>
    laidOut(
      mayShoot(table, seat).flatMap((unit) => shotButtons(table.view, unit)),
      button('Hold fire', 'pass', { seat }),
    ),
  counter({ view }, { unit: id = '' }) {
    const unit = unitById(view, id);
    return ordersOpenTo(unit).map((order) => button(orderLabel(unit, order), 'order', { unit: id, order }));
  },
  combat: ({ view }, { seat }) => combatChoices(view, seat),
  morale({ view }, { seat }) {
    const tests = unitsOf(view, seat)
      .filter(owesMorale)
      .map(({ id, name }) => button(`Morale: ${name}`, 'morale', { unit: id }));
    return view.units.filter(owesMorale).length > 1 ? laidOut(tests, doneButton('Roll every test', seat)) : tests;
  },
};
