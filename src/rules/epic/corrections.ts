import { correctionsFor } from '../../engine/corrections.ts';
import { flag, integer, oneOf, text } from '../../engine/inputs.ts';
import { findNamed, sameName } from '../../engine/names.ts';
import { findUnit, unitById } from '../../engine/units.ts';
import { poseOf } from '../../geometry/points.ts';
import { refuse } from '../../report/refusal.ts';
import { bounded, elevationField } from './actions/fields.ts';
import { carrierOf, checkStart, everyWeapon, passengersOf, whyNoRoom } from './detachments.ts';
import { type EpicKit, type EpicPlay, wholeTable } from './kit.ts';
import { open } from './map/layout.ts';
import { disembark } from './moving.ts';
import { checkOrder } from './orders.ts';
import { type Detachment, editPlan, NERVES } from './state.ts';
import { KINDS, ORDERS } from './terms.ts';

const { ofUnit, ofGame } = correctionsFor<EpicKit>();

const otherUnit = (play: EpicPlay, typed: string): Detachment | undefined =>
  sameName(typed, 'none') ? undefined : unitById(play.state, findUnit(wholeTable(play), typed).id);

function enemyId(play: EpicPlay, unit: Detachment, typed: string): string | undefined {
  const enemy = otherUnit(play, typed);
  return enemy?.seat === unit.seat ? refuse(`${enemy.name} is on the same side.`) : enemy?.id;
}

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
      else editPlan(play.state, unit.seat).orders[unit.id] = order;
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
  ofUnit(KINDS, 'morale', oneOf('Its state of morale', NERVES), (unit, nerve) => {
    Object.assign(unit, { nerve, tested: false });
    if (unit.order === 'fall-back' && nerve !== 'falling-back') Object.assign(unit, { order: null, ordered: false });
  }),
  ofUnit(['infantry', 'jump-troops'], 'aboard', text('Its transport, or none'), (unit, typed, play) => {
    const [before, transport] = [carrierOf(play.state, unit), otherUnit(play, typed)];
    if (before) disembark(unit, before);
    const why = transport && whyNoRoom(play.state, transport, unit);
    unit.carrier = why ? refuse(why) : (transport?.id ?? null);
  }),
  ofUnit(['floater'], 'chaos-cards', integer('Cards left', 0, 20), (unit, cards) => {
    unit.chaosCards = cards;
  }),
  ofUnit(KINDS, 'kills', integer('Models destroyed', 0, 10_000), (unit, kills) => {
    unit.kills = kills;
  }),
  ofUnit(KINDS, 'position', text('A square or place on the bot’s table'), (unit, typed, play) => {
    unit.at = poseOf({ ...open.find(wholeTable(play), typed), heading: unit.at.heading });
  }),
  ofUnit(KINDS, 'heading', text('Degrees or a direction, on the bot’s table'), (unit, typed, play) => {
    unit.at = poseOf({ ...unit.at, heading: open.heading(wholeTable(play), unit.at, typed) });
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
