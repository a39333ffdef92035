import {
  type Heading,
  held,
  needed,
  optionName,
  plural,
  quoted,
  refuse,
  refuseUnused,
  sixthsBetween,
} from '../../toolkit.ts';
import { aircraftAt, countsUnless, drawAtOnce, dueAt, type Moment, takeUp } from '../go.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { barrageOn } from '../map/sky.ts';
import {
  type Aircraft,
  ability,
  forgetPlace,
  fuelFor,
  type Go,
  handlingOf,
  isFlying,
  isGliding,
  rivalsOf,
} from '../records/aircraft.ts';
import { reachCoast } from '../records/end-turn.ts';
import { credit, lose } from '../records/scoring.ts';
import { abilityTest, ROLE_NAMES } from '../resolvers/crew.ts';
import { type Barrage, flak as throwFlak } from '../resolvers/flak.ts';
import { fuelBurnt, TYPES, turnAllowance } from '../resolvers/flying.ts';
import type { Weather } from '../state.ts';
import { meetReportedFlak, readRanges } from './flak.ts';
import { resolver } from './inputs.ts';
import { inPlay, type Named, type NamedInGame } from './lookup.ts';
import { refuseUntilPulledOut } from './piloting.ts';

export const NO_FLAK = 'none';
const MOVING: Moment = { steps: ['fly'], rule: 'moves once a round, when its chit is drawn' };

interface Leg extends Named {
  speed: number;
  height: number;
  fuel: number;
  /** His ability, when there is a leak for him to stop. */
  engineer?: number;
  navigator?: number;
  heading?: Heading;
  /** It may have turned, so the heading on the log no longer holds. */
  veered?: boolean;
  coast?: boolean;
  /** What the player says of where it ended. */
  ending?: Pick<Go, 'flak' | 'coast' | 'contact' | 'linedUp'>;
  /** Real dice given with the move: the flak's follow the engineer's. */
  byHand?: { barrage: Barrage; rolled: string };
}

export function legOf(aircraft: Aircraft, speed: number, { wind }: Weather): NamedInGame<Leg> {
  const { kind, track, log } = aircraft;
  return {
    aircraft,
    speed,
    height: track.height,
    fuel: fuelFor(aircraft, speed, wind),
    engineer: log.leak > 0 && kind === 'lancaster' ? ability(aircraft, 'engineer') : undefined,
  };
}

function glideOrBurn(play: BomberPlay, aircraft: Aircraft, fuel: number): void {
  const { name, kind, track, log } = aircraft;
  if (isGliding(aircraft)) {
    track.height = Math.max(0, track.height - play.options['glide-drop']);
    if (track.height === 0) lose(play, aircraft, 'glides into the ground');
    else play.tell('everyone', { headline: `${name} glides down to height ${track.height}` }, 'routine');
    return;
  }
  log.fuel -= fuel;
  if (!isGliding(aircraft)) return;
  if (kind === 'ju88') lose(play, aircraft, 'runs out of fuel and is lost');
  else {
    track.speed = Math.min(track.speed, TYPES[kind].stallingSpeed);
    play.tell('everyone', { headline: `${name} runs out of fuel, and can only glide`, tone: 'bad' });
  }
}

/** Writes a move on the log, with all that follows from it: the photograph, the coast and the fuel. */
export function noteMove(play: BomberPlay, leg: NamedInGame<Leg>, sealed: boolean): Aircraft {
  const aircraft = inPlay(play, leg.aircraft);
  const { name, track, log } = aircraft;
  Object.assign(track, { speed: leg.speed, heading: leg.heading ?? (leg.veered ? undefined : track.heading) });
  Object.assign(track.go, { moved: true, mayDodge: false, fired: [], bearings: undefined }, leg.ending);
  forgetPlace(aircraft, play.state.units);
  if (leg.ending?.contact === false) track.apart = rivalsOf(aircraft, play.state.units).map(({ id }) => id);
  log.offCourse = false;
  if (sealed) log.leak = 0;
  if (track.photo === 'due') {
    track.photo = 'taken';
    const points = credit(aircraft, 'photograph', play.options['points-photograph']);
    play.tell('everyone', { headline: `${name} takes its photograph: ${points}` }, 'routine');
  }
  if (leg.coast && aircraft.kind === 'lancaster') reachCoast(play);
  glideOrBurn(play, aircraft, leg.fuel);
  return aircraft;
}

export const leakLines = ({ engineer }: Leg, sealed: boolean): string[] =>
  engineer === undefined ? [] : [sealed ? 'The engineer stops the leak.' : 'The leak goes on.'];

/** It flies its speed, less a hex for each aircraft in its way at the end. */
function hexesFlown({ view }: BomberTable, { name, kind, track }: Aircraft, hexes = track.speed): number {
  const others = view.units.filter(isFlying).length - 1;
  const least = Math.max(track.speed - others, Math.min(track.speed, TYPES[kind].stallingSpeed));
  if (hexes >= least && hexes <= track.speed) return hexes;
  return refuse(
    `${name} flies ${track.speed} hexes. It stops a hex short only for each aircraft in its way, and never stalls by it, so not below speed ${least}.`,
  );
}

/** The turns made, which must agree with the change of heading. */
function turnsMade({ name, track }: Aircraft, turns: number | undefined, heading: Heading | undefined): number {
  if (!heading) return turns ?? 0;
  if (!track.heading)
    return turns ?? refuse(`${name}’s last heading is not on its log, so give ${optionName('turns')} too.`);
  const clockwise = sixthsBetween(track.heading, heading);
  const fewest = Math.min(clockwise, 6 - clockwise);
  if (turns === undefined || (turns >= fewest && (turns - fewest) % 2 === 0)) return turns ?? fewest;
  return refuse(
    `${name} was heading ${track.heading}, and ${plural(turns, 'turn')} of 60° cannot leave it heading ${heading}.`,
  );
}

function readFlak(typed: string): number[] {
  if (typed.toLowerCase() === NO_FLAK) return [];
  if (!/\d/.test(typed)) refuse(`${optionName('flak')} takes ranges such as 2 3, or ${NO_FLAK}, not ${quoted(typed)}.`);
  return readRanges('flak', typed);
}

function refuseBadTurns(aircraft: Aircraft, turns: number, hexes: number): void {
  if (aircraft.track.photo === 'due' && turns > 0)
    refuse(`${aircraft.name} must fly straight and level for the photograph.`);
  const { turns: most, straight } = handlingOf(aircraft);
  if (turns > most) refuse(`That is ${plural(turns, 'turn')} of 60°, and this move allows ${most}.`);
  if (turns * straight > hexes)
    refuse(
      `Each turn follows ${plural(straight, 'hex', 'hexes')} flown, so ${hexes} hexes cannot hold ${turns} turns.`,
    );
}

function flakByHand(
  { options, view }: BomberTable,
  { aircraft, engineer }: NamedInGame<Leg>,
  ranges: readonly number[] | undefined,
  input: object,
): Leg['byHand'] {
  if (!ranges?.length || !('rolled' in input) || typeof input.rolled !== 'string') return undefined;
  const rolled = engineer === undefined ? input.rolled : input.rolled.replace(/[^\s,;]+/, '');
  return { barrage: barrageOn(aircraft, ranges, options, view.weather), rolled };
}

export const logMove = resolver('move', {
  description: 'Log a move: turns, heading and fuel',
  only: 'own',
  namesUnit: countsUnless('speed'),
  due: dueAt(MOVING),
  quick(input): Leg {
    refuseUnused(
      input,
      ['turns', 'heading', 'hexes', 'coast', 'flak', 'contact', 'lined-up'],
      'goes in the log of an aircraft in a game, and none is named',
    );
    const speed = needed(input.speed, 'speed', 'aircraft');
    const height = needed(input.height, 'height', 'aircraft');
    return { speed, height, fuel: fuelBurnt(speed, height), navigator: input.navigator };
  },
  gather(input, table): NamedInGame<Leg> {
    const aircraft = aircraftAt(table, input.aircraft, MOVING);
    const { name, kind, track } = aircraft;
    if (track.go.moved) refuse(`${name} has moved this round.`);
    refuseUntilPulledOut(aircraft);
    if (kind === 'ju88') refuseUnused(input, ['coast', 'lined-up'], 'is for a Lancaster');
    held(aircraft, 'speed', track.speed, input.speed);
    held(aircraft, 'height', track.height, input.height);
    held(aircraft, 'navigator ability', ability(aircraft, 'navigator'), input.navigator);
    const { heading, coast, flak, contact, 'lined-up': linedUp } = input;
    const hexes = hexesFlown(table, aircraft, input.hexes);
    const turns = turnsMade(aircraft, input.turns, heading);
    refuseBadTurns(aircraft, turns, hexes);
    const ending = { flak: flak === undefined ? undefined : readFlak(flak), coast, contact, linedUp };
    const leg = legOf(aircraft, hexes, table.view.weather);
    const veered = turns > 0 || (input.turns === undefined && handlingOf(aircraft).turns > 0);
    return { ...leg, heading, veered, coast, ending, byHand: flakByHand(table, leg, ending.flak, input) };
  },
  resolve({ engineer, byHand }, dice) {
    const sealed = engineer !== undefined && abilityTest(engineer, ROLE_NAMES.engineer, dice);
    // This only checks the dice, before anything changes. The flak reads them again, in the open.
    if (byHand) throwFlak(byHand.barrage, dice);
    return sealed;
  },
  report(_sealed, { aircraft, speed, height, fuel, navigator, heading, ending }) {
    const flown = `flies ${speed} hexes at height ${height}${heading ? `, heading ${heading}` : ''}`;
    const short = aircraft && speed < aircraft.track.speed ? ', stopping short of another aircraft' : '';
    const clear = ending?.flak?.length === 0 ? ', with no flak in range' : '';
    if (aircraft) return { headline: `${aircraft.name} ${flown}${short}${clear}` };
    const turns = navigator ? [`Up to ${plural(turnAllowance(navigator), 'turn')} of 60°, each after a hex flown`] : [];
    return { headline: `The move burns ${fuel} fuel`, reasons: [`Speed ${speed} + height ${height}`, ...turns] };
  },
  label: (sealed, { fuel }) => `Burns ${fuel} fuel${sealed ? ', and the leak is stopped' : ''}`,
  secretOf: ({ aircraft }) => aircraft.seat,
  apply(sealed, leg, play) {
    takeUp(play, inPlay(play, leg.aircraft));
    const aircraft = noteMove(play, leg, sealed);
    if (leg.byHand && isFlying(aircraft)) meetReportedFlak(play, aircraft, leg.byHand.rolled);
    drawAtOnce(play, leg.ending?.flak !== undefined);
    return { reasons: [`Fuel: ${leg.fuel} burnt, ${aircraft.log.fuel} left`, ...leakLines(leg, sealed)] };
  },
});
