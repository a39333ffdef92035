// The buttons of the players' own table. They go in the channel, so no pilot's log may shape them.
import { type Choice, capitalised, doneButton, MOST_IN_MENU, type Sequence, unitById } from '../../toolkit.ts';
import { coastInDoubt } from '../actions/coast.ts';
import { NEXT_CHIT } from '../actions/crews.ts';
import { LEVELS } from '../actions/dodging.ts';
import { button } from '../actions/inputs.ts';
import { NO_FLAK } from '../actions/moving.ts';
import { TRYING } from '../actions/piloting.ts';
import { mustBeBeside } from '../actions/spotting.ts';
import { undrawn } from '../go.ts';
import type { BomberKit, BomberTable } from '../kit.ts';
import { DODGE_LEVELS, DODGE_WAYS } from '../map/plans.ts';
import { isStalled, rivalsOf, type Seen } from '../records/aircraft.ts';
import { BUILDINGS } from '../resolvers/bombs.ts';
import { CHANGE_NAMES, CHANGES, LANDING_SPEED, TYPES } from '../resolvers/flying.ts';
import { askForBombRun, bearingsCovered, shotsOpen } from './questions.ts';

const MOST_SHOT_BUTTONS = 2;

function onward({ view }: BomberTable, seat: string): Choice[] {
  if (undrawn(view.units).length > 0) return [NEXT_CHIT];
  if (!coastInDoubt(view)) return [doneButton('End the round', seat)];
  return [
    button('End the round: coast not reached', 'coast', { reached: false }),
    button('End the round: coast reached', 'coast', { reached: true }),
  ];
}

function rolls({ view }: BomberTable, { id, kind, track }: Seen): Choice[] {
  if (track.go.changed) return [];
  const input = { aircraft: id };
  const { stallingSpeed, topSpeed, ceiling } = TYPES[kind];
  const open = CHANGE_NAMES.filter((change) => {
    const { factor, by } = CHANGES[change];
    const then = track[factor] + by;
    if (factor === 'speed') return then >= stallingSpeed && then <= topSpeed;
    return then >= 1 && then <= ceiling && track.photo !== 'due' && !(by > 0 && view.weather.icing);
  });
  const changes = open.map((change) => button(capitalised(TRYING[change]), 'change', { ...input, change }));
  // A glider may land from any height.
  const mayLand = kind === 'lancaster' && track.speed === LANDING_SPEED && track.photo !== 'due';
  return [...(track.go.fired.length > 0 ? [] : changes), ...(mayLand ? [button('Land', 'land', input)] : [])];
}

function shots(table: BomberTable, aircraft: Seen): Choice[] {
  const input = { aircraft: aircraft.id };
  const open = shotsOpen(table, aircraft);
  if (open.length > MOST_IN_MENU) return [button('Open fire…', 'open-fire', input, { form: ['target', 'bearing'] })];
  const more = open.length > MOST_SHOT_BUTTONS ? { menu: 'Fire at the next hex…' } : {};
  return open.map(({ target, bearing }) =>
    button(`Fire at ${target.name}, ${bearing}`, 'open-fire', { ...input, target: target.id, bearing }, more),
  );
}

/** The form opens on the answers of a quiet move. */
function moves({ view }: BomberTable, aircraft: Seen): Choice[] {
  const { id, track } = aircraft;
  const rivals = rivalsOf(aircraft, view.units);
  const quiet = {
    flak: NO_FLAK,
    ...(rivals.some((rival) => Math.abs(rival.track.height - track.height) <= 1) && { contact: false }),
    ...(track.bombs === 'loaded' && { 'lined-up': false }),
  };
  const steering = track.photo === 'due' || isStalled(aircraft) ? [] : (['turns', 'heading'] as const);
  const form = [...steering, ...(Object.keys(quiet) as (keyof typeof quiet)[])];
  const input = { aircraft: id, turns: 0, ...quiet };
  return [button('Move…', 'move', input, { form }), button('Straight on, nothing near', 'move', input)];
}

function fly(table: BomberTable, aircraft: Seen): Choice[] {
  const input = { aircraft: aircraft.id };
  const log = button('Pilot’s log', 'log', input);
  if (isStalled(aircraft) && !aircraft.track.go.changed) return [button('Pull out', 'stall', input), log];
  const leaving = aircraft.kind === 'ju88' ? [button('Leave the table', 'leave', input)] : [];
  return [...moves(table, aircraft), ...rolls(table, aircraft), ...leaving, log, ...shots(table, aircraft)];
}

function flak(_table: BomberTable, { id }: Seen): Choice[] {
  const input = { aircraft: id };
  return [button('Flak…', 'flak', input, { form: ['range', 'more'] }), button('No flak in range', 'no-flak', input)];
}

function spot(table: BomberTable, aircraft: Seen): Choice[] {
  const [head] = table.view.agenda;
  if (head?.kind !== 'spot') return [];
  const input = { aircraft: aircraft.id };
  const fighter = unitById(table.view, head.fighter);
  return [
    button(mustBeBeside(table, aircraft, fighter) ? 'Do not look' : 'Not next to it', 'no-fighter', input),
    ...bearingsCovered(aircraft, fighter).map((bearing) =>
      button(`It is ${bearing}`, 'spot', { ...input, fighter: head.fighter, bearing }),
    ),
  ];
}

function dodge({ view }: BomberTable, { id, kind, track }: Seen): Choice[] {
  const levels = DODGE_LEVELS.filter((level) => {
    const height = track.height + LEVELS[level];
    return height >= 1 && height <= TYPES[kind].ceiling && !(level === 'climb' && view.weather.icing);
  });
  const dodges = DODGE_WAYS.flatMap((way) =>
    levels.map((level) => button(`${capitalised(way)}, ${level}`, 'dodge', { aircraft: id, way, level })),
  );
  return [button('Hold the course', 'dodge', { aircraft: id, way: 'stay' }), ...dodges];
}

const bombRun = (table: BomberTable, aircraft: Seen): Choice[] => [
  ...onward(table, aircraft.seat),
  ...(askForBombRun(table, aircraft) ? [button('Bomb run', 'aim', { aircraft: aircraft.id })] : []),
];

const scoring = (label: string, { id }: Seen): Choice =>
  button(label, 'score', { aircraft: id }, { form: [...BUILDINGS] });

type Decisions = Sequence<BomberKit>['decisions'];

const forItsAircraft =
  (choices: (table: BomberTable, aircraft: Seen) => Choice[]): Decisions[string] =>
  (table, { unit = '' }) =>
    choices(table, unitById(table.view, unit));

export const ownDecisions: Decisions = {
  deploy: forItsAircraft((_table, { id }) => [
    button('Deploy', 'deploy', { aircraft: id }),
    button('Not this round', 'stand-by', { aircraft: id }),
  ]),
  chit: (table, { seat }) =>
    table.view.units.length > 0
      ? onward(table, seat)
      : (['lancaster', 'ju88'] as const).map((kind) =>
          button(`Add a ${TYPES[kind].name}…`, `add ${kind}`, {}, { form: ['name', 'speed', 'height'] }),
        ),
  fly: forItsAircraft(fly),
  flak: forItsAircraft(flak),
  spot: forItsAircraft(spot),
  dodge: forItsAircraft(dodge),
  fire: forItsAircraft((table, aircraft) => [...bombRun(table, aircraft), ...shots(table, aircraft)]),
  'bomb-run': forItsAircraft(bombRun),
  bomb: forItsAircraft((_table, aircraft) => [
    button('Roll the sticks…', 'bomb', { aircraft: aircraft.id }, { form: ['distance'] }),
    scoring('Enter tiddlywinks…', aircraft),
    button('Hold the bombs', 'hold-bombs', { aircraft: aircraft.id }),
  ]),
  score: forItsAircraft((_table, aircraft) => [scoring('Score them…', aircraft)]),
};
