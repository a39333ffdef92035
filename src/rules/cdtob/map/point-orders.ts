import { oneOf, required, seatName, unitName } from '../../../engine/contract/inputs.ts';
import { perform } from '../../../engine/orders/perform.ts';
import { actingSeat } from '../../../engine/units.ts';
import { between, inRange, type Point, pointOf, range } from '../../../geometry/points.ts';
import type { Choice } from '../../../report/report.ts';
import { percent } from '../../../report/text.ts';
import { pointText } from '../../../tabletop/grid.ts';
import { scenarioOf } from '../../../tabletop/scenario.ts';
import { markingRequest, needs, smokeAction } from '../actions/artillery.ts';
import { refuseAlternative } from '../actions/redirect.ts';
import { PRIORITY_NAMES } from '../describe.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { ALTERNATIVE_REACH, keepsPointOn } from '../resolvers/redirect.ts';
import { sortieOf } from '../sorties.ts';
import { type Aircraft, type Cdtob, changeSide, FLAK_PRIORITIES, move, sideOf } from '../state.ts';
import { AT, aircraftFor, forecastLines, previewOf } from './aiming.ts';
import { decisionFor } from './decisions.ts';
import { guideTo, patrollers, patrolsOver, squareOf } from './field.ts';
import { forecaster } from './forecast.ts';
import { open, templateOf } from './layout.ts';

/** The same direction, as far as the rule allows. */
function nearestAlternative({ id }: Aircraft, primary: Point, wanted: Point): Choice {
  const at = pointText(between(primary, wanted, (ALTERNATIVE_REACH - 0.02) / range(primary, wanted)));
  return { label: `Nearest legal point: ${at}`, command: 'cdtob divert', input: { at, aircraft: id } };
}

export const divertAction = move({
  name: 'divert',
  description: 'Pick the alternative point',
  inputs: { at: required(AT), aircraft: unitName('The next by default', 'others', 'aircraft') },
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
    return previewOf(table, `Alternative point for ${aircraft.name}: ${squareOf(table, at)}`, reasons, at, {
      guns: forecast.guns,
      overlays,
    });
  },
  apply({ aircraft, mission, at, primary }, play) {
    sortieOf(play.state, aircraft.id, mission).alternative = at;
    const headline = `Alternative point for ${aircraft.name}: ${squareOf(play, at)}, ${Math.round(range(primary, at))}″ from its target`;
    play.tell('everyone', { headline }, 'routine');
  },
});

export const markAction = move({
  name: 'mark',
  description: 'Request smoke on the map',
  inputs: { at: required(AT) },
  only: 'map',
  suggest: { at: open.suggest },
  gather(input, table) {
    const { seat } = decisionFor(table, 'smoke');
    const at = pointOf(open.find(table, input.at));
    const dedicated = scenarioOf<Cdtob>(table).sides.some(
      ({ name, battery }) => name === seat && battery?.link === 'dedicated',
    );
    const name = sideOf(table.view, seat).battery ?? 'The battery';
    return { ...markingRequest({ dedicated }, table.options), seat, name, at, where: squareOf(table, at) };
  },
  preview: (request, table) =>
    previewOf(
      table,
      `Smoke at ${request.where}`,
      [needs(request), 'It stays there, even if the target moves'],
      request.at,
      {
        guns: [],
        overlays: [{ kind: 'marker', at: request.at, silhouette: 'smoke' }],
      },
    ),
  apply(request, play) {
    changeSide(play.state, request.seat, { smokeAt: request.at });
    perform(play, smokeAction, request);
  },
});

export const priorityAction = move({
  name: 'priority',
  description: 'What your guns fire at first on the map',
  inputs: { flak: required(oneOf('Which aircraft', FLAK_PRIORITIES)), seat: seatName('Yours by default') },
  only: 'map',
  gather: ({ flak, seat }, table) => ({ seat: actingSeat(table, seat), priority: flak }),
  apply({ seat, priority }, play) {
    changeSide(play.state, seat, { priority });
    play.tell('everyone', { headline: `${seat}’s guns fire first at ${PRIORITY_NAMES[priority]}` });
  },
});
