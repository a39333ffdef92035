import type { Choice } from '../../toolkit.ts';
import {
  checkPath,
  does,
  findUnit,
  lengthOf,
  optionName,
  ownUnit,
  pathFault,
  readLegs,
  refuse,
  unitById,
} from '../../toolkit.ts';
import type { EpicPlay } from '../kit.ts';
import {
  carrierOf,
  isEngaged,
  passengersOf,
  requireAlive,
  requireOnTable,
  reveal,
  whyNoRoom,
} from '../records/detachments.ts';
import { limitsOf, moveText, requireLimits, spentAfter, usualElevation } from '../resolvers/movement.ts';
import { whySilent } from '../resolvers/targeting.ts';
import { CENTIMETRES, cm, isAirborne, isFlyingThruster, ORDER_NAMES, type UnitOrder } from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { bodyNamed } from './fields.ts';
import { button, move, query } from './inputs.ts';
import {
  chargeElevation,
  checkCharge,
  disembark,
  embark,
  finishMove,
  makeContact,
  moverOf,
  whyStuck,
} from './moving.ts';
import { actingOrder } from './order-rules.ts';
import { gunnerOf } from './volleys.ts';

function nextSteps(play: EpicPlay, unit: Detachment, order: UnitOrder): Choice[] {
  if (unit.reserve) return [];
  if (unit.foe !== null) {
    const dogfight = isFlyingThruster(unit);
    return [
      button(dogfight ? 'Dogfight' : 'Fight', dogfight ? 'dogfight' : 'combat', {
        attacker: unit.id,
        defender: unit.foe,
      }),
    ];
  }
  const leaving = passengersOf(play.state, unit).filter((troops) => !isAirborne(unit) || troops.kind === 'jump-troops');
  const armed = unit.profile.weapons.length > unit.fired.length && !whySilent(gunnerOf(unit, order), play.options);
  return [
    ...(armed ? [button('Fire…', 'fire', { firer: unit.id }, { form: ['target', 'range'] })] : []),
    ...leaving.slice(0, 4).map(({ id, name }) => button(`Unload ${name}`, 'unload', { troops: id })),
  ];
}

export const moveUnit = move('move', {
  description: 'Reveal and move a unit on your own table',
  only: 'own',
  gather(input, table) {
    const unit = requireAlive(ownUnit(table, input.unit));
    if (!unit.reserve) requireOnTable(unit);
    const stuck = whyStuck(table.view, unit);
    if (stuck) refuse(stuck);
    const mover = moverOf(
      unit,
      actingOrder(table, unit, input, (label, order) => button(label, 'move', { ...input, order })),
    );
    const foe = input.charge === undefined ? undefined : findUnit(table, input.charge);
    const elevation = input.elevation ?? (foe ? chargeElevation(unit, foe) : usualElevation(unit, mover.order));
    const limits = requireLimits(mover, { elevation, contact: foe !== undefined }, table.options);
    if (foe) checkCharge(unit, elevation, foe);
    if (input.leaves && (foe || !isFlyingThruster({ kind: unit.kind, elevation })))
      refuse('Only a Thruster that ends its move flying, and out of combat, can leave the table.');
    if (input.leaves) limits.least = 0;
    if (input.path === undefined && limits.least > 0)
      refuse(
        `${unit.name} must fly from ${cm(limits.least)} to ${cm(limits.most)}. Say how with ${optionName('path')}, such as 30 L45 25.`,
        [button('Give the path…', 'move', input, { form: ['path'] })],
      );
    const legs = readLegs(CENTIMETRES, input.path ?? '0');
    checkPath(CENTIMETRES, unit.name, limits, legs, (path) => button(`Move ${path}`, 'move', { ...input, path }));
    return {
      id: unit.id,
      mover,
      elevation,
      foe,
      distance: lengthOf(legs),
      most: limits.most,
      leaves: input.leaves ?? false,
    };
  },
  apply({ id, mover, elevation, foe, distance, most, leaves }, play) {
    const unit = unitById(play.state, id);
    reveal(play.state, unit, mover.order);
    finishMove(play.state, unit, spentAfter(mover, distance, most));
    unit.elevation = elevation;
    unit.reserve = leaves;
    const contact = foe ? makeContact(play, unit, foe.id) : [];
    const lands = isAirborne(mover) && elevation === 'ground';
    play.tell('everyone', {
      headline: foe
        ? `${does(unit.name, 'charges')} ${foe.name}`
        : `${unit.name} ${moveText(unit.name, mover, { elevation }, distance)}`,
      reasons: [
        `Order: ${ORDER_NAMES[mover.order]}`,
        ...contact,
        ...(lands ? ['It must be in open ground: no woods, rough, water or buildings.'] : []),
        ...(mover.order === 'fall-back' ? ['It heads for its own table edge as directly as it can.'] : []),
        ...(leaves ? ['It leaves the table, and may come on from reserve next turn.'] : []),
      ],
      choices: nextSteps(play, unit, mover.order),
    });
  },
});

export const checkMove = query('limits', {
  description: 'How may such a unit move?',
  answer(input, _table, options) {
    const body = bodyNamed(input.type, 'type', 'unit');
    const { order, move: pace, entering = false, contact = false, transport = !isAirborne(body) } = input;
    if (entering && !isFlyingThruster(body)) refuse('Only a flying Thruster comes on from reserve.');
    const mover = { ...body, order, move: pace, entering, transport, spent: (input.shared ?? 0) / 100 };
    const verdict = limitsOf(mover, { elevation: input.elevation ?? usualElevation(body, order), contact }, options);
    if (!verdict.allowed) return { headline: 'It may not', reasons: [verdict.why], tone: 'bad' };
    const { least, most, turns, turnAngle, spacing, because } = verdict.limits;
    const span = `It may move ${least > 0 ? `from ${cm(least)}` : 'up'} to ${cm(most)}`;
    const turning = spacing
      ? `At most ${turns} turns of ${turnAngle}°, ${cm(spacing)} apart.`
      : 'It turns as it likes.';
    const reasons = [turning, ...(because ? [because] : [])];
    if (input.path === undefined) return { headline: span, reasons };
    const fault = pathFault(CENTIMETRES, verdict.limits, readLegs(CENTIMETRES, input.path));
    return {
      headline: fault ? `No: it ${fault}` : 'That path is legal',
      reasons: [`${span}.`, ...reasons],
      tone: fault ? 'bad' : 'good',
    };
  },
});

export const load = move('load', {
  description: 'Troops board a landed transport',
  only: 'own',
  gather(input, table) {
    const troops = requireOnTable(ownUnit(table, input.troops));
    const transport = requireOnTable(ownUnit(table, input.transport));
    if (isAirborne(transport))
      refuse(`${does(transport.name, 'is', 'are')} in the air. Even jump troops board only on the ground.`);
    if (isEngaged(table.view, troops)) refuse(`${does(troops.name, 'is', 'are')} held in close combat this turn.`);
    const why = whyNoRoom(table.view, transport, troops);
    return why ? refuse(why) : { troops: troops.id, transport: transport.id };
  },
  apply(ids, play) {
    const [troops, transport] = [unitById(play.state, ids.troops), unitById(play.state, ids.transport)];
    embark(troops, transport);
    const left = `${does(transport.name, 'has', 'have')} ${cm(transport.profile.move * (1 - transport.spent))} of its move left.`;
    play.tell('everyone', {
      headline: `${does(troops.name, 'boards')} ${transport.name}`,
      reasons: transport.moved ? [] : [left],
    });
  },
});

export const unload = move('unload', {
  description: 'Troops leave their transport',
  only: 'own',
  gather(input, table) {
    const troops = requireAlive(ownUnit(table, input.troops));
    const transport = requireOnTable(
      carrierOf(table.view, troops) ?? refuse(`${does(troops.name, 'is', 'are')} not aboard a transport.`),
    );
    if (troops.kind !== 'jump-troops' && (isAirborne(transport) || input.after !== undefined))
      refuse(`Only jump troops can leave ${transport.name} in flight. It lands on First Fire orders.`);
    const flown = transport.spent * transport.profile.move;
    if (input.after !== undefined && input.after > Math.round(flown))
      refuse(
        `${does(transport.name, 'has', 'have')} used only ${cm(flown)} of its move. Move it first, then say where they jumped.`,
      );
    const spent = input.after ? Math.min(1, input.after / transport.profile.move) : (input.after ?? troops.spent);
    return { troops: troops.id, transport: transport.id, spent };
  },
  apply(held, play) {
    const [troops, transport] = [unitById(play.state, held.troops), unitById(play.state, held.transport)];
    disembark(troops, transport);
    troops.spent = held.spent;
    const left = troops.moved ? 0 : troops.profile.move * (1 - troops.spent);
    play.tell('everyone', {
      headline: `${isAirborne(transport) ? `${does(troops.name, 'jumps')} from` : does(troops.name, 'leaves')} ${transport.name}`,
      reasons: [`It has ${cm(left)} left on Advance, or ${cm(left * 2)} on Charge.`],
      choices: left > 0 ? [button('Move…', 'move', { unit: troops.id }, { form: ['path'] })] : [],
    });
  },
});
