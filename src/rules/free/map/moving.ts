import {
  compassText,
  inRange,
  ONLOOKER,
  type Overlay,
  type Play,
  type Point,
  plural,
  type Report,
  seatViewer,
  slash,
  type Table,
} from '../../toolkit.ts';
import { button } from '../actions/inputs.ts';
import type { FreeKit } from '../kit.ts';
import { type FreeUnit, isLost } from '../state.ts';
import { laidMap, pathSteps, stepsText, whereText } from './ground.ts';
import { sceneAround } from './scene.ts';
import { lookAround } from './sighting.ts';
import type { Course, GameMap } from './state.ts';

/** People often begin a path with where the unit stands. */
export const pathOf = ({ at }: Pick<FreeUnit, 'at'>, { stops }: Course): Point[] =>
  [at ?? [], stops].flat().filter((point, index, all) => index === 0 || !inRange(point, all[index - 1] ?? point, 0));

export const arrowAlong = (points: Point[]): Overlay[] =>
  points.length > 1 ? [{ kind: 'path', points, planned: true }] : [];

/** Such as `0203 → 0305 → 0405, 3 hexes, facing east`. */
export function courseText(map: GameMap, unit: Pick<FreeUnit, 'at'>, course: Course): string {
  const path = pathOf(unit, course);
  return [
    path.map((point) => whereText(map, point)).join(' → '),
    ...(path.length > 1 ? [stepsText(map, pathSteps(map, path))] : []),
    ...(course.facing === undefined ? [] : [`facing ${compassText(course.facing)}`]),
  ].join(', ');
}

/** Returns the move in words. */
export function follow(play: Play<FreeKit>, unit: FreeUnit, course: Course): string {
  const verb = !unit.at ? 'is placed at' : pathOf(unit, course).length > 1 ? 'moves' : 'stays at';
  const line = `${unit.name} ${verb} ${courseText(laidMap(play.state), unit, course)}`;
  unit.trail = { turn: play.turn, points: pathOf(unit, course) };
  unit.at = course.stops.at(-1);
  unit.facing = course.facing ?? unit.facing;
  unit.plot = undefined;
  return line;
}

/** A player who could put a lookout anywhere at once could search the whole map, so theirs are plots. */
export const mustPlot = ({ view, viewer }: Table<FreeKit>): boolean =>
  !viewer.umpire && view.map?.sighting !== undefined;

export const whenPlotsAreMade = ({ hasUmpire }: Play<FreeKit>): string =>
  hasUmpire ? 'when the umpire says' : `when every seat has used ${slash('/game done')}`;

export function plotCourse(play: Play<FreeKit>, unit: FreeUnit, course: Course): void {
  unit.plot = course;
  const report: Report = {
    headline: `${unit.name} plots ${courseText(laidMap(play.state), unit, course)}`,
    next: `It moves ${whenPlotsAreMade(play)}.`,
    scene: sceneAround(play.seenBy(seatViewer(unit.seat)), pathOf(unit, course)),
    choices: [button('Cancel it', 'unit plot', { unit: unit.id })],
    tone: 'secret',
  };
  play.tell([unit.seat], report, 'routine');
}

/** Every unit moves before anybody looks. The table hears only of those that it can see. */
export function carryOutPlots(play: Play<FreeKit>, always?: 'tell the table'): void {
  const moves = play.state.units.flatMap((unit) => {
    const { plot } = unit;
    unit.plot = undefined;
    return plot && !isLost(unit) ? { unit, line: follow(play, unit, plot) } : [];
  });
  const open = moves.filter(({ unit }) => !unit.hidden);
  if (always || open.length > 0) {
    const table = play.seenBy(ONLOOKER);
    const scene = sceneAround(
      table,
      open.flatMap(({ unit }) => unit.trail?.points ?? []),
    );
    play.tell('everyone', { headline: 'The plotted moves are made', reasons: open.map(({ line }) => line), scene });
  }
  for (const seat of play.seats) {
    const reasons = moves.flatMap(({ unit, line }) => (unit.hidden && unit.seat === seat ? line : []));
    if (reasons.length > 0)
      play.tell([seat], { headline: `${seat}’s hidden moves`, reasons, tone: 'secret' }, 'unannounced');
  }
  play.reveal();
  lookAround(play);
}

/** With no umpire, the end of the turn is the word to go. An umpire is only reminded. */
export function closeTurn(play: Play<FreeKit>): void {
  const waiting = play.state.units.filter(({ plot }) => plot).length;
  if (waiting === 0) return;
  if (!play.hasUmpire) {
    carryOutPlots(play);
    return;
  }
  const reminder: Report = {
    headline: `${plural(waiting, 'plotted move')} still to be made`,
    next: `${slash('/map go')} makes them.`,
    choices: [button('Make them', 'map go', {})],
  };
  play.tell([], reminder, 'unannounced');
}
