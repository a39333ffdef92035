import type { Hex } from '../../toolkit.ts';
import {
  held,
  hexName,
  hexRing,
  listed,
  needed,
  optionName,
  perform,
  plural,
  refuse,
  refuseUnused,
  signed,
} from '../../toolkit.ts';
import { aircraftAt, countsUnless, dueAt, type Moment } from '../go.ts';
import type { BomberTable } from '../kit.ts';
import { type BombRun, cloudFlick, flickFor, runOrdered } from '../map/bomb-aiming.ts';
import { buildingAt, type Chart } from '../map/chart.ts';
import { fallScene } from '../map/scenes/fall.ts';
import { chartFor } from '../map/sky.ts';
import type { Options } from '../options.ts';
import { type Aircraft, ability, forgetPlace, hasBombsight, hasHydraulics, isStalled } from '../records/aircraft.ts';
import { reachCoast } from '../records/end-turn.ts';
import { credit } from '../records/scoring.ts';
import {
  BUILDINGS,
  type Building,
  flickLength,
  launchOffset,
  placeInRing,
  STICKS,
  stickMisses,
} from '../resolvers/bombs.ts';
import { abilityTest, ROLE_NAMES } from '../resolvers/crew.ts';
import { readNumbers } from './crews.ts';
import { button, move, resolver } from './inputs.ts';
import { FOR_THE_MAP, inPlay, myAircraft, myFlying, type Named, type NamedInGame, nameOf } from './lookup.ts';

const OWN_AIM: Hex = { q: 0, r: 0 };

const BOMBING: Moment = {
  steps: ['bomb-run', 'release'],
  types: ['lancaster'],
  rule: 'bombs at the end of a move that lines it up, after the flak and guns',
};

function bombingIsDue(input: { aircraft?: string }, table: BomberTable): boolean {
  const aircraft = loadedLancaster(table, input.aircraft);
  if (isStalled(aircraft)) refuse(`${aircraft.name} is in an uncontrolled dive, and cannot bomb.`);
  return dueAt(BOMBING)({ aircraft: aircraft.id }, table);
}

export function loadedLancaster(table: BomberTable, typed: string | undefined): Aircraft {
  const aircraft = table.scenario ? myFlying(table, typed, 'lancaster') : aircraftAt(table, typed, BOMBING);
  if (aircraft.track.bombs !== 'loaded') refuse(`${aircraft.name} has already dropped its bombs.`);
  if (!hasHydraulics(aircraft)) refuse(`With both inner engines gone, ${aircraft.name} cannot open its bomb doors.`);
  return aircraft;
}

function launchLine(speed: number, height: number): string {
  const offset = launchOffset(speed, height);
  const where =
    offset === 0
      ? 'the aircraft’s own hex'
      : `${plural(Math.abs(offset), 'hex', 'hexes')} ${offset > 0 ? 'ahead' : 'behind'}`;
  return `The launch point is ${where} (speed ${speed} − height ${height})`;
}

interface Sighting extends Named {
  speed: number;
  height: number;
  /** Absent without a working bombsight. */
  aimer?: number;
}

export const sightingBy = (aircraft: Aircraft): NamedInGame<Sighting> => ({
  aircraft,
  speed: aircraft.track.speed,
  height: aircraft.track.height,
  aimer: hasBombsight(aircraft) ? ability(aircraft, 'bomb-aimer') : undefined,
});

export const aim = resolver('aim', {
  description: 'The bomb aimer’s nudge, and the launch point',
  only: 'own',
  namesUnit: countsUnless('speed', 'lancaster'),
  due: bombingIsDue,
  quick: (input): Sighting => ({
    speed: needed(input.speed, 'speed', 'aircraft'),
    height: needed(input.height, 'height', 'aircraft'),
    aimer: needed(input.ability, 'ability', 'aircraft'),
  }),
  gather(input, table): NamedInGame<Sighting> {
    const aircraft = loadedLancaster(table, input.aircraft);
    if (aircraft.track.go.aimed) refuse(`${aircraft.name}’s bomb aimer has had his roll for this round.`);
    held(aircraft, 'speed', aircraft.track.speed, input.speed);
    held(aircraft, 'height', aircraft.track.height, input.height);
    held(aircraft, 'bomb-aimer ability', ability(aircraft, 'bomb-aimer'), input.ability);
    return sightingBy(aircraft);
  },
  resolve: ({ aimer }, dice) => aimer !== undefined && abilityTest(aimer, ROLE_NAMES['bomb-aimer'], dice),
  report: (nudge, sighting) => ({
    headline: `${nameOf(sighting, 'The Lancaster')} is on its bomb run, and ${nudge ? 'may shift one hex' : 'cannot correct it'}`,
    reasons: sighting.aimer === undefined ? ['The bombsight is out of action.'] : undefined,
    next: sighting.aircraft?.track.at ? undefined : launchLine(sighting.speed, sighting.height),
  }),
  label: (nudge) => (nudge ? 'May shift one hex' : 'No nudge'),
  secretOf: ({ aircraft }) => aircraft.seat,
  apply(mayNudge, { aircraft }, play) {
    Object.assign(inPlay(play, aircraft).track.go, { aimed: true, mayNudge });
    if (mayNudge) forgetPlace(aircraft, play.state.units);
    return undefined;
  },
});

function hitsLine(hits: readonly (Building | undefined)[]): string {
  const counts = BUILDINGS.map((building) => ({ building, count: hits.filter((hit) => hit === building).length }));
  const struck = counts.flatMap(({ building, count }) =>
    count > 0 ? [`${count} on ${building === 'housing' ? '' : 'a '}${building.replace('-', ' ')}`] : [],
  );
  const wide = STICKS - counts.reduce((sum, { count }) => sum + count, 0);
  return listed([...struck, ...(wide > 0 ? [`${wide} in open country`] : [])]);
}

const pointsFor = (hits: readonly (Building | undefined)[], options: Options): number =>
  hits.reduce((sum, hit) => sum + (hit ? options[`points-${hit}`] : 0), 0);

interface Sticks extends Named {
  misses: number[];
  options: Options;
  /** On the bot's table. */
  over?: { chart: Chart; run: BombRun };
}

/** Places each stick in its ring. It follows `bomb` as a rule of its own, so that the odds of that stay exact. */
export const fall = resolver('fall', {
  description: 'Place the sticks',
  hidden: true,
  quick: ({ misses }, options): Sticks => ({ misses: readNumbers('misses', misses, 0, 99).slice(0, STICKS), options }),
  resolve: ({ misses, over }, dice) =>
    misses.flatMap((miss) => hexRing(over?.run.aim ?? OWN_AIM, miss)[placeInRing(miss, dice)] ?? []),
  report(hexes, { aircraft, over, options }) {
    if (!over) {
      return {
        headline: 'Where the seven sticks fall',
        scene: fallScene(OWN_AIM, hexes),
        next: 'Score them, and place fire and smoke',
      };
    }
    const hits = hexes.map((hex) => buildingAt(over.chart, hex));
    const points = pointsFor(hits, options);
    return {
      headline: `${aircraft?.name}’s bombs score ${signed(points)}`,
      reasons: [`Sticks: ${hitsLine(hits)}`],
      next: `Fly straight and level next move, for the photograph (${signed(options['points-photograph'])})`,
      scene: fallScene(over.run.aim, hexes, over),
      tone: points > 0 ? 'good' : 'bad',
    };
  },
  label: (hexes) => plural(hexes.length, 'stick'),
});

interface Release extends Named {
  flick: number;
  divisor: number;
  /** The hexes that cloud has added to the flick. */
  cloud?: number;
  run?: BombRun;
}

export function releaseBy(
  aircraft: Aircraft,
  table: BomberTable,
  distance: number,
  run?: BombRun,
): NamedInGame<Release> {
  const flick = flickFor(table, aircraft, distance);
  return { aircraft, flick, divisor: table.options['bomb-divisor'], cloud: cloudFlick(table), run };
}

export const cloudLines = ({ cloud }: Release): string[] =>
  cloud ? [`Cloud adds ${plural(cloud, 'hex', 'hexes')} to the flick, so the sticks scatter more`] : [];

export const bomb = resolver('bomb', {
  description: 'Drop the seven sticks',
  suggest: { at: (table) => (table?.scenario ? chartFor(table).targets.map(hexName) : []) },
  namesUnit: (input, table) =>
    countsUnless('height', 'lancaster')(input, table) || (table.scenario !== undefined && input.distance === undefined),
  due: bombingIsDue,
  quick({ distance, height, ...input }, options): Release {
    refuseUnused(input, ['at', 'nudge'], FOR_THE_MAP);
    const flick = flickLength(needed(distance, 'distance'), needed(height, 'height', 'aircraft'));
    return { flick, divisor: options['bomb-divisor'] };
  },
  gather(input, table): NamedInGame<Release> {
    const aircraft = loadedLancaster(table, input.aircraft);
    held(aircraft, 'height', aircraft.track.height, input.height);
    if (!table.scenario) {
      refuseUnused(input, ['at', 'nudge'], FOR_THE_MAP);
      return releaseBy(aircraft, table, needed(input.distance, 'distance'));
    }
    const run = runOrdered(table, aircraft, input.at, input.nudge);
    return releaseBy(aircraft, table, held(aircraft, 'distance to the aim', run.distance, input.distance), run);
  },
  resolve: ({ flick, divisor }, dice) => stickMisses(flick, divisor, dice),
  report(misses, release) {
    const { aircraft, run, flick } = release;
    const near = misses.filter((miss) => miss <= 1).length;
    const where = run ? ` from ${hexName(run.from)}, aiming at ${hexName(run.aim)}` : '';
    return {
      headline: `${nameOf({ aircraft }, 'The Lancaster')} bombs${where}: ${near} of ${STICKS} sticks within a hex of the aim`,
      reasons: [
        `They fall ${misses.join(', ')} hexes from the aim. A longer flick scatters more: this was ${flick} hexes.`,
        ...cloudLines(release),
      ],
      choices: aircraft
        ? undefined
        : [button('Place them', 'fall', { misses: misses.join(' ') }, { style: 'primary' })],
    };
  },
  label: (misses) => `${misses.filter((miss) => miss <= 1).length} of ${STICKS} within a hex of the aim`,
  explain: (release) => [
    `Each stick misses by D6 × ${release.flick} ÷ ${release.divisor} hexes, rounded down. This is our stand-in for tiddlywinks.`,
    ...cloudLines(release),
  ],
  apply(misses, { aircraft: seen, run }, play) {
    const aircraft = inPlay(play, seen);
    const { track } = aircraft;
    const over = run && { chart: chartFor(play), run };
    Object.assign(track, { bombs: over ? 'gone' : 'falling', photo: 'due' });
    const hexes = perform(play, fall, { aircraft, misses, over, options: play.options });
    if (!over) return undefined;
    track.at = over.run.from;
    track.trail.push({ q: track.at.q, r: track.at.r });
    play.state.fires.push(...hexes);
    credit(
      aircraft,
      'bombs',
      pointsFor(
        hexes.map((hex) => buildingAt(over.chart, hex)),
        play.options,
      ),
    );
    return undefined;
  },
});

/** Bombs that have been dropped can be scored at any time. */
function bomberToScore(table: BomberTable, typed: string | undefined): Aircraft {
  if (table.hasUmpire && !table.viewer.umpire) refuse('The umpire judges the fall of bombs in this game.');
  const { agenda, units } = table.view;
  const bombing = units.find(({ id }) => id === agenda[0]?.unit && BOMBING.steps.includes(agenda[0].kind));
  const named = myAircraft(table, typed ?? bombing?.id, 'lancaster');
  return named.track.bombs === 'falling' ? named : loadedLancaster(table, named.id);
}

export const score = move('score', {
  description: 'Score the fall of bombs, or of real tiddlywinks',
  only: 'own',
  due(input, table) {
    const { id, track } = bomberToScore(table, input.aircraft);
    return track.bombs === 'falling' || bombingIsDue({ aircraft: id }, table);
  },
  gather(input, table) {
    const aircraft = bomberToScore(table, input.aircraft);
    if (BUILDINGS.every((building) => input[building] === undefined))
      refuse(`Say how many sticks fell on each kind of building. If all missed, give ${optionName('factory')} as 0.`);
    const hits = BUILDINGS.flatMap((building) => Array<Building>(input[building] ?? 0).fill(building));
    return hits.length <= STICKS
      ? { aircraft, hits }
      : refuse(`That is ${hits.length} sticks, and a Lancaster drops ${STICKS}.`);
  },
  apply({ aircraft: seen, hits }, play) {
    const aircraft = inPlay(play, seen);
    if (aircraft.track.bombs === 'loaded') aircraft.track.photo = 'due';
    aircraft.track.bombs = 'gone';
    reachCoast(play);
    const points = pointsFor(hits, play.options);
    credit(aircraft, 'bombs', points);
    play.tell('everyone', {
      headline: `${aircraft.name}’s bombs score ${signed(points)}`,
      reasons: [`Sticks: ${hitsLine(hits)}`],
      next: aircraft.track.photo === 'due' ? 'Its next move is straight and level, for the photograph' : undefined,
    });
  },
});

export const holdBombs = move('hold-bombs', {
  description: 'Keep the bombs for another run',
  hidden: true,
  gather(input, table) {
    const aircraft = loadedLancaster(table, input.aircraft);
    const [head] = table.view.agenda;
    if (head?.kind !== 'release' || head.unit !== aircraft.id) refuse(`${aircraft.name} is not on its bomb run.`);
    return aircraft;
  },
  apply({ name }, play) {
    play.state.agenda.shift();
    play.tell('everyone', { headline: `${name} holds its bombs` }, 'routine');
  },
});
