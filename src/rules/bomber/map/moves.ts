import { hexDistance, perform, readHex } from '../../toolkit.ts';
import { aim, bomb, releaseBy, sightingBy } from '../actions/bombing.ts';
import { leave } from '../actions/deploying.ts';
import { takeDodge } from '../actions/dodge.ts';
import { aspectBetween, dodgeFault } from '../actions/dodging.ts';
import { flak } from '../actions/flak.ts';
import { fireAll } from '../actions/gunnery.ts';
import { seenFrom } from '../actions/lookup.ts';
import { leakLines, legOf, logMove, noteMove } from '../actions/moving.ts';
import { approachOf, attemptBy, change, land, stall, stallOf } from '../actions/piloting.ts';
import { spot, watchBy } from '../actions/spotting.ts';
import type { BomberPlay } from '../kit.ts';
import { type Aircraft, canBomb, isFlying, isGliding, isStalled, rivalsOf } from '../records/aircraft.ts';
import { arriveHome, lose } from '../records/scoring.ts';
import { standingDodge } from './autopilot.ts';
import { runsOpen } from './bomb-aiming.ts';
import { changeIn } from './changes.ts';
import { linedUpOn, overEnemy } from './chart.ts';
import type { Course } from './courses.ts';
import { trace } from './paths.ts';
import { courseFor } from './pilot.ts';
import { routeOf } from './preview.ts';
import { barrageAt, chartFor, flakRisk, placeOf } from './sky.ts';

const ROUTINE = { routine: true };
const ROUTINE_IF_HARMLESS = { routine: ({ cards }: { cards: number }) => cards === 0 };
/** An autopilot bound for a hex hands back when it is this near. */
const ARRIVED_WITHIN = 2;

export function pilotsRoll(play: BomberPlay, aircraft: Aircraft): void {
  if (isStalled(aircraft)) {
    perform(play, stall, stallOf(aircraft, play.options));
    return;
  }
  const wanted = changeIn(seenFrom(play, aircraft), aircraft, aircraft.log.plan ?? {});
  if (wanted) perform(play, change, attemptBy(aircraft, wanted), ROUTINE);
}

export function fireGuns(play: BomberPlay, aircraft: Aircraft): void {
  if (aircraft.log.plan?.['hold-fire'] ?? play.standing(aircraft).holdFire) return;
  for (const rival of rivalsOf(aircraft, play.state.units)) {
    const aspect = aspectBetween(aircraft, rival);
    if (aspect) fireAll(play, aircraft, rival, aspect);
  }
}

/** The table is told where it went, and its seat what that cost. */
function logCourse(play: BomberPlay, aircraft: Aircraft, course: Course, coast: boolean): void {
  const { name, seat, track, log } = aircraft;
  const speed = course.ending === 'stops-short' ? course.path.length : track.speed;
  const leg = { ...legOf(aircraft, speed, play.state.weather), coast };
  play.tell('everyone', { headline: `${name} flies ${routeOf(course)}, at height ${track.height}` }, 'routine');
  const sealed = logMove.resolve(leg, play.secretDice);
  const dice = play.secretDice.takeLine();
  noteMove(play, leg, sealed);
  const headline = `${name} burns ${leg.fuel} fuel: ${log.fuel} left`;
  play.tell([seat], { headline, dice, reasons: leakLines(leg, sealed) }, 'routine');
}

export function flyPath(play: BomberPlay, aircraft: Aircraft): void {
  const { name, track, log } = aircraft;
  const from = placeOf(aircraft);
  const course = courseFor(seenFrom(play, aircraft), aircraft, log.plan ?? {});
  const { path, end, ending, touchdown } = course;
  if (ending === 'leaves') {
    perform(play, leave, { aircraft });
    return;
  }
  if (touchdown) perform(play, land, approachOf(aircraft, play.options));
  if (!isFlying(aircraft)) {
    Object.assign(track, { at: touchdown, trail: [] });
    return;
  }
  const hexes = trace(from, path);
  const ditches = isGliding(aircraft);
  Object.assign(track, { at: end, trail: [from, ...hexes].map(({ q, r }) => ({ q, r })) });
  if (ending === 'turns-about' && track.photo === 'due') track.photo = 'none';
  logCourse(
    play,
    aircraft,
    course,
    hexes.some((hex) => overEnemy(chartFor(play), hex)),
  );

  const { autopilot } = play.standing(aircraft);
  const waypoint = autopilot && readHex(autopilot.to);
  if (waypoint && hexes.some((hex) => hexDistance(hex, waypoint) <= ARRIVED_WITHIN))
    play.setStanding(aircraft, { autopilot: undefined });
  if (ending !== 'home' || !isFlying(aircraft)) return;
  if (ditches) lose(play, aircraft, 'has no fuel to cross the sea, and ditches');
  else
    play.tell('everyone', {
      headline: `${name} is clear of the enemy coast`,
      reasons: [arriveHome(play, aircraft)],
      tone: 'good',
    });
}

export function meetFlak(play: BomberPlay, aircraft: Aircraft): void {
  const table = seenFrom(play, aircraft);
  const at = placeOf(aircraft);
  if (flakRisk(table, aircraft, at).chance > 0)
    perform(play, flak, { aircraft, barrage: barrageAt(table, aircraft, at) }, ROUTINE_IF_HARMLESS);
}

export function lookOut(play: BomberPlay, aircraft: Aircraft, fighter: Aircraft): void {
  const aspect = aspectBetween(aircraft, fighter);
  const watch = aspect && watchBy(aircraft, fighter, aspect);
  if (!watch || watch.lookouts.length === 0) return;
  const fault = dodgeFault(aircraft, play.options);
  if (fault) {
    play.tell('everyone', { headline: fault }, 'routine');
    return;
  }
  perform(play, spot, watch, ROUTINE);
  if (!aircraft.track.go.mayDodge) return;
  const dodge = standingDodge(seenFrom(play, aircraft), aircraft, fighter);
  if (dodge === 'ask') play.state.agenda.unshift({ kind: 'dodge', unit: aircraft.id, fighter: fighter.id });
  else takeDodge(play, aircraft, dodge);
}

export function bombRun(play: BomberPlay, aircraft: Aircraft): void {
  const { bombs, aim: chosen } = aircraft.log.plan ?? {};
  if (!canBomb(aircraft) || isStalled(aircraft) || bombs === 'hold') return;
  if (!linedUpOn(chartFor(play), placeOf(aircraft), aircraft.track.speed)) return;
  perform(play, aim, sightingBy(aircraft), ROUTINE);
  if (bombs === 'ask' || !(bombs || chosen || play.options['orders-at-once'])) {
    play.state.agenda.unshift({ kind: 'release', unit: aircraft.id });
    return;
  }
  const table = seenFrom(play, aircraft);
  const [run] = runsOpen(table, aircraft, chosen === undefined ? undefined : readHex(chosen));
  if (run) perform(play, bomb, releaseBy(aircraft, table, run.distance, run));
}
