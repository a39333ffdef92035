import { required, text, unitName } from '../../../engine/contract/inputs.ts';
import { unitById } from '../../../engine/units.ts';
import { bearing, type Point, type Pose, range } from '../../../geometry/points.ts';
import { refuse } from '../../../report/refusal.ts';
import type { Report } from '../../../report/report.ts';
import { percent } from '../../../report/text.ts';
import { rangeLine } from '../../../tabletop/landmarks.ts';
import { advanceInstead, enemyOf } from '../actions/shoot.ts';
import { requireDeed } from '../deeds.ts';
import { type AwiTable, move, type Troops } from '../state.ts';
import { ownTroops } from '../troops.ts';
import { best, buttonFor, charges, shots } from './advice.ts';
import { at, enemiesOf, groundOf, inCover, nearestEnemy, paceOf, type Stride, whyNoShot } from './ground.ts';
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

export const moveUnit = move({
  name: 'move',
  description: 'Spend an action to move or turn',
  only: 'map',
  inputs: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    to: text('A place, enemy or square (C4) to head for'),
    facing: text('Degrees, a direction (ne) or something to face'),
  },
  suggest: { to: open.suggest, facing: open.suggest },
  gather({ unit: typed, to, facing }, table) {
    const ground = groundOf(table);
    const unit = ownTroops(table, typed);
    requireDeed(table, unit, 'move');
    if (to === undefined && facing === undefined)
      refuse('Say where to go with to:, or which way to turn with facing:.');
    const mark = to === undefined ? undefined : open.find(table, to);
    const enemy = enemiesOf(ground, unit).find(({ id }) => id === mark?.id);
    const step = enemy
      ? stepTo(ground, unit, firingLine(ground, unit, enemy), at(enemy))
      : stepTo(ground, unit, mark ?? at(unit));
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
    const ground = groundOf(table);
    const moved = { ...unit, at: { ...step.end, heading: step.heading } };
    const enemy = nearestEnemy(ground, moved);
    const firers = enemiesOf(ground, unit).filter((each) => !whyNoShot(ground, each, moved));
    const short = mark && !mark.id && !step.arrived;
    const reasons = [
      ...(short
        ? [`It ends ${range(step.end, mark)}″ short of ${mark.name}: a move is ${paceOf(ground, unit)}″ in the open`]
        : []),
      ...hazards(step),
      ...(inCover(ground, moved) ? ['It will be in cover'] : []),
      ...(enemy ? [`Nearest enemy, ${rangeLine(ground.field, moved.at, { name: enemy.name, ...at(enemy) })}`] : []),
      ...best(shots(ground, moved))
        .slice(0, MOST_LISTED)
        .map(({ label }) => `From there: ${label}`),
      ...firers.slice(0, MOST_LISTED).map(({ name }) => `${name} will have it in range and arc`),
    ];
    const focus = [...(enemy ? [at(enemy)] : []), ...(mark ? [mark] : [])];
    return previewOf(table, unit, moved.at, drillText(ground, unit, [step]), reasons, focus);
  },
  apply({ unit, step }, play) {
    const ground = groundOf(play);
    const reasons = doDrill(ground, unitById(play.state, unit.id, 'unit'), step);
    play.tell('everyone', { headline: drillText(ground, unit, [step]), reasons });
  },
});

export const chargeUnit = move({
  name: 'charge',
  description: 'Charge an enemy; the melee is fought when your turn ends',
  only: 'map',
  inputs: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    target: required(unitName('The enemy', 'others', 'unit')),
  },
  gather(input, table) {
    const unit = ownTroops(table, input.unit);
    requireDeed(table, unit, 'charge');
    const target = enemyOf(table, unit, input.target);
    const charge = planCharge(groundOf(table), unit, target);
    return typeof charge === 'string'
      ? refuse(charge, [
          ...best(charges(groundOf(table), unit))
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
      `All told, it wins the melee ${percent(chanceOfWinning(groundOf(table), unit, charge))} of the time`,
    ];
    const pose = { ...end, heading: bearing(end, at(target)) };
    return previewOf(table, unit, pose, chargeText(unit, charge), reasons, [at(target)]);
  },
  apply({ unit, charge }, play) {
    const target = unitById(play.state, charge.target.id, 'unit');
    doAttack(play, unitById(play.state, unit.id, 'unit'), { ...charge, target });
  },
});
