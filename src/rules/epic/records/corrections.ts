import {
  checkedName,
  claimKills,
  correctionsFor,
  does,
  findNamed,
  flag,
  integer,
  objectivesOf,
  oneOf,
  poseCorrections,
  refuse,
  text,
} from '../../toolkit.ts';
import { elevationField, unitOrNone } from '../actions/fields.ts';
import { disembark } from '../actions/moving.ts';
import { checkOrder } from '../actions/order-rules.ts';
import type { EpicKit, EpicPlay } from '../kit.ts';
import { open } from '../map/layout.ts';
import { wholeTable } from '../map/viewpoints.ts';
import { KINDS, ORDERS } from '../resolvers/terms.ts';
import { type Detachment, editSealed, NERVES } from '../state.ts';
import { carrierOf, checkStart, everyWeapon, passengersOf, settleOrder, whyNoRoom } from './detachments.ts';
import { bounded, replacing } from './profiles.ts';

const { ofUnit, ofGame } = correctionsFor<EpicKit>();

function enemyId(play: EpicPlay, unit: Detachment, typed: string): string | undefined {
  const enemy = unitOrNone(wholeTable(play), typed);
  return enemy?.seat === unit.seat ? refuse(`${does(enemy.name, 'is', 'are')} on the same side.`) : enemy?.id;
}

const PROFILE_NUMBERS = [
  ['move', 'move'],
  ['save', 'save'],
  ['caf', 'caf'],
  ['morale-number', 'morale'],
  ['points', 'points'],
] as const;

export const corrections = [
  ofUnit(KINDS, 'models', integer('Models left', 0, 20), (unit, models, play) => {
    unit.models = models;
    unit.size = Math.max(unit.size, models);
    if (models === 0) for (const troops of passengersOf(play.state, unit)) disembark(troops, unit);
  }),
  ofUnit(KINDS, 'size', bounded('models', 'Models at full strength'), (unit, size) => {
    unit.size = size;
    unit.models = Math.min(unit.models, size);
  }),
  ofUnit(['thruster', 'floater'], 'elevation', elevationField('How high'), (unit, elevation) => {
    checkStart(unit.profile, { elevation, reserve: unit.reserve });
    unit.elevation = elevation;
  }),
  ofUnit(['thruster'], 'reserve', flag('Off the table'), (unit, reserve) => {
    checkStart(unit.profile, { elevation: unit.elevation, reserve });
    unit.reserve = reserve;
  }),
  ofUnit(
    KINDS,
    'order',
    oneOf('Its order', ORDERS),
    (unit, order, play) => {
      checkOrder(unit, order);
      unit.ordered = true;
      if (unit.order) unit.order = order;
      else editSealed(play.state, unit.seat).orders[unit.id] = order;
    },
    'secret',
  ),
  ofUnit(KINDS, 'moved', flag('It has moved this turn'), (unit, moved) => {
    unit.moved = moved;
    if (!moved) unit.spent = 0;
  }),
  ofUnit(KINDS, 'move-used', integer('Per cent of its move', 0, 100), (unit, share) => {
    unit.spent = share / 100;
  }),
  ofUnit(KINDS, 'fired', flag('It has fired this turn'), (unit, fired) => {
    unit.fired = fired ? everyWeapon(unit) : [];
  }),
  ofUnit(KINDS, 'charged', text('The unit that it charged, or none'), (unit, typed, play) => {
    unit.foe = enemyId(play, unit, typed) ?? null;
  }),
  ofUnit(KINDS, 'fought', flag('Its charge has been fought out'), (unit, fought) => {
    unit.fought = fought;
  }),
  ofUnit(KINDS, 'attackers-fought', integer('Attacking models fought this turn', 0, 100), (unit, faced) => {
    unit.faced = faced;
  }),
  ofUnit(['thruster'], 'waits-for', text('The attacker that moves before it, or none'), (unit, typed, play) => {
    unit.waitsFor = [enemyId(play, unit, typed) ?? []].flat();
  }),
  ofUnit(KINDS, 'morale', oneOf('Its state of morale', NERVES), (unit, nerve, play) => {
    unit.nerve = nerve;
    settleOrder(play.state, unit);
  }),
  ofUnit(KINDS, 'test-overdue', flag('Last turn’s morale test is still to take'), (unit, overdue) => {
    unit.overdue = overdue;
  }),
  ...PROFILE_NUMBERS.map(([name, number]) =>
    ofUnit(KINDS, name, bounded(number, 'For this unit alone'), (unit, value) => {
      unit.profile = { ...unit.profile, [number]: value };
    }),
  ),
  ofUnit(['infantry', 'jump-troops'], 'aboard', text('Its transport, or none'), (unit, typed, play) => {
    const [before, transport] = [carrierOf(play.state, unit), unitOrNone(wholeTable(play), typed)];
    if (before) disembark(unit, before);
    const why = transport && whyNoRoom(play.state, transport, unit);
    unit.carrier = why ? refuse(why) : (transport?.id ?? null);
  }),
  ofUnit(['floater'], 'chaos-cards', integer('Cards left', 0, 20), (unit, cards) => {
    unit.chaosCards = cards;
  }),
  ofUnit(KINDS, 'kills', integer('Models destroyed', 0, 10_000), claimKills),
  ...poseCorrections(
    open,
    KINDS,
    ({ at }) => at,
    (unit, at) => Object.assign(unit, { at }),
  ),
  ofUnit(KINDS, 'objective', text('An objective that its side holds'), (unit, typed, { state, scenario }) => {
    const name = scenario
      ? findNamed(objectivesOf(scenario.table), typed, 'objective').name
      : checkedName(typed, 'objective');
    state.objectives = replacing(state.objectives, { name, seat: unit.seat });
  }),
  ofGame('unheld-objective', text('An objective that nobody holds'), ({ state }, typed) => {
    const objective = findNamed(state.objectives, typed, 'objective held');
    state.objectives = state.objectives.filter((other) => other !== objective);
  }),
];

export function onRemove({ state }: EpicPlay, gone: Detachment): void {
  for (const unit of state.units) {
    if (unit.carrier === gone.id) disembark(unit, gone);
    if (unit.foe === gone.id) unit.foe = null;
    unit.waitsFor = unit.waitsFor.filter((id) => id !== gone.id);
  }
}
