import { hexName, optionName, refuse } from '../../toolkit.ts';
import { button, move } from '../actions/inputs.ts';
import { hasLog, inPlay, myFlying, seenFrom } from '../actions/lookup.ts';
import { changeFault, rollFault } from '../actions/piloting.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { type Aircraft, isFlying, newGo } from '../records/aircraft.ts';
import { newsFor, overruled } from './autopilot.ts';
import { changed, changeIn } from './changes.ts';
import { courseAlong, coursesOpen, orderedPath } from './courses.ts';
import { destinations, readDestination } from './destinations.ts';
import { readPath } from './paths.ts';
import { courseFor } from './pilot.ts';
import type { FlightPlan } from './plans.ts';
import { pathOf, previewFlight, routeOf } from './preview.ts';
import { chartFor, hexOn } from './sky.ts';
import { isDue } from './waiting.ts';

/** With none named: the one that the game waits on, or else the viewer's Lancaster while it flies. */
function aircraftToFly(table: BomberTable, typed: string | undefined): Aircraft {
  const mine = table.view.units.filter(hasLog).filter(isFlying);
  const likely =
    mine.find((unit) => isDue(table, unit) && !unit.track.go.ordered) ?? (table.viewer.umpire ? undefined : mine[0]);
  return myFlying(table, typed ?? likely?.id);
}

function refuseBadPath(table: BomberTable, aircraft: Aircraft, plan: FlightPlan): void {
  const then = changed(aircraft, changeIn(table, aircraft, plan));
  const path = plan.path === undefined ? '' : readPath(plan.path);
  const tooLong = path.length > Math.max(aircraft.track.speed, then.track.speed);
  const fault = tooLong
    ? `That path is ${path.length} hexes, and ${aircraft.name} flies ${then.track.speed}.`
    : courseAlong(table, then, path);
  if (typeof fault !== 'string') return;
  if (!path && coursesOpen(table, then, false).length === 0) return;
  const legal = courseFor(table, then, plan);
  const input = { ...plan, aircraft: aircraft.id, path: orderedPath(legal) };
  refuse(`${fault} The nearest legal move is ${pathOf(legal)}: ${routeOf(legal)}.`, [
    button('Fly that instead', 'fly', input),
  ]);
}

export function givePlan(play: BomberPlay, aircraft: Aircraft, plan: FlightPlan): void {
  const { track, log } = aircraft;
  const table = seenFrom(play, aircraft);
  // News that comes during the photo run keeps until there is something to be done about it.
  if (track.photo !== 'due') log.known = newsFor(table, aircraft);
  play.setStanding(aircraft, { queued: undefined });
  const autopilot = overruled(table, aircraft, plan);
  if (autopilot) {
    play.setStanding(aircraft, { autopilot: autopilot.orders });
    play.tell([aircraft.seat], { headline: autopilot.text }, 'routine');
  }
  log.plan = plan;
  track.go.ordered = true;
}

export const fly = move('fly', {
  description: 'Fly a move on the bot’s table, or queue the next',
  only: 'map',
  discreet: true,
  suggest: { to: destinations, aim: (table) => (table?.scenario ? chartFor(table).targets.map(hexName) : []) },
  gather({ to, path, change, bombs, aim, ...input }, table) {
    const aircraft = aircraftToFly(table, input.aircraft);
    if (to !== undefined && path !== undefined) refuse(`Give ${optionName('to')} or ${optionName('path')}, not both.`);
    const due = isDue(table, aircraft);
    const fault =
      change && change !== 'none' && ((due ? rollFault(aircraft) : undefined) ?? changeFault(aircraft, change, table));
    if (fault) refuse(fault);
    const plan: FlightPlan = {
      to: to && readDestination(table, to, aircraft),
      path,
      change,
      bombs,
      aim: aim && hexName(hexOn(chartFor(table), aim)),
      'hold-fire': input['hold-fire'],
    };
    if (plan.to === aircraft.id)
      refuse(`${aircraft.name} cannot fly to itself. Name a hex, a place or another aircraft.`);
    // A queued move is for a round in which nothing has been rolled yet.
    const flier = due ? aircraft : { ...aircraft, track: { ...aircraft.track, go: newGo() } };
    if (to === undefined) refuseBadPath(table, flier, plan);
    return { aircraft: flier, plan, due };
  },
  preview: ({ aircraft, plan }, table) => previewFlight(table, aircraft, plan),
  apply({ aircraft: seen, plan, due }, play) {
    const aircraft = inPlay(play, seen);
    if (due) return givePlan(play, aircraft, plan);
    aircraft.log.known = newsFor(seenFrom(play, aircraft), aircraft);
    play.setStanding(aircraft, { queued: plan });
    play.showStanding(aircraft.seat);
  },
});

export const flyQueued = move('fly-queued', {
  description: 'Fly the move that was queued',
  hidden: true,
  only: 'map',
  gather(input, table) {
    const aircraft = aircraftToFly(table, input.aircraft);
    const plan = table.standing(aircraft).queued;
    return plan && isDue(table, aircraft)
      ? { aircraft, plan }
      : refuse(`${aircraft.name} has no queued move to fly now.`);
  },
  apply: ({ aircraft, plan }, play) => givePlan(play, inPlay(play, aircraft), { bombs: 'drop', ...plan }),
});
