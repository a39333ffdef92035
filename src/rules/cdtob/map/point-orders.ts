import type { Choice, Point } from '../../toolkit.ts';
import {
  actingSeat,
  between,
  inRange,
  percent,
  perform,
  pointOf,
  pointText,
  range,
  scenarioOf,
} from '../../toolkit.ts';
import { markingRequest, needs, smokeAction } from '../actions/artillery.ts';
import { button, move } from '../actions/inputs.ts';
import { refuseAlternative } from '../actions/redirect.ts';
import type { CdtobKit } from '../kit.ts';
import { PRIORITY_NAMES } from '../records/describe.ts';
import { sortieOf } from '../records/sorties.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH, keepsPointOn } from '../resolvers/redirect.ts';
import { type Aircraft, changeSide, sideRecord } from '../state.ts';
import { aircraftFor, forecastLines, previewOf } from './aiming.ts';
import { decisionFor } from './decisions.ts';
import { guideTo, patrollers, patrolsOver, squareOf } from './field.ts';
import { forecaster } from './forecast.ts';
import { open, templateOf } from './layout.ts';
import { divertingPoints, smokePoints } from './points.ts';

/** The same direction, as far as the rule allows. */
function nearestAlternative({ id }: Aircraft, primary: Point, wanted: Point): Choice {
  const at = pointText(between(primary, wanted, (ALTERNATIVE_REACH - 0.02) / range(primary, wanted)));
  return button(`Nearest legal point: ${at}`, 'divert', { at, aircraft: id });
}

export const divertAction = move('divert', {
  description: 'Pick the alternative point',
  only: 'map',
  suggest: { at: open.suggest },
  gather(input, table) {
    const aircraft = aircraftFor(table, decisionFor(table, 'divert'), input.aircraft);
    const at = pointOf(open.find(table, input.at));
    const primary = aircraft.sortie?.at ?? at;
    const choices = inRange(primary, at, ALTERNATIVE_REACH) ? [] : [nearestAlternative(aircraft, primary, at)];
    refuseAlternative(
      range(primary, at),
      barredBy(patrolsOver(patrollers(table.view), aircraft.seat, at)),
      table.options,
      choices,
    );
    return { aircraft, mission: aircraft.sortie?.mission ?? 'attack', at, primary };
  },
  preview({ aircraft, mission, at, primary }, table) {
    const forecast = forecaster(table, aircraft, mission).at(at, aircraft.sortie?.concentrate);
    const strays = percent(1 - keepsPointOn(guideTo(table, aircraft.seat, primary) !== undefined) / 10);
    const reasons = [`${strays} that it strays there. If it does:`, ...forecastLines(aircraft, forecast)];
    const overlays = [templateOf(table, aircraft, mission === 'strafe', at)];
    const report = previewOf(table, `Alternative point for ${aircraft.name}: ${squareOf(table, at)}`, reasons, at, {
      guns: forecast.guns,
      overlays,
    });
    return { ...report, choices: divertingPoints(table, aircraft, primary, at) };
  },
  apply({ aircraft, mission, at, primary }, play) {
    sortieOf(play.state, aircraft.id, mission).alternative = at;
    const headline = `Alternative point for ${aircraft.name}: ${squareOf(play, at)}, ${Math.round(range(primary, at))}″ from its target`;
    play.tell('everyone', { headline }, 'routine');
  },
});

export const markAction = move('mark', {
  description: 'Request smoke on the map',
  only: 'map',
  suggest: { at: open.suggest },
  gather(input, table) {
    const { seat } = decisionFor(table, 'smoke');
    const at = pointOf(open.find(table, input.at));
    const dedicated = scenarioOf<CdtobKit>(table).sides.some(
      ({ name, battery }) => name === seat && battery?.link === 'dedicated',
    );
    const name = sideRecord(table.view, seat).battery ?? 'The battery';
    return { ...markingRequest({ dedicated }, table.options), seat, name, at, where: squareOf(table, at) };
  },
  preview: (request, table) => ({
    ...previewOf(
      table,
      `Smoke at ${request.where}`,
      [needs(request), 'It stays there, even if the target moves, and is the battery’s one request this turn'],
      request.at,
      {
        guns: [],
        overlays: [{ kind: 'marker', at: request.at, silhouette: 'smoke' }],
      },
    ),
    choices: smokePoints(table, request.at),
  }),
  apply(request, play) {
    changeSide(play.state, request.seat, { smokeAt: request.at });
    perform(play, smokeAction, request);
  },
});

export const priorityAction = move('priority', {
  description: 'What your guns fire at first on the map',
  only: 'map',
  gather: ({ flak, seat }, table) => ({ seat: actingSeat(table, seat), priority: flak }),
  apply({ seat, priority }, play) {
    changeSide(play.state, seat, { priority });
    play.tell('everyone', { headline: `${seat}’s guns fire first at ${PRIORITY_NAMES[priority]}` });
  },
});
