import type { Choice, Point, Pose, Report } from '../../toolkit.ts';
import {
  bearing,
  does,
  facingNudges,
  listed,
  optionName,
  percent,
  pointNudges,
  pointText,
  range,
  rangeLine,
  refuse,
  unitById,
} from '../../toolkit.ts';
import { move, orderTo } from '../actions/inputs.ts';
import { advanceInstead, enemyOf } from '../actions/shoot.ts';
import type { AwiTable } from '../kit.ts';
import { chargeLosses, leftAfter, requireDeed } from '../records/deeds.ts';
import { ownTroops } from '../records/troops.ts';
import type { Troops } from '../state.ts';
import { best, buttonFor, charges, shots } from './advice.ts';
import { chargeOdds } from './charge-odds.ts';
import { at, battleOf, CONTACT, enemiesOf, inCover, nearestEnemy, paceOf, type Stride, whyNoShot } from './ground.ts';
import { fieldOfFire, open } from './layout.ts';
import {
  type Charge,
  chargeText,
  doAttack,
  doDrill,
  drillText,
  firingLine,
  planCharge,
  type Step,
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

const hazards = ({ stoppedBy, friend, obstacle }: Stride): string[] => [
  ...(friend ? [`It halts short of ${friend}, since friends keep ${CONTACT}″ apart`] : []),
  ...(stoppedBy && !friend ? [`It is stopped by ${stoppedBy}`] : []),
  ...(obstacle ? [`Crossing ${obstacle} will disorder it`] : []),
];

/** A facing that the player chose is kept; any other follows the move. */
function otherSteps(table: AwiTable, unit: Troops, { end, heading, inches }: Step, chosen: boolean): Choice[] {
  const battle = battleOf(table);
  const placing = { at: end, from: at(unit), reach: (goal: Point): Point => stepTo(battle, unit, goal).end };
  const facing = chosen ? `${heading}` : undefined;
  const here = inches > 0 ? pointText(end) : undefined;
  return [
    ...pointNudges(battle.field, placing, (to) => orderTo('move', { unit: unit.id, to, facing })),
    ...facingNudges(heading, (turned) => orderTo('move', { unit: unit.id, to: here, facing: turned })),
  ];
}

function oddsLines(table: AwiTable, unit: Troops, charge: Charge): string[] {
  const { before, after, fights, wins } = chargeOdds(battleOf(table), unit, charge);
  const names = (units: Troops[]): string => listed(units.map(({ name }) => name));
  const { name } = charge.target;
  return [
    before.length > 0
      ? `${names(before)} will fight first: ${percent(fights)} that ${name} will still be there, and ${percent(wins)} that this charge both fights and wins`
      : `All told, it wins the melee ${percent(wins)} of the time`,
    ...(after.length > 0 ? [`It fights before ${names(after)}, who will have no melee if it drives ${name} off`] : []),
  ];
}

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
          ? `${does(unit.name, 'is', 'are')} there already${enemy ? `, within reach of ${enemy.name}. To go nearer, name a square or charge` : ''}.`
          : `${unit.name} cannot go that way: ${step.friend ?? step.stoppedBy ?? 'the edge of the table'} is in the way. Name a square to one side.`,
      );
    return { unit, step, mark, faced: facing !== undefined };
  },
  preview({ unit, step, mark, faced }, table) {
    const battle = battleOf(table);
    const moved = { ...unit, at: { ...step.end, heading: step.heading } };
    const enemy = nearestEnemy(battle, moved);
    const firers = enemiesOf(battle, unit).filter((each) => !whyNoShot(battle, each, moved));
    const short = mark && !mark.id && !step.arrived;
    const why = step.friend || step.stoppedBy ? '' : `: a move is ${paceOf(battle, unit)}″ in the open`;
    const left = leftAfter(unit, 'move');
    const reasons = [
      ...(short ? [`It ends ${range(step.end, mark)}″ short of ${mark.name}${why}`] : []),
      ...hazards(step),
      ...(inCover(battle, moved) ? ['It will be in cover'] : []),
      ...(enemy ? [`Nearest enemy, ${rangeLine(battle.field, moved.at, { name: enemy.name, ...at(enemy) })}`] : []),
      ...best(shots(battle, moved))
        .slice(0, MOST_LISTED)
        .map(({ label }) => `From there: ${label}`),
      ...firers.slice(0, MOST_LISTED).map(({ name }) => `${name} will have it in range and arc`),
      left ? `This takes an action, leaving ${left}` : 'This takes its last action',
    ];
    const focus = [...(enemy ? [at(enemy)] : []), ...(mark ? [mark] : [])];
    const report = previewOf(table, unit, moved.at, drillText(battle, unit, [step]), reasons, focus);
    return { ...report, choices: otherSteps(table, unit, step, faced) };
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
      ...oddsLines(table, unit, charge),
      ...chargeLosses(unit),
    ];
    const pose = { ...end, heading: bearing(end, at(target)) };
    return previewOf(table, unit, pose, chargeText(unit, charge), reasons, [at(target)]);
  },
  apply({ unit, charge }, play) {
    const target = unitById(play.state, charge.target.id, 'unit');
    doAttack(play, unitById(play.state, unit.id, 'unit'), { ...charge, target });
  },
});
