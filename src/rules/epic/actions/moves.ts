import {
  capitalised,
  checkPath,
  does,
  findUnit,
  lengthOf,
  optionName,
  ownUnit,
  pathFault,
  readLegs,
  refuse,
  refuseUnused,
  unitById,
  within,
} from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { isMoving, moveIsDue } from '../own-table/timing.ts';
import {
  carrierOf,
  isAlive,
  isEngaged,
  requireAlive,
  requireOnTable,
  reveal,
  whyNoRoom,
} from '../records/detachments.ts';
import { limitsOf, type Mover, moveText, requireLimits, spentAfter, usualElevation } from '../resolvers/movement.ts';
import {
  CENTIMETRES,
  cm,
  type Elevation,
  isAirborne,
  isFlyingThruster,
  ORDER_NAMES,
  type UnitOrder,
} from '../resolvers/terms.ts';
import type { Detachment } from '../state.ts';
import { finishPhase, handOver, mustMove, refuseUnflown, rivalOf } from '../turn-order.ts';
import { bodyNamed } from './fields.ts';
import { button, move, query } from './inputs.ts';
import { chargeElevation, checkCharge, disembark, embark, finishMove, moverOf, whyStuck } from './moving.ts';
import { actingOrder } from './order-rules.ts';

/** A unit that is falling back takes off to do so. */
const plainElevation = (mover: Mover): Elevation =>
  mover.order === 'fall-back' && mover.kind === 'floater' && !isAirborne(mover)
    ? 'low'
    : usualElevation(mover, mover.order);

const HEIGHTS = ['low', 'high'] as const;

/** Sections 2B and 4: a flyer that comes on or takes off has no height yet, and every shot along its path needs one. */
function askHeight({ name }: Detachment, option: 'enter' | 'elevation', input: { unit: string }): never {
  return refuse(
    `${does(name, option === 'enter' ? 'comes' : 'takes')} ${option === 'enter' ? 'on' : 'off'}: low or high? Choose, or give ${optionName(option)}.`,
    HEIGHTS.map((height) => button(capitalised(height), 'move', { ...input, [option]: height })),
  );
}

export const moveUnit = move('move', {
  description: 'Reveal and move a unit on your own table',
  only: 'own',
  due(input, table) {
    const unit = ownUnit(table, input.unit);
    return !isAlive(unit) || whyStuck(table.view, unit) !== undefined || moveIsDue(table, unit);
  },
  gather(input, table) {
    const unit = requireAlive(ownUnit(table, input.unit));
    if (!unit.reserve) requireOnTable(unit);
    const stuck = whyStuck(table.view, unit);
    if (stuck) refuse(stuck);
    if (!unit.reserve) refuseUnused(input, ['enter'], 'is for a Thruster that comes on from reserve');
    const mover = moverOf(
      { ...unit, elevation: input.enter ?? unit.elevation },
      actingOrder(table, unit, input, (label, order) => button(label, 'move', { ...input, order })),
    );
    const foe = input.charge === undefined ? undefined : findUnit(table, input.charge);
    const elevation = input.elevation ?? (foe ? chargeElevation(unit, foe) : plainElevation(mover));
    const limits = requireLimits(mover, { elevation, contact: foe !== undefined }, table.options);
    if (foe) checkCharge(unit, elevation, foe);
    if (input.leaves && (foe || !isFlyingThruster({ kind: unit.kind, elevation })))
      refuse('Only a Thruster that ends its move flying, and out of combat, can leave the table.');
    if (input.leaves) limits.least = 0;
    if (input.path === undefined && limits.most > 0) {
      const span = limits.least > 0 ? `must fly from ${cm(limits.least)}` : 'may move up';
      refuse(
        `${unit.name} ${span} to ${cm(limits.most)}. Say how with ${optionName('path')}, such as ${unit.kind === 'thruster' ? '30 L45 25' : '5, or 0 to stay'}.`,
        [button('Give the path…', 'move', input, { form: ['path'] })],
      );
    }
    const legs = readLegs(CENTIMETRES, input.path ?? '0');
    if (limits.most === 0 && lengthOf(legs) > 0) refuse(`${unit.name} cannot move this turn. ${limits.because ?? ''}`);
    if (input.last) refuseUnflown(mustMove(table.view, unit.seat).filter(({ id }) => id !== unit.id));
    if (input.last && mover.order === 'fall-back')
      refuse(`Falling back is no side’s go. Leave out ${optionName('last')}.`);
    checkPath(CENTIMETRES, unit.name, limits, legs, (path) => button(`Move ${path}`, 'move', { ...input, path }));
    const flies = isAirborne({ elevation });
    const isStated = flies && (input.elevation ?? foe) !== undefined;
    if (unit.reserve && !input.enter && !isStated) askHeight(unit, 'enter', input);
    if (!isAirborne(unit) && flies && !isStated) askHeight(unit, 'elevation', input);
    return {
      id: unit.id,
      mover: unit.reserve ? { ...mover, elevation: input.enter ?? elevation } : mover,
      elevation,
      foe,
      distance: lengthOf(legs),
      most: limits.most,
      leaves: input.leaves ?? false,
      last: input.last ?? false,
    };
  },
  apply({ id, mover, elevation, foe, distance, most, leaves, last }, play) {
    const unit = unitById(play.state, id);
    reveal(play.state, unit, mover.order);
    finishMove(play.state, unit, spentAfter(mover, distance, most), elevation);
    // Taking off and coming on begin the move. Any other change of height waits for the shots along the way.
    unit.elevation = isAirborne(mover) ? mover.elevation : elevation;
    unit.reserve = false;
    const { seat } = unit;
    const stirs = distance > 0 || elevation !== mover.elevation || mover.entering;
    play.state.agenda.unshift(
      ...(stirs && (isAirborne(unit) || foe) ? [{ kind: 'snap', seat: rivalOf(play, seat), unit: id } as const] : []),
      { kind: 'strafe', seat, unit: id },
      { kind: 'arrive', unit: id, elevation, foe: foe?.id ?? null, leaves },
    );
    const lands = isAirborne(mover) && elevation === 'ground';
    play.tell('everyone', {
      headline: foe
        ? `${does(unit.name, 'charges')} ${foe.name}`
        : `${unit.name} ${moveText(unit.name, mover, { elevation }, distance)}`,
      reasons: [
        `Order: ${ORDER_NAMES[mover.order]}`,
        ...(lands ? ['It must be in open ground: no woods, rough, water or buildings.'] : []),
        ...(mover.order === 'fall-back' ? ['It heads for its own table edge as directly as it can.'] : []),
        ...(leaves ? ['It leaves the table, and may come on from reserve next turn.'] : []),
      ],
    });
    if (last) finishPhase(play, seat, 'moving');
    if (mover.order !== 'fall-back') handOver(play, seat);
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
    if (most === 0) return { headline: 'It may not move', reasons: because ? [because] : [], tone: 'bad' };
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

/** Section 4A: what the troops used of their move comes off the transport's, so it is asked for while that is to come. */
function walkToBoard(
  table: EpicTable,
  troops: Detachment,
  transport: Detachment,
  input: { troops: string; transport: string; after?: number; order?: UnitOrder },
): { spent: number; order?: UnitOrder } {
  const { name, moved, spent } = troops;
  const { after } = input;
  if (moved) refuseUnused(input, ['after'], 'is for troops whose move has not been entered');
  else if (after === undefined && !transport.moved)
    refuse(`How far did ${name} move to reach ${transport.name}? Give ${optionName('after')} in cm, or 0.`, [
      button('Give the distance…', 'load', input, { form: ['after'] }),
    ]);
  if (!after) return { spent };

  const mover = moverOf(
    troops,
    actingOrder(table, troops, input, (label, order) => button(label, 'load', { ...input, order })),
  );
  const { most, because = '' } = requireLimits(mover, { elevation: 'ground', contact: false }, table.options);
  if (!within(after, most)) refuse(`${name} may move at most ${cm(most)}. ${because}`.trim());
  return { spent: spentAfter(mover, after, most), order: mover.order };
}

export const load = move('load', {
  description: 'Troops board a landed transport',
  only: 'own',
  due: ({ troops }, table) => isMoving(table, ownUnit(table, troops).seat),
  gather(input, table) {
    const troops = requireOnTable(ownUnit(table, input.troops));
    const transport = requireOnTable(ownUnit(table, input.transport));
    if (isAirborne(transport))
      refuse(`${does(transport.name, 'is', 'are')} in the air. Even jump troops board only on the ground.`);
    if (isEngaged(table.view, troops)) refuse(`${does(troops.name, 'is', 'are')} held in close combat this turn.`);
    const why = whyNoRoom(table.view, transport, troops);
    return why
      ? refuse(why)
      : { troops: troops.id, transport: transport.id, ...walkToBoard(table, troops, transport, input) };
  },
  apply({ spent, order, ...ids }, play) {
    const [troops, transport] = [unitById(play.state, ids.troops), unitById(play.state, ids.transport)];
    if (order) reveal(play.state, troops, order);
    troops.spent = spent;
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
  due: ({ troops }, table) => isMoving(table, ownUnit(table, troops).seat),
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
    });
  },
});
