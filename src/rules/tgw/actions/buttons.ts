// The buttons of the players' own table. Their forms ask only for what the game cannot see.
import { type Choice, doneButton, inMenu, type Question, type SeatId } from '../../toolkit.ts';
import type { TgwTable } from '../kit.ts';
import { troopsOf } from '../map/handling.ts';
import {
  attackBar,
  enemiesOf,
  freeCrew,
  gunsOf,
  isExposed,
  isFast,
  isLost,
  liesInOtherArc,
  limitsOf,
  mayHaveTakenCover,
  onTheGround,
  turnsLeft,
} from '../records/aircraft.ts';
import { inches } from '../records/describe.ts';
import { aircraftOf, hasAttacked, stepOf, yetToCrash, yetToFly } from '../records/turn.ts';
import { bandOf } from '../resolvers/flight.ts';
import { type Aircraft, type Crewman, type Explosive, MUNITIONS, type TgwUnit } from '../state.ts';
import { button } from './inputs.ts';

export const END_TURN: Choice = doneButton('End my turn');

const MOST_BUTTONS = 8;

export const crewmanName = ({ name, fit }: Aircraft, by: Crewman): string => (fit.crew > 1 ? `${name}’s ${by}` : name);

/** Turns are the players' to keep to the allowance, unless each needs a roll. */
export function speedButton({ id, name, harm, where }: Aircraft): Choice {
  const form = harm.rudder ? (['speed', 'turns', 'leaves'] as const) : (['speed', 'leaves'] as const);
  return button(`${where === 'landed' ? 'Take off' : 'Move'} ${name}`, 'speed', { aircraft: id }, { form });
}

export const blastButton = (weapon: Explosive): Choice =>
  button('Resolve the blast', 'blast', { weapon }, { form: ['under', 'partly'] });

const blastOnUnit = (label: string, weapon: Explosive): Choice =>
  button(label, 'blast', { weapon }, { form: ['target', 'under', 'partly', 'cover'] });

const coverField = (units: readonly TgwUnit[]): 'cover'[] => (units.some(mayHaveTakenCover) ? ['cover'] : []);

const fewButtons = (choices: readonly Choice[]): Choice[] => [
  ...choices.slice(0, MOST_BUTTONS),
  ...inMenu('More…', choices.slice(MOST_BUTTONS)),
];

function flightButtons(flight: readonly Aircraft[], optional: readonly Choice[]): Choice[] {
  const again = flight.flatMap((aircraft) => {
    const { id, name, speed } = aircraft;
    const legal = speed !== null && speed <= limitsOf(aircraft, false).most;
    return legal ? button(`${name}: ${inches(speed)} again`, 'speed', { aircraft: id, speed }) : [];
  });
  const landings = flight.map(({ id, name, harm }) =>
    button(`Land ${name}`, 'land', { aircraft: id }, { form: harm.rudder ? ['speed', 'turns'] : ['speed'] }),
  );
  return [...fewButtons([...flight.map(speedButton), ...optional, ...again]), ...inMenu('Land on a runway…', landings)];
}

/** The only target needs no menu. With none, the shot is at something that the game does not track. */
function shot(label: string, order: Choice, targets: readonly TgwUnit[], sort: string): Choice {
  const [target, another] = targets;
  const input = { ...order.input, target: target?.id };
  return {
    ...order,
    label: `${label} ${target && !another ? target.name : sort}`,
    input,
    form: [...(another ? ['target'] : []), 'range', ...coverField(targets)],
  };
}

function attackButtons(table: TgwTable, aircraft: Aircraft): Choice[] {
  const { id, name, left, speed } = aircraft;
  const crew = freeCrew(aircraft);
  if (isLost(aircraft) || speed === null || crew.length === 0) return [];
  const canDrop = !attackBar(aircraft, 'drop', table.options) && !isFast(aircraft);
  const drops = MUNITIONS.filter((weapon) => canDrop && left[weapon] > 0).map((weapon) =>
    button(`${name} drops a ${weapon}`, 'drop', { aircraft: id, weapon }),
  );
  if (attackBar(aircraft, 'fire', table.options)) return drops;
  const enemies = enemiesOf(table, aircraft);

  const shots = crew
    .filter((by) => gunsOf(aircraft, by) > 0 || bandOf(speed) === 'slow')
    .flatMap((by) => {
      const [man, input] = [crewmanName(aircraft, by), { aircraft: id, by }];
      const inArc = enemies.filter(
        (enemy) => gunsOf(aircraft, by) === 0 || !liesInOtherArc(aircraft, by, enemy.id, table.options),
      );
      const aloft = inArc.filter((enemy) => !onTheGround(enemy));
      const strafe = shot(`${man} strafes`, button('', 'strafe', input), inArc.filter(onTheGround), 'the ground');
      if (aloft.length === 0) return strafe;
      return [shot(`${man} fires at`, button('', 'dogfight', input), aloft, 'an aircraft'), strafe];
    });
  return [...drops, ...shots];
}

function groundFireButtons(table: TgwTable, seat: SeatId): Choice[] {
  return troopsOf(table, seat).flatMap((troops) => {
    const { id, name, weapons, fired, pinned } = troops;
    const targets = enemiesOf(table, troops).filter(({ kind }) => kind === 'aircraft');
    if (weapons === 0 || fired || pinned !== 'no' || targets.length === 0) return [];
    return shot(`${name}: fire at`, button('', 'ground-fire', { unit: id }), targets, 'an aircraft');
  });
}

/** A marker can cover more units than the one that it has been resolved on. */
function furtherBlasts({ view }: TgwTable, flight: readonly Aircraft[]): Choice[] {
  const markers = flight.flatMap(({ thisTurn }) => thisTurn.markers ?? []);
  const open = markers.filter(
    ({ caught }) => caught.length > 0 && view.units.some((unit) => isExposed(unit) && !caught.includes(unit.id)),
  );
  return open.map(({ weapon }) => blastOnUnit(`Another unit is under the ${weapon}`, weapon));
}

const rudderButtons = (flight: readonly Aircraft[]): Choice[] =>
  flight
    .filter((each) => each.harm.rudder && each.thisTurn.moved && !isLost(each) && turnsLeft(each) > 0)
    .map(({ id, name }) => button(`${name} tries a turn`, 'rudder', { aircraft: id }));

/** What a side can do at the step that it has reached. */
export function goChoices(table: TgwTable, { seat }: Question): Choice[] {
  const { view } = table;
  const step = stepOf(view, seat);
  const flight = aircraftOf(view, seat);
  const blasts = furtherBlasts(table, flight);
  if (step === 'crash') {
    const crashes = yetToCrash(view, seat).map(({ id, name }) => button(`Crash ${name}`, 'crash', { aircraft: id }));
    return fewButtons([...crashes, ...blasts]);
  }
  const movable = hasAttacked(view, seat) ? [] : flight;
  const parked = movable.filter((each) => each.where === 'landed' && !isLost(each) && !each.thisTurn.moved);
  const optional = [...blasts, ...rudderButtons(movable), ...parked.map(speedButton)];
  if (step === 'fly') return flightButtons(yetToFly(view, seat), optional);
  const attacks = [...flight.flatMap((each) => attackButtons(table, each)), ...groundFireButtons(table, seat)];
  return [...fewButtons([...optional, ...attacks]), button(`End ${seat}’s turn`, 'done', { seat })];
}

export function blastChoices({ view }: TgwTable): Choice[] {
  const [step] = view.agenda;
  if (step?.kind !== 'blast') return [];
  const { weapon } = step;
  const exposed = view.units.filter(isExposed);
  const bursts = exposed.map((unit) =>
    button(
      `Blast on ${unit.name}`,
      'blast',
      { weapon, target: unit.id },
      { form: ['under', 'partly', ...coverField([unit])] },
    ),
  );
  return [
    ...(bursts.length > MOST_BUTTONS ? [blastOnUnit('Resolve the blast', weapon)] : bursts),
    button('Nobody is under it', 'clear', {}),
  ];
}
