import { type Aftermath, type Dice, held, needed, optionName, refuse, slash } from '../../toolkit.ts';
import { aircraftAt, countsUnless, dueAt, type Moment, takeUp } from '../go.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { movingNow } from '../map/waiting.ts';
import type { Options } from '../options.ts';
import { type Aircraft, ability, fuelFor, hasHydraulics, isGliding, isStalled, limitsOf } from '../records/aircraft.ts';
import { arriveHome, lose } from '../records/scoring.ts';
import { LOWEST_ABILITY } from '../resolvers/crew.ts';
import {
  type Attempt,
  attemptChange,
  CHANGES,
  type Change,
  LANDING_SPEED,
  pullOut,
  TYPES,
  touchDown,
} from '../resolvers/flying.ts';
import { button, resolver } from './inputs.ts';
import { inPlay, myFlying, type Named, type NamedInGame, nameOf } from './lookup.ts';

const ROLLING: Moment = { steps: ['fly'], rule: 'makes its pilot’s roll when its chit is drawn, before it moves' };
const LANDING: Moment = { ...ROLLING, types: ['lancaster'] };

interface Roll {
  passed: boolean;
  reRolled: boolean;
}

/** The lucky Gremlin card gives a failed roll a second chance. */
function withLuck({ aircraft }: Named, dice: Dice, roll: (dice: Dice) => boolean): Roll {
  if (roll(dice)) return { passed: true, reRolled: false };
  return aircraft?.log.reRoll ? { passed: roll(dice), reRolled: true } : { passed: false, reRolled: false };
}

/** Uses up the move's one roll. */
function spendRoll(play: BomberPlay, aircraft: Aircraft, reRolled = false): Aftermath {
  takeUp(play, aircraft);
  aircraft.track.go.changed = true;
  if (reRolled) aircraft.log.reRoll = false;
  return { reasons: reRolled ? ['The lucky re-roll is spent.'] : [] };
}

export function refuseUntilPulledOut(aircraft: Aircraft): void {
  if (isStalled(aircraft) && !aircraft.track.go.changed && !aircraft.track.go.moved)
    refuse(`${aircraft.name} is stalled, so the pilot rolls first.`, [
      button('Pull out', 'stall', { aircraft: aircraft.id }),
    ]);
}

export function rollFault({ name, track }: Aircraft): string | undefined {
  if (track.go.moved) return `${name} has moved this round, and the pilot rolls before moving.`;
  return track.go.changed ? `${name}’s pilot has had his one roll for this move.` : undefined;
}

function limitFault(change: Change, current: number, least: number, most: number): string | undefined {
  const { factor, by } = CHANGES[change];
  if (by > 0 && current + by > most) return `The ${factor === 'speed' ? 'top speed' : 'ceiling'} is ${most}.`;
  if (current + by >= least || by > 0) return undefined;
  return factor === 'speed'
    ? `Below speed ${least} it would stall.`
    : 'Height 1 is the lowest. Only a landing goes down to 0.';
}

/** The rule that forbids a change now, if any. */
export function changeFault(aircraft: Aircraft, change: Change, { options, view }: BomberTable): string | undefined {
  const { name, kind, track } = aircraft;
  const { factor } = CHANGES[change];
  if (isStalled(aircraft)) return `${name} is stalled. The pilot must pull out of the dive first.`;
  if (isGliding(aircraft)) return `${name} has no fuel, and can only glide.`;
  if (factor === 'height' && track.photo === 'due') return `${name} must fly straight and level for the photograph.`;
  if (change === 'climb' && view.weather.icing) return 'Nobody can climb in this round’s icing.';
  const least = factor === 'speed' ? TYPES[kind].stallingSpeed : 1;
  return limitFault(change, track[factor], least, limitsOf(aircraft, options)[factor]);
}

function unless(fault: string | undefined): void {
  if (fault) refuse(fault);
}

export const attemptBy = (aircraft: Aircraft, change: Change): NamedInGame<Attempt> => ({
  aircraft,
  type: aircraft.kind,
  change,
  current: aircraft.track[CHANGES[change].factor],
  pilot: ability(aircraft, 'pilot'),
});

const DONE: Record<Change, string> = { faster: 'speeds up', slower: 'slows', climb: 'climbs', descend: 'descends' };
export const TRYING: Record<Change, string> = {
  faster: 'speed up',
  slower: 'slow down',
  climb: 'climb',
  descend: 'descend',
};

export const change = resolver('change', {
  description: 'Try to change speed or height by one',
  namesUnit: (input, table) =>
    countsUnless('from')(input, table) || (table.scenario !== undefined && input.from === undefined),
  due: dueAt(ROLLING),
  quick({ change, from, ability, type = 'lancaster' }, options): Attempt & Named {
    const current = needed(from, 'from', 'aircraft');
    const { stallingSpeed, topSpeed, ceiling } = TYPES[type];
    const fastest = type === 'ju88' ? options['ju88-top-speed'] : topSpeed;
    unless(
      CHANGES[change].factor === 'speed'
        ? limitFault(change, current, stallingSpeed, fastest)
        : limitFault(change, current, 1, ceiling),
    );
    return { type, change, current, pilot: needed(ability, 'ability', 'aircraft') };
  },
  gather(input, table): NamedInGame<Attempt> {
    const moving = movingNow(table.view);
    const aircraft = table.scenario
      ? myFlying(table, input.aircraft ?? moving)
      : aircraftAt(table, input.aircraft, ROLLING);
    if (table.scenario && moving !== aircraft.id)
      refuse(
        `${aircraft.name} can roll first only when its chit is drawn. Give ${optionName('change')} with ${slash('/bomber fly')} instead.`,
      );
    unless(rollFault(aircraft) ?? changeFault(aircraft, input.change, table));
    if (aircraft.track.go.fired.length > 0) refuse(`${aircraft.name} has fired, and the pilot rolls before that.`);
    const attempt = attemptBy(aircraft, input.change);
    held(aircraft, CHANGES[input.change].factor, attempt.current, input.from);
    held(aircraft, 'pilot ability', attempt.pilot, input.ability);
    held(aircraft, 'type', attempt.type, input.type);
    return attempt;
  },
  resolve: (attempt, dice) => withLuck(attempt, dice, () => attemptChange(attempt, dice)),
  report({ passed }, attempt) {
    const { factor, by } = CHANGES[attempt.change];
    const headline = passed
      ? `${DONE[attempt.change]} to ${factor} ${attempt.current + by}`
      : `fails to ${TRYING[attempt.change]}, and stays at ${factor} ${attempt.current}`;
    return { headline: `${nameOf(attempt)} ${headline}`, tone: passed ? 'good' : 'bad' };
  },
  label: ({ passed }) => (passed ? 'Succeeds' : 'Fails'),
  explain: ({ type, change, current, pilot }) => [
    CHANGES[change].by > 0
      ? `D${TYPES[type].die} + ${pilot} must be over ${current}`
      : `D${TYPES[type].die} − ${pilot} must be under ${current}`,
  ],
  secretOf: ({ aircraft }) => aircraft.seat,
  apply({ passed, reRolled }, attempt, play) {
    const aircraft = inPlay(play, attempt.aircraft);
    const { factor, by } = CHANGES[attempt.change];
    if (passed) aircraft.track[factor] += by;
    return spendRoll(play, aircraft, reRolled);
  },
});

interface Stall extends Named {
  pilot: number;
  height: number;
  drop: number;
}

export const stallOf = (aircraft: Aircraft, options: Options): NamedInGame<Stall> => ({
  aircraft,
  pilot: ability(aircraft, 'pilot'),
  height: aircraft.track.height,
  drop: options['stall-drop'],
});

export const stall = resolver('stall', {
  description: 'Pull out of an uncontrolled dive',
  only: 'own',
  namesUnit: countsUnless('ability'),
  due: dueAt(ROLLING),
  quick: (input, options): Stall => ({
    pilot: needed(input.ability, 'ability', 'aircraft'),
    height: needed(input.height, 'height', 'aircraft'),
    drop: options['stall-drop'],
  }),
  gather(input, table): NamedInGame<Stall> {
    const aircraft = aircraftAt(table, input.aircraft, ROLLING);
    if (!isStalled(aircraft)) refuse(`${aircraft.name} is not stalled: its speed is ${aircraft.track.speed}.`);
    unless(rollFault(aircraft));
    held(aircraft, 'pilot ability', ability(aircraft, 'pilot'), input.ability);
    held(aircraft, 'height', aircraft.track.height, input.height);
    return stallOf(aircraft, table.options);
  },
  resolve: (given, dice) => pullOut(given, dice),
  report(dive, given) {
    if (dive.result === 'recovered')
      return { headline: `${nameOf(given)} pulls out of the dive, at its lowest speed`, tone: 'good' };
    const fate = dive.result === 'diving' ? `dives on, to height ${dive.height}` : 'cannot pull out in time';
    return { headline: `${nameOf(given)} ${fate}`, tone: 'bad' };
  },
  label: ({ result }) => ({ recovered: 'Pulls out', diving: 'Dives on', crashed: 'Crashes' })[result],
  secretOf: ({ aircraft }) => aircraft.seat,
  apply(dive, given, play) {
    const aircraft = inPlay(play, given.aircraft);
    if (dive.result === 'recovered') aircraft.track.speed = TYPES[aircraft.kind].stallingSpeed;
    else if (dive.result === 'diving') aircraft.track.height = dive.height;
    else lose(play, aircraft, 'crashes');
    return spendRoll(play, aircraft);
  },
});

export function landingFault(aircraft: Aircraft): string | undefined {
  const { name, track } = aircraft;
  if (track.photo === 'due') return `${name} must fly straight and level for the photograph.`;
  if (track.speed === LANDING_SPEED && (track.height === 1 || isGliding(aircraft))) return rollFault(aircraft);
  return `A landing needs speed ${LANDING_SPEED} and height 1. ${name} is at speed ${track.speed}, height ${track.height}.`;
}

interface Approach extends Named {
  pilot: number;
}

export function approachOf(aircraft: Aircraft, options: Options): NamedInGame<Approach> {
  const penalty = aircraft.log.undercarriage || !hasHydraulics(aircraft) ? options['undercarriage-penalty'] : 0;
  return { aircraft, pilot: Math.max(LOWEST_ABILITY, ability(aircraft, 'pilot') - penalty) };
}

export const land = resolver('land', {
  description: 'Touch down as a Lancaster reaches the runway',
  only: 'own',
  namesUnit: countsUnless('ability', 'lancaster'),
  due: dueAt(LANDING),
  quick: (input): Approach => ({ pilot: needed(input.ability, 'ability', 'aircraft') }),
  gather(input, table): NamedInGame<Approach> {
    const aircraft = aircraftAt(table, input.aircraft, LANDING);
    unless(landingFault(aircraft));
    held(aircraft, 'pilot ability', ability(aircraft, 'pilot'), input.ability);
    return approachOf(aircraft, table.options);
  },
  resolve: (approach, dice) => withLuck(approach, dice, () => touchDown(approach.pilot, dice)),
  report: ({ passed }, approach) => ({
    headline: `${nameOf(approach, 'The Lancaster')} ${passed ? 'lands' : 'overshoots the runway'}`,
    tone: passed ? 'good' : 'bad',
  }),
  label: ({ passed }) => (passed ? 'Lands' : 'Overshoots'),
  explain: ({ pilot }) => [`From speed 4 and height 1, D6 − ${pilot} must be under 1`],
  secretOf: ({ aircraft }) => aircraft.seat,
  apply({ passed, reRolled }, approach, play) {
    const aircraft = inPlay(play, approach.aircraft);
    if (passed) {
      aircraft.track.height = 0;
      aircraft.log.fuel -= fuelFor(aircraft, LANDING_SPEED, play.state.weather.wind);
      play.tell('everyone', { headline: arriveHome(play, aircraft) }, 'routine');
    } else if (isGliding(aircraft)) lose(play, aircraft, 'has no fuel to go round again, and crashes');
    return spendRoll(play, aircraft, reRolled);
  },
});
