import { findBy, findUnit, optionName, perform, refuse } from '../../toolkit.ts';
import { deploy } from '../actions/deploying.ts';
import { button, move } from '../actions/inputs.ts';
import { inPlay, myAircraft, seenFrom, standingOf } from '../actions/lookup.ts';
import type { BomberPlay } from '../kit.ts';
import { type Aircraft, limitsOf, rivalsOf } from '../records/aircraft.ts';
import { alarmFor, autopilotPlan, idleFighters, needsOrders, newsFor, pursuers, worthDeploying } from './autopilot.ts';
import { destinations, readDestination } from './destinations.ts';
import { entryFor } from './entry.ts';
import { givePlan } from './orders.ts';
import { ALARMS, type Alarm, type Autopilot } from './plans.ts';
import { isDue, mayDeploy, sendUp } from './waiting.ts';

export function standDown(play: BomberPlay, { name, track }: Aircraft): void {
  track.go.keptDown = true;
  play.tell('everyone', { headline: `${name} stays on the ground` }, 'routine');
}

export const standBy = move('stand-by', {
  description: 'Keep a JU88 on the ground for this round',
  hidden: true,
  gather(input, table) {
    const fighter = myAircraft(table, input.aircraft, 'ju88');
    return mayDeploy(table, fighter) ? fighter : refuse(`${fighter.name} is not waiting to deploy.`);
  },
  apply: (fighter, play) => standDown(play, inPlay(play, fighter)),
});

function setAutopilot(play: BomberPlay, aircraft: Aircraft, autopilot: Autopilot | undefined): void {
  if (!autopilot && play.standing(aircraft).autopilot)
    play.tell([aircraft.seat], { headline: `${aircraft.name} is flown by hand again` }, 'routine');
  play.setStanding(aircraft, { autopilot, queued: undefined, grounded: undefined });
  aircraft.log.known = newsFor(seenFrom(play, aircraft), aircraft);
}

/** An autopilot that has just been set answers anything that the game is waiting on and that needs no waking. */
function engage(play: BomberPlay, aircraft: Aircraft): void {
  const { autopilot } = play.standing(aircraft);
  if (!autopilot) return;
  const table = seenFrom(play, aircraft);
  if (mayDeploy(table, aircraft)) {
    if (worthDeploying(table, aircraft)) perform(play, deploy, { aircraft, entry: entryFor(table, aircraft) });
    else standDown(play, aircraft);
  }
  if (!isDue(table, aircraft)) return;
  const plan = autopilotPlan(table, aircraft, autopilot);
  if (!alarmFor(table, aircraft, autopilot.wake, plan)) givePlan(play, aircraft, plan);
  else play.tell([aircraft.seat], { headline: 'This move is the bomb run, so it is left to you' }, 'routine');
}

const stillInRaid = (aircraft: Aircraft): Aircraft =>
  needsOrders(aircraft) ? aircraft : refuse(`${aircraft.name} needs no more orders: it is ${standingOf(aircraft)}.`);

function readAlarms(typed: string): Alarm[] {
  const words = typed
    .toLowerCase()
    .replace(/bomb\s+run/, 'bomb-run')
    .split(/[\s,;]+/)
    .filter((word) => word && word !== 'or' && word !== 'and');
  const named = words.map((word) => findBy([...ALARMS, 'never'], word, 'reason to wake', String));
  return ALARMS.filter((alarm) => named.includes(alarm));
}

export const autopilot = move('autopilot', {
  description: 'Let the bot fly your Lancaster until you are needed',
  only: 'map',
  discreet: true,
  suggest: { to: destinations },
  gather({ to = 'target', speed, height, wake, off, ...input }, table) {
    const aircraft = stillInRaid(myAircraft(table, input.aircraft, 'lancaster'));
    const limits = limitsOf(aircraft, table.options);
    if ((speed ?? 0) > limits.speed || (height ?? 0) > limits.height)
      refuse(`${aircraft.name} can now reach only speed ${limits.speed} and height ${limits.height}.`);
    const orders = {
      to: readDestination(table, to, aircraft),
      speed,
      height,
      wake: wake === undefined ? [...ALARMS] : readAlarms(wake),
    };
    if (orders.to === aircraft.id)
      refuse(`${aircraft.name} cannot follow itself. Name a hex, a place or another aircraft.`);
    const theirs = (off ? pursuers : idleFighters)(table, aircraft);
    return { aircraft, orders: off ? undefined : orders, pursue: input.pursue, theirs };
  },
  apply({ aircraft, orders, pursue, theirs }, play) {
    const offers =
      pursue || !orders ? [] : theirs.map(({ id, name }) => button(`Let ${name} pursue`, 'pursue', { aircraft: id }));
    const fighters = pursue ? theirs : [];
    setAutopilot(play, inPlay(play, aircraft), orders);
    for (const fighter of fighters) setAutopilot(play, inPlay(play, fighter), orders && { to: 'hunt', wake: [] });
    play.showStanding(aircraft.seat, offers);
    for (const each of [aircraft, ...fighters]) engage(play, inPlay(play, each));
  },
});

export const pursue = move('pursue', {
  description: 'Let the bot deploy, hunt with and refuel your JU88',
  only: 'map',
  discreet: true,
  gather(input, table) {
    const aircraft = stillInRaid(myAircraft(table, input.aircraft, 'ju88'));
    const target = input.target === undefined ? undefined : findUnit(table, input.target, 'lancaster');
    if (target && !rivalsOf(aircraft, table.view.units).includes(target))
      refuse('A JU88 pursues only other players’ Lancasters that are in the air.');
    return { aircraft, orders: input.off ? undefined : { to: target?.id ?? 'hunt', wake: [] } };
  },
  apply({ aircraft, orders }, play) {
    setAutopilot(play, inPlay(play, aircraft), orders);
    play.showStanding(aircraft.seat);
    engage(play, inPlay(play, aircraft));
  },
});

export const standingOrders = move('standing', {
  description: 'Standing orders for dodging, firing and deploying',
  only: 'map',
  discreet: true,
  gather(input, table) {
    const { dodge, level, grounded } = input;
    const dodging = dodge !== undefined || level !== undefined || input['photo-run'] !== undefined;
    if (dodging && grounded !== undefined)
      refuse(`Dodging is for the Lancaster and ${optionName('grounded')} for the JU88. Give them separately.`);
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
    play.setStanding(aircraft, changes);
    const { grounded } = play.standing(aircraft);
    if (changes.grounded === false) aircraft.track.go.keptDown &&= false;
    play.showStanding(aircraft.seat, grounded ? [sendUp(aircraft)] : []);
    if (grounded && mayDeploy(seenFrom(play, aircraft), aircraft)) standDown(play, aircraft);
  },
});
