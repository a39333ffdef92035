import { hexName, refuse, refuseUnused } from '../../toolkit.ts';
import { aircraftAt, chitsBegun, countsUnless, dueAt, type Moment, takeUp } from '../go.ts';
import type { BomberTable } from '../kit.ts';
import { entryFor } from '../map/entry.ts';
import type { Position } from '../map/paths.ts';
import { sendUp } from '../map/waiting.ts';
import { type Aircraft, forgetPlace, fuelFor } from '../records/aircraft.ts';
import { deploy as deployment, roundsToRefuel } from '../resolvers/flying.ts';
import { resolver } from './inputs.ts';
import { FOR_THE_MAP, inPlay, myAircraft, type Named, type NamedInGame, nameOf, standingOf } from './lookup.ts';
import { refuseUntilPulledOut } from './piloting.ts';

const LEAVING: Moment = {
  steps: ['fly'],
  types: ['ju88'],
  rule: 'flies off the table as its move, when its chit is drawn',
};

interface Scramble extends Named {
  entry?: Position;
}

export function deployable(table: BomberTable, typed: string | undefined): Aircraft {
  const aircraft = myAircraft(table, typed, 'ju88');
  const { name, track } = aircraft;
  if (track.status !== 'ready') refuse(`${name} cannot deploy: it is ${standingOf(aircraft)}.`);
  if (track.go.called) refuse(`${name} has had its one try for this round.`);
  const late = table.scenario ? table.view.agenda[0]?.kind !== 'muster' : chitsBegun(table.view.units);
  if (!late) return aircraft;
  return refuse(
    'A JU88 deploys before the first chit is drawn. Try at the start of the next round.',
    table.standing(aircraft).grounded ? [sendUp(aircraft)] : [],
  );
}

export const deploy = resolver('deploy', {
  description: 'Try to deploy a JU88',
  namesUnit: (input, table) => countsUnless(undefined, 'ju88')(input, table) || table.scenario !== undefined,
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
    forgetPlace(aircraft, play.state.units);
    play.setStanding(aircraft, { grounded: undefined });
    if (outcome.deployed)
      Object.assign(track, { status: 'flying', speed: outcome.speed, height: outcome.height, at: entry, trail: [] });
    return undefined;
  },
});

export const leave = resolver('leave', {
  description: 'A JU88 leaves the table to refuel',
  only: 'own',
  quick: (): Named => ({}),
  namesUnit: countsUnless(undefined, 'ju88'),
  due: dueAt(LEAVING),
  gather(input, table): NamedInGame<Named> {
    const aircraft = aircraftAt(table, input.aircraft, LEAVING);
    refuseUntilPulledOut(aircraft);
    return { aircraft };
  },
  resolve: (_given, dice) => roundsToRefuel(dice),
  report: (rounds, given) => ({
    headline: `${nameOf(given, 'The JU88')} leaves the table, to refuel for ${rounds} rounds`,
  }),
  label: (rounds) => `${rounds} rounds`,
  apply(refuel, given, play) {
    const aircraft = inPlay(play, given.aircraft);
    const { name, seat, track, log } = aircraft;
    takeUp(play, aircraft);
    // Fuel comes off after a move, and by then it has left: so its last drop gets it away.
    const fuel = fuelFor(aircraft, track.speed, play.state.weather.wind);
    log.fuel -= fuel;
    play.tell([seat], { headline: `${name} burns ${fuel} fuel: ${log.fuel} left` }, 'routine');
    Object.assign(track, {
      heading: undefined,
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
