import type { Action, InputOf, Report } from '../../toolkit.ts';
import { hundredths, ownUnits, pathFault, plural, refuse, slash, unitById, wantActor } from '../../toolkit.ts';
import type { TgwKit, TgwTable } from '../kit.ts';
import {
  evasionOf,
  type Flown,
  limitsOf,
  recordMove,
  refuseLost,
  turnsAllowed,
  turnsLeft,
} from '../records/aircraft.ts';
import { inches, speedText } from '../records/describe.ts';
import { hasAttacked, isAt, leadIfFirst } from '../records/turn.ts';
import { BANDS, bandOf, RUDDER_NEEDS, SHARPEST_TURN, tryTurns } from '../resolvers/flight.ts';
import type { Aircraft } from '../state.ts';
import { aircraftFor, dueAt } from './attacker.ts';
import { END_TURN, speedButton } from './buttons.ts';
import type { MOVE_FIELDS } from './inputs.ts';
import { resolver } from './inputs.ts';

interface Entered extends Flown {
  name: string;
  aircraft?: Aircraft;
  takesOff: boolean;
}

function checked(move: Entered): Entered {
  const { name, aircraft, speed, turns } = move;
  const limits = limitsOf(aircraft, move.ends === 'landed' || move.takesOff);
  const legs = [
    { turn: 0, distance: speed },
    ...Array.from({ length: turns }, () => ({ turn: SHARPEST_TURN, distance: 0 })),
  ];
  const fault = pathFault({ unit: 'in' }, limits, legs)?.replace('that path', 'that move');
  return fault ? refuse([`${name} ${fault}.`, limits.because].filter(Boolean).join(' ')) : move;
}

/** Shooting follows movement. A side with the table to itself, or a move that was waved through, is let off. */
function mover(table: TgwTable, typed: string | undefined): Aircraft {
  if (table.scenario)
    refuse(`On the bot’s table, take off with ${slash('/tgw fly')}, and land with ${slash('/tgw fly land:true')}.`);
  const aircraft = aircraftFor(table, typed);
  const { name, seat, thisTurn, where } = aircraft;
  refuseLost(aircraft);
  if (thisTurn.acted.length > 0) refuse(`${name} has attacked, so its move for this turn is over.`, [END_TURN]);
  if ((thisTurn.moved || where === 'landed') && table.playing.length > 1 && hasAttacked(table.view, seat))
    refuse(`${seat} has begun shooting, so it is too late to move ${name} this turn.`, [END_TURN]);
  return aircraft;
}

const unmoved = (table: TgwTable): Aircraft[] =>
  ownUnits(table, 'aircraft').filter((each) => !each.thisTurn.moved && isAt(table, each, 'fly'));

/** Nothing compels a take-off, so a side with only parked aircraft is already at its attacks. */
const parked = (table: TgwTable): Aircraft[] =>
  ownUnits(table, 'aircraft').filter(
    (each) => each.where === 'landed' && !each.thisTurn.moved && isAt(table, each, 'fly', 'attack'),
  );

const turnsMade = (tries: readonly boolean[]): string => `${plural(tries.filter(Boolean).length, 'turn')} made`;

const FAILED_TURN = 'A failed turn is used up, and the aircraft carries straight on';
const AT_SPEED = {
  slow: 'It may fire any weapon, or drop with half scatter',
  medium: 'It may fire its guns, or drop with full scatter',
  fast: 'It may fire its guns but drop nothing, and takes only glancing hits',
};

function moveReport(tries: readonly boolean[], { name, aircraft, speed, ends, takesOff }: Entered): Report {
  const band = bandOf(speed);
  const allowed = turnsAllowed(band, aircraft);
  const verb = takesOff ? 'takes off and flies' : aircraft?.where === 'off-table' ? 'returns and flies' : 'flies';
  const ending = ends === 'landed' ? ' and lands' : ends === 'off-table' ? ' and leaves the table' : '';
  const reasons = [allowed > 0 ? `Up to ${plural(allowed, 'turn')} of ${SHARPEST_TURN}°` : 'It may not turn'];
  if (aircraft?.harm.rudder && allowed > 0) reasons.push(`Its rudder is damaged: each turn needs ${RUDDER_NEEDS}+`);
  if (tries.length > 0) reasons.push(`${turnsMade(tries)} of ${tries.length}. ${FAILED_TURN}`);
  if (takesOff || ends === 'landed') reasons.push('Only on a runway, and with no attack this turn');
  else if (ends === 'off-table')
    reasons.push(`It returns next turn where it left, at ${inches(BANDS.slow.upTo)} or less`);
  else if (aircraft && evasionOf(aircraft) === 'straight-no-attacks')
    reasons.push('Nobody aboard may attack this turn');
  else reasons.push(AT_SPEED[band]);
  return { headline: `${name} ${verb} ${speedText(speed)}${ending}`, reasons };
}

function moveAction(name: 'speed' | 'land' | 'take-off', description: string): Action<TgwKit> {
  const entered = (input: InputOf<typeof MOVE_FIELDS> & { leaves?: boolean }, aircraft?: Aircraft): Entered =>
    checked({
      name: aircraft?.name ?? 'The aircraft',
      aircraft,
      speed: hundredths(input.speed),
      turns: input.turns ?? 0,
      ends: name === 'land' ? 'landed' : input.leaves ? 'off-table' : 'flying',
      takesOff: name === 'take-off' || aircraft?.where === 'landed',
    });
  const movers = name === 'take-off' ? parked : unmoved;
  return resolver(name, {
    description,
    // On the bot's table the other two are left to a refusal that says how to land or take off there.
    only: name === 'speed' ? 'own' : undefined,
    due: dueAt('fly', 'attack'),
    namesUnit: ({ aircraft }, table) =>
      aircraft !== undefined || (!table.scenario && (isAt(table, undefined, 'fly') || movers(table).length > 0)),
    quick: (input) => entered(input),
    gather(input, table) {
      // Only an aircraft that is named has its move entered again.
      if (input.aircraft === undefined)
        wantActor('aircraft', movers(table), 'You have no aircraft that can make that move.');
      const aircraft = mover(table, input.aircraft);
      if (aircraft.thisTurn.settled) refuse(`${aircraft.name} has already moved this turn.`, [END_TURN]);
      if (name === 'take-off' && aircraft.where !== 'landed') refuse(`${aircraft.name} is already in the air.`);
      if (name === 'land' && aircraft.where === 'landed') refuse(`${aircraft.name} is already on the ground.`);
      return entered(input, aircraft);
    },
    resolve: ({ aircraft, turns }, dice) => tryTurns(aircraft?.harm.rudder ? turns : 0, dice),
    report: moveReport,
    label: (tries) => (tries.length > 0 ? turnsMade(tries) : 'The move needs no dice'),
    apply(_tries, move, play) {
      const aircraft = unitById(play.state, move.aircraft?.id ?? '', 'aircraft');
      leadIfFirst(play, aircraft.seat);
      recordMove(aircraft, move);
      return undefined;
    },
  });
}

const rudder = resolver('rudder', {
  description: 'Try to turn with a damaged rudder',
  only: 'own',
  due: dueAt('fly', 'attack'),
  quick: ({ turns = 1 }) => ({ name: 'The aircraft', turns }),
  gather({ aircraft: typed, turns = 1 }, table) {
    const aircraft = mover(table, typed);
    const { id, name, speed, harm, thisTurn } = aircraft;
    if (!harm.rudder) refuse(`${name}’s rudder is sound, so it turns without a roll.`);
    if (!thisTurn.moved || speed === null)
      refuse(`Enter ${name}’s speed for this turn first.`, [speedButton(aircraft)]);
    const left = turnsLeft(aircraft);
    if (turns > left) refuse(`${name} has ${plural(left, 'turn')} left in this move.`);
    return { id, name, turns };
  },
  resolve: ({ turns }, dice) => tryTurns(turns, dice),
  report: (tries, { name }) => ({
    headline: `${name} ${tries.length > 1 ? `tries ${tries.length} turns: ${turnsMade(tries)}` : tries[0] ? 'turns' : 'fails to turn'}`,
    reasons: [`A damaged rudder needs ${RUDDER_NEEDS}+. ${FAILED_TURN}`],
  }),
  label: turnsMade,
  apply(_tries, { id, turns }, play) {
    const aircraft = unitById(play.state, id, 'aircraft');
    aircraft.thisTurn.turns += turns;
    aircraft.thisTurn.settled = true;
    return undefined;
  },
});

export const MOVE_ACTIONS: Action<TgwKit>[] = [
  moveAction('speed', 'Enter a move on your own table'),
  rudder,
  moveAction('land', 'Land, on your own table'),
  moveAction('take-off', 'Take off, on your own table'),
];
