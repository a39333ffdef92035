import { flag, oneOf, text } from '../../../engine/contract/inputs.ts';
import { hexName } from '../../../geometry/hex.ts';
import { refuse } from '../../../report/refusal.ts';
import { changeFault, rollFault } from '../actions/piloting.ts';
import { type Aircraft, isFlying, newGo } from '../aircraft.ts';
import { CHANGE_NAMES } from '../flying.ts';
import { ANY_AIRCRAFT, button, hasLog, inPlay, myFlying, seenFrom } from '../lookup.ts';
import { type BomberPlay, type BomberTable, move } from '../state.ts';
import { changed, changeIn } from './changes.ts';
import { courseAlong, coursesOpen } from './courses.ts';
import { destinations, readDestination } from './destinations.ts';
import { readPath, writePath } from './paths.ts';
import { courseFor } from './pilot.ts';
import { BOMB_ORDERS, type Plan } from './plans.ts';
import { pathOf, previewFlight, routeOf } from './preview.ts';
import { chartFor, hexOn } from './sky.ts';
import { newsFor } from './standing.ts';
import { isDue } from './waiting.ts';

export const DESTINATION = text('A hex, target, home, town or aircraft');

/** With none named: the one that the game waits on, or else the viewer's Lancaster while it flies. */
function aircraftToFly(table: BomberTable, typed: string | undefined): Aircraft {
  const mine = table.view.units.filter(hasLog).filter(isFlying);
  const likely =
    mine.find((unit) => isDue(table, unit) && !unit.track.go.ordered) ?? (table.viewer.umpire ? undefined : mine[0]);
  return myFlying(table, typed ?? likely?.id);
}

function refuseBadPath(table: BomberTable, aircraft: Aircraft, plan: Plan): void {
  const then = changed(aircraft, changeIn(table, aircraft, plan));
  const path = plan.path === undefined ? '' : readPath(plan.path);
  const tooLong = path.length > Math.max(aircraft.track.speed, then.track.speed);
  const fault = tooLong
    ? `That path is ${path.length} hexes, and ${aircraft.name} flies ${then.track.speed}.`
    : courseAlong(table, then, path);
  if (typeof fault !== 'string') return;
  const boxedIn = coursesOpen(table, then, false).length === 0;
  if (boxedIn && !path) return;
  const legal = courseFor(table, then, plan);
  const input = { ...plan, aircraft: aircraft.id, path: boxedIn ? undefined : writePath(legal.path) };
  refuse(`${fault} The nearest legal move is ${pathOf(legal)}: ${routeOf(legal)}.`, [
    button('Fly that instead', 'fly', input),
  ]);
}

export function givePlan(play: BomberPlay, aircraft: Aircraft, plan: Plan): void {
  const { track, log } = aircraft;
  const table = seenFrom(play, aircraft);
  // News that comes during the photo run keeps until there is something to be done about it.
  if (track.photo !== 'due') log.known = newsFor(table, aircraft);
  play.setStanding(aircraft, { queued: undefined });
  log.plan = plan;
  track.go.ordered = true;
}

export const fly = move({
  name: 'fly',
  description: 'Fly a move on the bot’s table, or queue the next',
  only: 'map',
  discreet: true,
  inputs: {
    to: DESTINATION,
    path: text('Or legs and turns: 3 L 2 R 2'),
    change: oneOf('Try this first', [...CHANGE_NAMES, 'none']),
    aircraft: ANY_AIRCRAFT,
    bombs: oneOf('If it lines up', BOMB_ORDERS),
    aim: text('The hex to bomb'),
    'hold-fire': flag('For this move'),
  },
  suggest: { to: destinations, aim: (table) => (table?.scenario ? chartFor(table).targets.map(hexName) : []) },
  gather({ to, path, change, bombs, aim, ...input }, table) {
    const aircraft = aircraftToFly(table, input.aircraft);
    if (to !== undefined && path !== undefined) refuse('Give to: or path:, not both.');
    const due = isDue(table, aircraft);
    const fault =
      change && change !== 'none' && ((due ? rollFault(aircraft) : undefined) ?? changeFault(aircraft, change, table));
    if (fault) refuse(fault);
    const plan: Plan = {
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

export const flyQueued = move({
  name: 'fly-queued',
  description: 'Fly the move that was queued',
  hidden: true,
  only: 'map',
  inputs: { aircraft: ANY_AIRCRAFT },
  gather(input, table) {
    const aircraft = aircraftToFly(table, input.aircraft);
    const plan = table.standing(aircraft).queued;
    return plan && isDue(table, aircraft)
      ? { aircraft, plan }
      : refuse(`${aircraft.name} has no queued move to fly now.`);
  },
  apply: ({ aircraft, plan }, play) => givePlan(play, inPlay(play, aircraft), { bombs: 'drop', ...plan }),
});
