import type { Point, Pose, Report } from '../../toolkit.ts';
import { bearing, optionName, percent, range, rangeLine, refuse, unitById } from '../../toolkit.ts';
import { move } from '../actions/inputs.ts';
import { advanceInstead, enemyOf } from '../actions/shoot.ts';
import type { AwiTable } from '../kit.ts';
import { requireDeed } from '../records/deeds.ts';
import { ownTroops } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import { best, buttonFor, charges, shots } from './advice.ts';
import { at, battleOf, enemiesOf, inCover, nearestEnemy, paceOf, type Stride, whyNoShot } from './ground.ts';
import { fieldOfFire, open } from './layout.ts';
import {
  chanceOfWinning,
  chargeText,
  doAttack,
  doDrill,
  drillText,
  firingLine,
  planCharge,
  stepTo,
} from './manoeuvres.ts';

const MOST_LISTED = 3;

function previewOf(
  table: AwiTable,
  unit: Troops,
  end: Pose,
  headline: string,
  reasons: string[],
  focus: Point[],
): Report {
  return open.propose(table, {
    headline,
    reasons,
    moving: { id: unit.id, seat: unit.seat, track: [at(unit), end], end },
    overlays: [fieldOfFire(table, { ...unit, at: end })],
    focus,
  });
}

const hazards = ({ stoppedBy, obstacle }: Stride): string[] => [
  ...(stoppedBy ? [`It is stopped by ${stoppedBy}`] : []),
  ...(obstacle ? [`Crossing ${obstacle} will disorder it`] : []),
];

export const moveUnit = move('move', {
  description: 'Spend an action to move or turn',
  only: 'map',
  suggest: { to: open.suggest, facing: open.suggest },
  gather({ unit: typed, to, facing }, table) {
    const battle = battleOf(table);
    const unit = ownTroops(table, typed);
    requireDeed(table, unit, 'move');
    if (to === undefined && facing === undefined)
      refuse(`Say where to go with ${optionName('to')}, or which way to turn with ${optionName('facing')}.`);
    const mark = to === undefined ? undefined : open.find(table, to);
    const enemy = enemiesOf(battle, unit).find(({ id }) => id === mark?.id);
    const step = enemy
      ? stepTo(battle, unit, firingLine(battle, unit, enemy), at(enemy))
      : stepTo(battle, unit, mark ?? at(unit));
    if (facing !== undefined) step.heading = open.heading(table, step.end, facing);
    else if (step.inches === 0 && step.heading === at(unit).heading)
      refuse(
        step.arrived
          ? `${unit.name} is there already${enemy ? `, within reach of ${enemy.name}. To go nearer, name a square or charge` : ''}.`
          : `${unit.name} cannot go that way: ${step.stoppedBy ?? 'a friendly unit'} is in the way. Name a square to one side.`,
      );
    return { unit, step, mark };
  },
  preview({ unit, step, mark }, table) {
    const battle = battleOf(table);
    const moved = { ...unit, at: { ...step.end, heading: step.heading } };
    const enemy = nearestEnemy(battle, moved);
    const firers = enemiesOf(battle, unit).filter((each) => !whyNoShot(battle, each, moved));
    const short = mark && !mark.id && !step.arrived;
    const reasons = [
      ...(short
        ? [`It ends ${range(step.end, mark)}″ short of ${mark.name}: a move is ${paceOf(battle, unit)}″ in the open`]
        : []),
      ...hazards(step),
      ...(inCover(battle, moved) ? ['It will be in cover'] : []),
      ...(enemy ? [`Nearest enemy, ${rangeLine(battle.field, moved.at, { name: enemy.name, ...at(enemy) })}`] : []),
      ...best(shots(battle, moved))
        .slice(0, MOST_LISTED)
        .map(({ label }) => `From there: ${label}`),
      ...firers.slice(0, MOST_LISTED).map(({ name }) => `${name} will have it in range and arc`),
    ];
    const focus = [...(enemy ? [at(enemy)] : []), ...(mark ? [mark] : [])];
    return previewOf(table, unit, moved.at, drillText(battle, unit, [step]), reasons, focus);
  },
  apply({ unit, step }, play) {
    const battle = battleOf(play);
    const reasons = doDrill(battle, unitById(play.state, unit.id, 'unit'), step);
    play.tell('everyone', { headline: drillText(battle, unit, [step]), reasons });
  },
});

export const chargeUnit = move('charge', {
  description: 'Charge an enemy; the melee is fought when your turn ends',
  only: 'map',
  gather(input, table) {
    const unit = ownTroops(table, input.unit);
    requireDeed(table, unit, 'charge');
    const target = enemyOf(table, unit, input.target);
    const charge = planCharge(battleOf(table), unit, target);
    return typeof charge === 'string'
      ? refuse(charge, [
          ...best(charges(battleOf(table), unit))
            .slice(0, MOST_LISTED)
            .map((other) => buttonFor(unit, other)),
          ...advanceInstead(unit, target),
        ])
      : { unit, charge };
  },
  preview({ unit, charge }, table) {
    const { target, end, underFire } = charge;
    const reasons = [
      ...hazards(charge),
      ...(underFire ? [`${target.name} will fire as it comes in`] : []),
      `All told, it wins the melee ${percent(chanceOfWinning(battleOf(table), unit, charge))} of the time`,
    ];
    const pose = { ...end, heading: bearing(end, at(target)) };
    return previewOf(table, unit, pose, chargeText(unit, charge), reasons, [at(target)]);
  },
  apply({ unit, charge }, play) {
    const target = unitById(play.state, charge.target.id, 'unit');
    doAttack(play, unitById(play.state, unit.id, 'unit'), { ...charge, target });
  },
});
