import { flag, hidden, integer, oneOf, text, unitName } from '../../../engine/inputs.ts';
import { findBy } from '../../../engine/names.ts';
import { perform } from '../../../engine/perform.ts';
import { findUnit } from '../../../engine/units.ts';
import { hexName } from '../../../geometry/hex.ts';
import { refuse } from '../../../report/refusal.ts';
import { deploy } from '../actions/moving.ts';
import { changeFault, rollFault } from '../actions/piloting.ts';
import { type Aircraft, isFlying, limitsOf, newGo, rivalsOf } from '../aircraft.ts';
import { CHANGE_NAMES } from '../flying.ts';
import {
  A_JU88,
  A_LANCASTER,
  ANY_AIRCRAFT,
  button,
  hasLog,
  inPlay,
  myAircraft,
  myFlying,
  seenFrom,
  standingOf,
} from '../lookup.ts';
import { type BomberPlay, type BomberTable, move } from '../state.ts';
import { courseAlong, coursesOpen } from './courses.ts';
import { destinations, readDestination } from './destinations.ts';
import { entryFor } from './entry.ts';
import { readPath, writePath } from './paths.ts';
import { changed, changeIn, courseFor } from './pilot.ts';
import { ALARMS, type Alarm, type Autopilot, BOMB_ORDERS, DODGE_LEVELS, DODGE_WAYS, type Plan } from './plans.ts';
import { previewFlight, routeOf } from './preview.ts';
import { chartFor, hexOn } from './sky.ts';
import { autopilotPlan, newsFor, standingLines, worthDeploying } from './standing.ts';
import { isDue, mayDeploy, raidPrompts } from './waiting.ts';

const DESTINATION = text('A hex, target, home, town or aircraft');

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
  refuse(`${fault} The nearest legal move is ${routeOf(legal)}.`, [button('Fly that instead', 'fly', input)]);
}

function givePlan(play: BomberPlay, aircraft: Aircraft, plan: Plan): void {
  const { name, track, log } = aircraft;
  const table = seenFrom(play, aircraft);
  // News that comes during the photo run keeps until there is something to be done about it.
  if (track.photo !== 'due') log.orders.known = newsFor(table, aircraft);
  log.orders.queued = undefined;
  log.plan = plan;
  track.go.ordered = true;
  if (raidPrompts(seenFrom(play, aircraft)).length > 0)
    play.tell('everyone', { headline: `${name} has its orders` }, 'routine');
}

function confirmOrders(play: BomberPlay, aircraft: Aircraft): void {
  const lines = standingLines(seenFrom(play, aircraft), aircraft);
  play.tell(
    [aircraft.seat],
    {
      headline: `Standing orders: ${aircraft.name}`,
      reasons: lines.length > 0 ? lines : ['None'],
      tone: 'secret',
    },
    'routine',
  );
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
      to: to && readDestination(table, to),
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
    Object.assign(aircraft.log.orders, { queued: plan, known: newsFor(seenFrom(play, aircraft), aircraft) });
    confirmOrders(play, aircraft);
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
    const plan = aircraft.log.orders.queued;
    return plan && isDue(table, aircraft)
      ? { aircraft, plan }
      : refuse(`${aircraft.name} has no queued move to fly now.`);
  },
  apply: ({ aircraft, plan }, play) => givePlan(play, inPlay(play, aircraft), { bombs: 'drop', ...plan }),
});

function standDown(play: BomberPlay, { name, track }: Aircraft): void {
  track.go.called = true;
  play.tell('everyone', { headline: `${name} stays on the ground` }, 'routine');
}

export const standBy = move({
  name: 'stand-by',
  description: 'Keep a JU88 on the ground for this round',
  hidden: true,
  only: 'map',
  inputs: { aircraft: A_JU88 },
  gather(input, table) {
    const fighter = myAircraft(table, input.aircraft, 'ju88');
    return mayDeploy(table, fighter) ? fighter : refuse(`${fighter.name} is not waiting to deploy.`);
  },
  apply: (fighter, play) => standDown(play, inPlay(play, fighter)),
});

/** Sets the autopilot, which at once answers anything that the game is waiting on. */
function engage(play: BomberPlay, aircraft: Aircraft, autopilot: Autopilot | undefined): void {
  Object.assign(aircraft.log.orders, {
    autopilot,
    queued: undefined,
    grounded: undefined,
    known: newsFor(seenFrom(play, aircraft), aircraft),
  });
  confirmOrders(play, aircraft);
  if (!autopilot) return;
  const table = seenFrom(play, aircraft);
  if (mayDeploy(table, aircraft)) {
    if (worthDeploying(table, aircraft)) perform(play, deploy, { aircraft, entry: entryFor(table, aircraft) });
    else standDown(play, aircraft);
  }
  if (isDue(table, aircraft)) givePlan(play, aircraft, autopilotPlan(table, aircraft, autopilot));
}

function stillInRaid(aircraft: Aircraft): Aircraft {
  const { status } = aircraft.track;
  return status === 'lost' || status === 'home'
    ? refuse(`${aircraft.name} needs no more orders: it is ${standingOf(aircraft)}.`)
    : aircraft;
}

function readAlarms(typed: string): Alarm[] {
  const words = typed
    .toLowerCase()
    .replace(/bomb\s+run/, 'bomb-run')
    .split(/[\s,;]+/)
    .filter((word) => word && word !== 'or' && word !== 'and');
  const named = words.map((word) => findBy([...ALARMS, 'never'], word, 'reason to wake', String));
  return ALARMS.filter((alarm) => named.includes(alarm));
}

export const autopilot = move({
  name: 'autopilot',
  description: 'Let the bot fly your Lancaster until you are needed',
  only: 'map',
  discreet: true,
  inputs: {
    to: DESTINATION,
    speed: integer('To cruise at', 4, 11),
    height: integer('To cruise at', 1, 11),
    wake: text('Any of fighter, damage, bomb-run; or never', { suggestions: [ALARMS.join(' '), ...ALARMS, 'never'] }),
    off: flag('Fly by hand again'),
    aircraft: A_LANCASTER,
    pursue: hidden(flag('The JU88 pursues too')),
  },
  suggest: { to: destinations },
  gather({ to = 'target', speed, height, wake, off, ...input }, table) {
    const aircraft = stillInRaid(myAircraft(table, input.aircraft, 'lancaster'));
    const limits = limitsOf(aircraft, table.options);
    if ((speed ?? 0) > limits.speed || (height ?? 0) > limits.height)
      refuse(`${aircraft.name} can now reach only speed ${limits.speed} and height ${limits.height}.`);
    const orders = {
      to: readDestination(table, to),
      speed,
      height,
      wake: wake === undefined ? [...ALARMS] : readAlarms(wake),
    };
    if (orders.to === aircraft.id)
      refuse(`${aircraft.name} cannot follow itself. Name a hex, a place or another aircraft.`);
    const fighters = table.view.units.filter(
      ({ kind, seat, track }) => kind === 'ju88' && seat === aircraft.seat && track.status !== 'lost',
    );
    return { aircraft, orders: off ? undefined : orders, fighters: input.pursue ? fighters : [] };
  },
  apply({ aircraft, orders, fighters }, play) {
    engage(play, inPlay(play, aircraft), orders);
    for (const fighter of fighters) engage(play, inPlay(play, fighter), { to: 'hunt', wake: [] });
  },
});

export const pursue = move({
  name: 'pursue',
  description: 'Let the bot deploy, hunt with and refuel your JU88',
  only: 'map',
  discreet: true,
  inputs: {
    target: unitName('The nearest by default', 'others', 'lancaster'),
    off: flag('Fly by hand again'),
    aircraft: A_JU88,
  },
  gather(input, table) {
    const aircraft = stillInRaid(myAircraft(table, input.aircraft, 'ju88'));
    const target = input.target === undefined ? undefined : findUnit(table, input.target, 'lancaster');
    if (target && !rivalsOf(aircraft, table.view.units).includes(target))
      refuse('A JU88 pursues only other players’ Lancasters that are in the air.');
    return { aircraft, orders: input.off ? undefined : { to: target?.id ?? 'hunt', wake: [] } };
  },
  apply: ({ aircraft, orders }, play) => engage(play, inPlay(play, aircraft), orders),
});

export const standingOrders = move({
  name: 'standing',
  description: 'Standing orders for dodging, firing and deploying',
  only: 'map',
  discreet: true,
  inputs: {
    dodge: oneOf('Which way', ['best', ...DODGE_WAYS, 'ask', 'never']),
    level: oneOf('Height in a dodge', ['best', ...DODGE_LEVELS]),
    'photo-run': flag('Dodge even then, if allowed'),
    'hold-fire': flag('Guns stay silent'),
    grounded: flag('The JU88 stays down'),
    aircraft: ANY_AIRCRAFT,
  },
  gather(input, table) {
    const { dodge, level, grounded } = input;
    const dodging = dodge !== undefined || level !== undefined || input['photo-run'] !== undefined;
    if (dodging && grounded !== undefined)
      refuse('Dodging is for the Lancaster and grounded: for the JU88. Give them separately.');
    const kind = grounded !== undefined ? 'ju88' : dodging || input.aircraft === undefined ? 'lancaster' : undefined;
    const aircraft = stillInRaid(kind ? myAircraft(table, input.aircraft, kind) : myAircraft(table, input.aircraft));
    const changes = {
      dodge,
      dodgeLevel: level,
      dodgeOnPhotoRun: input['photo-run'],
      holdFire: input['hold-fire'],
      grounded,
    };
    return {
      aircraft,
      changes: Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    };
  },
  apply({ aircraft: seen, changes }, play) {
    const aircraft = inPlay(play, seen);
    Object.assign(aircraft.log.orders, changes);
    confirmOrders(play, aircraft);
    if (aircraft.log.orders.grounded && mayDeploy(seenFrom(play, aircraft), aircraft)) standDown(play, aircraft);
  },
});
