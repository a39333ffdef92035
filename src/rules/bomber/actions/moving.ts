import { type Choice, type Heading, held, hexName, needed, plural, refuse, refuseUnused } from '../../toolkit.ts';
import type { BomberPlay, BomberTable } from '../kit.ts';
import { entryFor } from '../map/entry.ts';
import { type Position, turningFault } from '../map/paths.ts';
import { sendUp } from '../map/waiting.ts';
import { type Aircraft, ability, handlingOf, isFlying, isGliding, isStalled } from '../records/aircraft.ts';
import { credit, lose } from '../records/scoring.ts';
import { abilityTest, ROLE_NAMES } from '../resolvers/crew.ts';
import { deploy as deployment, fuelBurnt, roundsToRefuel, TYPES, turnAllowance } from '../resolvers/flying.ts';
import type { Weather } from '../state.ts';
import { END_ROUND, NEXT_CHIT, undrawn } from './crews.ts';
import { button, resolver } from './inputs.ts';
import {
  FOR_THE_MAP,
  inPlay,
  myAircraft,
  myFlying,
  type Named,
  type NamedInGame,
  nameOf,
  standingOf,
} from './lookup.ts';

interface Leg extends Named {
  speed: number;
  height: number;
  fuel: number;
  /** His ability, when there is a leak for him to stop. */
  engineer?: number;
  navigator?: number;
  heading?: Heading;
  coast?: boolean;
}

export function legOf(aircraft: Aircraft, speed: number, { wind }: Weather): NamedInGame<Leg> {
  const { kind, track, log } = aircraft;
  return {
    aircraft,
    speed,
    height: track.height,
    fuel: Math.min(log.fuel, Math.max(1, fuelBurnt(speed, track.height) + wind) + log.leak),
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
  const { name, kind, track, log } = aircraft;
  Object.assign(track, { speed: leg.speed, heading: leg.heading ?? track.heading });
  Object.assign(track.go, { moved: true, mayDodge: false, fired: [] });
  log.offCourse = false;
  if (sealed) log.leak = 0;
  if (track.photo === 'due') {
    track.photo = 'taken';
    const points = credit(aircraft, 'photograph', play.options['points-photograph']);
    play.tell('everyone', { headline: `${name} takes its photograph: ${points}` }, 'routine');
  }
  if (leg.coast && kind === 'lancaster' && !play.state.coastReached) {
    play.state.coastReached = true;
    play.tell('everyone', { headline: 'The enemy coast is reached: a Gremlin card now ends each round' }, 'routine');
  }
  glideOrBurn(play, aircraft, leg.fuel);
  return aircraft;
}

export const leakLines = ({ engineer }: Leg, sealed: boolean): string[] =>
  engineer === undefined ? [] : [sealed ? 'The engineer stops the leak.' : 'The leak goes on.'];

function afterMoving(play: BomberPlay, aircraft: Aircraft): Choice[] {
  const input = { aircraft: aircraft.id };
  const onward = undrawn(play.state.units).length > 0 ? NEXT_CHIT : END_ROUND;
  if (!isFlying(aircraft)) return [onward];
  return [
    { ...onward, style: 'primary' },
    button('Flak…', 'flak', input, { form: ['range', 'more'] }),
    button('Fire…', 'fire', input, { form: ['gun', 'target', 'bearing'] }),
    ...(aircraft.track.bombs === 'loaded' ? [button('Bomb run', 'aim', input)] : []),
    ...(aircraft.kind === 'ju88' ? [button('Leave the table', 'leave', input)] : []),
  ];
}

export const logMove = resolver('move', {
  description: 'Log a move: turns, heading and fuel',
  only: 'own',
  quick(input): Leg {
    refuseUnused(
      input,
      ['turns', 'heading', 'hexes', 'coast'],
      'goes in the log of an aircraft in a game, and none is named',
    );
    const speed = needed(input.speed, 'speed', 'aircraft');
    const height = needed(input.height, 'height', 'aircraft');
    return { speed, height, fuel: fuelBurnt(speed, height), navigator: input.navigator };
  },
  gather(input, table): NamedInGame<Leg> {
    const aircraft = myFlying(table, input.aircraft);
    const { name, kind, track } = aircraft;
    if (track.go.moved) refuse(`${name} has moved this round.`, [END_ROUND]);
    if (isStalled(aircraft) && !track.go.changed)
      refuse(`${name} is stalled, so the pilot rolls first.`, [button('Pull out', 'stall', { aircraft: aircraft.id })]);
    held(aircraft, 'speed', track.speed, input.speed);
    held(aircraft, 'height', track.height, input.height);
    held(aircraft, 'navigator ability', ability(aircraft, 'navigator'), input.navigator);
    const { hexes = track.speed, turns = 0 } = input;
    const least = Math.min(track.speed, TYPES[kind].stallingSpeed);
    if (hexes > track.speed || hexes < least)
      refuse(
        `${name} flies ${track.speed} hexes. It may stop short of another aircraft, but not below speed ${least}.`,
      );
    if (track.photo === 'due' && turns > 0) refuse(`${name} must fly straight and level for the photograph.`);
    const handling = handlingOf(aircraft);
    const fault = turningFault('L'.padStart(handling.straight, 'S').repeat(turns), handling);
    if (fault) refuse(fault);
    if (turns * handling.straight > hexes)
      refuse(
        `Each turn follows ${plural(handling.straight, 'hex', 'hexes')} flown, so ${hexes} hexes cannot hold ${turns} turns.`,
      );
    return { ...legOf(aircraft, hexes, table.view.weather), heading: input.heading, coast: input.coast };
  },
  resolve: ({ engineer }, dice) => engineer !== undefined && abilityTest(engineer, ROLE_NAMES.engineer, dice),
  report(_sealed, { aircraft, speed, height, fuel, navigator, heading }) {
    const flown = `flies ${speed} hexes at height ${height}${heading ? `, heading ${heading}` : ''}`;
    if (aircraft) return { headline: `${aircraft.name} ${flown}` };
    const turns = navigator ? [`Up to ${plural(turnAllowance(navigator), 'turn')} of 60°, each after a hex flown`] : [];
    return { headline: `The move burns ${fuel} fuel`, reasons: [`Speed ${speed} + height ${height}`, ...turns] };
  },
  label: (sealed, { fuel }) => `Burns ${fuel} fuel${sealed ? ', and the leak is stopped' : ''}`,
  secretOf: ({ aircraft }) => aircraft.seat,
  apply(sealed, leg, play) {
    const aircraft = noteMove(play, leg, sealed);
    return {
      reasons: [`Fuel: ${leg.fuel} burnt, ${aircraft.log.fuel} left`, ...leakLines(leg, sealed)],
      next: 'Flak from each battery within 3 hexes, then any fire',
      choices: afterMoving(play, aircraft),
    };
  },
});

interface Scramble extends Named {
  entry?: Position;
}

export function deployable(table: BomberTable, typed: string | undefined): Aircraft {
  const aircraft = myAircraft(table, typed, 'ju88');
  const { name, track } = aircraft;
  if (track.status !== 'ready') refuse(`${name} cannot deploy: it is ${standingOf(aircraft)}.`);
  if (track.go.called) refuse(`${name} has had its one try for this round.`);
  const late = table.scenario
    ? table.view.agenda[0]?.kind !== 'muster'
    : table.view.units.some((unit) => unit.track.go.drawn);
  if (!late) return aircraft;
  return refuse(
    'A JU88 deploys before the first chit is drawn. Try at the start of the next round.',
    table.standing(aircraft).grounded ? [sendUp(aircraft)] : [],
  );
}

export const deploy = resolver('deploy', {
  description: 'Try to deploy a JU88',
  namesUnit: (input, table) => input.aircraft !== undefined || table.scenario !== undefined,
  quick(input): Scramble {
    refuseUnused(input, ['at', 'heading'], FOR_THE_MAP);
    return {};
  },
  gather(input, table): NamedInGame<Scramble> {
    const aircraft = deployable(table, input.aircraft);
    if (!table.scenario) refuseUnused(input, ['at', 'heading'], FOR_THE_MAP);
    return { aircraft, entry: table.scenario && entryFor(table, aircraft, input.at, input.heading) };
  },
  resolve: ({ aircraft }, dice) => deployment(dice, aircraft?.log),
  report(outcome, given) {
    const name = nameOf(given, 'The JU88');
    if (!outcome.deployed)
      return { headline: `${name} fails to take off this round`, tone: given.entry ? undefined : 'bad' };
    const where = given.entry ? ` at ${hexName(given.entry)}` : '';
    return {
      headline: `${name} deploys${where}: speed ${outcome.speed}, height ${outcome.height}`,
      next: given.entry ? undefined : 'Place it on the table’s edge in occupied territory, facing in',
      tone: given.entry ? undefined : 'good',
    };
  },
  label: (outcome) => (outcome.deployed ? [`Deploys at speed ${outcome.speed}`, 'Deploys'] : 'Stays on the ground'),
  explain: () => ['It deploys if a D8 is under 2D6. Its speed is a D8, at least 5, and its height a D8.'],
  apply(outcome, { aircraft, entry }, play) {
    const { track } = inPlay(play, aircraft);
    track.go.called = true;
    play.setStanding(aircraft, { grounded: undefined });
    if (outcome.deployed)
      Object.assign(track, { status: 'flying', speed: outcome.speed, height: outcome.height, at: entry, trail: [] });
    return play.scenario ? undefined : { choices: [NEXT_CHIT] };
  },
});

export const leave = resolver('leave', {
  description: 'A JU88 leaves the table to refuel',
  only: 'own',
  quick: (): Named => ({}),
  gather: (input, table) => ({ aircraft: myFlying(table, input.aircraft, 'ju88') }),
  resolve: (_given, dice) => roundsToRefuel(dice),
  report: (rounds, given) => ({
    headline: `${nameOf(given, 'The JU88')} leaves the table, to refuel for ${rounds} rounds`,
  }),
  label: (rounds) => `${rounds} rounds`,
  apply(refuel, { aircraft }, play) {
    Object.assign(inPlay(play, aircraft).track, {
      status: 'refuelling',
      refuel,
      speed: 0,
      height: 0,
      at: undefined,
      trail: [],
    });
    return undefined;
  },
});
