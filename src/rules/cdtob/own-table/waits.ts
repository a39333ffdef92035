// What each step waits for on the players' own table. All of it follows from the record, and none from the agenda.
import { type Question, type SeatId, unitsOfKind } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import {
  airOrder,
  enemyFighterOver,
  isStriker,
  linesDue,
  overTable,
  patrolsOf,
  usualMission,
  whyCannotFly,
} from '../records/sorties.ts';
import { enemyGuns, has, hasShot, standsInPlay } from '../records/stands.ts';
import { stepsOfTurn } from '../records/turn.ts';
import { type Aircraft, type Decision, opponentOf, type Stand, type State, type Step, sideRecord } from '../state.ts';

export type Placing = Decision & { kind: 'spot' | 'fighters' | 'attack' };

export function ownSteps({ view, seats }: CdtobTable): Step[] {
  const ground = view.initiative ? [view.initiative, opponentOf(seats, view.initiative)] : seats;
  return [{ kind: 'arrivals' }, ...stepsOfTurn(ground, airOrder(view, seats) ?? ground)];
}

export const placingOf = ({ profile: { role }, seat }: Aircraft): Placing => ({
  kind: role === 'spotter' ? 'spot' : role === 'fighter' ? 'fighters' : 'attack',
  seat,
});

export const placeInTurn = (table: CdtobTable, step: Step): number =>
  ownSteps(table).findIndex(({ kind, seat }) => kind === step.kind && seat === step.seat);

const placed = (state: State): Aircraft[] =>
  unitsOfKind(state, 'aircraft').filter(({ sortie }) => sortie?.mission && sortie.mission !== 'home');

/** Redirection, an attack, a fight or a morale test has been rolled. */
export const strikesBegun = (state: State): boolean =>
  placed(state).some(({ sortie }) => sortie?.mission !== 'spot' && (sortie?.point || sortie?.end)) ||
  standsInPlay(state).some((stand) => has(stand, 'tested'));

/** Whether something has been done that belongs after this step. */
export function isPast(table: CdtobTable, step: Step): boolean {
  const place = placeInTurn(table, step);
  const others = [...new Set(placed(table.view).map((aircraft) => placeInTurn(table, placingOf(aircraft))))];
  return strikesBegun(table.view) || others.some((other) => other > place);
}

/** Why a side can no longer bring an aircraft that is on call for this step, if it cannot. */
export function whyTooLate(table: CdtobTable, step: Placing): string | undefined {
  if (isPast(table, step))
    return 'the order is spotters, A’s fighters, B’s fighters, A’s attack aircraft, B’s, and then the strikes';
  if (sideRecord(table.view, step.seat).passed?.includes(step.kind)) return `${step.seat} has passed`;
  const caller = placed(table.view).find(
    ({ seat, sortie }) => seat !== step.seat && sortie?.mission === 'spot' && sortie.end === 'acted',
  );
  return step.kind === 'fighters' && caller ? `${caller.name} has called fire under an empty sky` : undefined;
}

const isOnCall = ({ arrival, sortie, lost }: Aircraft): boolean => !arrival && !sortie && !lost;

/** Those that have arrived and have no mission yet, and those on call that could still come. */
export function toPlace(table: CdtobTable, step: Placing): Aircraft[] {
  const { view } = table;
  const late = whyTooLate(table, step) || (step.kind === 'spot' && enemyFighterOver(view, step.seat));
  return unitsOfKind(view, 'aircraft').filter((aircraft) => {
    if (aircraft.seat !== step.seat || placingOf(aircraft).kind !== step.kind || aircraft.lost) return false;
    if (aircraft.sortie) return !aircraft.sortie.mission && !aircraft.sortie.end;
    return isOnCall(aircraft) && !late && !whyCannotFly(view, aircraft, usualMission(aircraft.profile));
  });
}

export const onCall = (table: CdtobTable, step: Placing): Aircraft[] => toPlace(table, step).filter(isOnCall);

export const arrivalsDue = (table: CdtobTable): boolean =>
  !table.view.arrivalsRolled && linesDue(table.view, table.turn).length > 0 && !isPast(table, { kind: 'arrivals' });

export const initiativeDue = (table: CdtobTable): boolean =>
  !airOrder(table.view, table.seats) &&
  table.seats.every((seat) => (['fighters', 'attack'] as const).some((kind) => toPlace(table, { kind, seat }).length));

const flying = (state: State): Aircraft[] => overTable(state).filter(({ sortie }) => !sortie?.end);

/** It has strayed, and only the tape can say whether that is under an unanswered patrol. */
export const mayBeBarred = ({ view, seats, options }: CdtobTable, { seat, sortie }: Aircraft): boolean =>
  sortie?.point === 'alternative' &&
  !sortie.shotAt &&
  options['divert-under-patrol'] &&
  patrolsOf(view, opponentOf(seats, seat)).length > 0;

/** The guns that have a shot, and of which the defender has not said whether they bear on it. */
export const gunsOwed = (state: State, { seat, sortie }: Aircraft): Stand[] =>
  enemyGuns(state, seat).filter((gun) => hasShot(gun) && (!sortie?.shotAt || sortie.unmeasured?.includes(gun.id)));

/** The enemy fighters on call that could still go up, and stop this spotter. */
export const interceptors = (table: CdtobTable, { seat, sortie }: Aircraft): Aircraft[] =>
  sortie?.mission === 'spot' && !sortie.shotAt
    ? onCall(table, { kind: 'fighters', seat: opponentOf(table.seats, seat) })
    : [];

export function awaitsDefender(table: CdtobTable, aircraft: Aircraft): boolean {
  if (!aircraft.sortie || aircraft.sortie.end) return false;
  return (
    gunsOwed(table.view, aircraft).length > 0 ||
    mayBeBarred(table, aircraft) ||
    interceptors(table, aircraft).length > 0
  );
}

/** Patrols that have not fought, and have no opponent named for the end of the turn. */
export const unpaired = (state: State, seat: SeatId): Aircraft[] =>
  patrolsOf(state, seat).filter(({ sortie, lost }) => !lost && !sortie?.end && !sortie?.foe);

/** A point lay under both sides' patrols, none has been paired, and this is the last of its side that could be. */
export function mustOverlap({ view, seats }: CdtobTable, { id, seat }: Aircraft): boolean {
  const patrols = seats.flatMap((side) => patrolsOf(view, side));
  return (
    placed(view).some(({ sortie }) => sortie?.contested) &&
    !patrols.some(({ sortie }) => sortie?.foe || sortie?.end) &&
    patrols.every((other) => other.seat !== seat || other.id === id || other.sortie?.foe === null)
  );
}

const ask = (seat: SeatId, kind: string, question: string, more?: Partial<Question>): Question => ({
  seat,
  kind,
  question,
  open: true,
  ...more,
});

const firstOfEachSeat = ({ seats }: CdtobTable, aircraft: readonly Aircraft[]): Aircraft[] =>
  seats.flatMap((seat) => aircraft.find((each) => each.seat === seat) ?? []);

function askDefender(table: CdtobTable, aircraft: Aircraft): Question {
  const { id, name, seat } = aircraft;
  const defender = opponentOf(table.seats, seat);
  const guns = gunsOwed(table.view, aircraft);
  const stoppable = mayBeBarred(table, aircraft) || interceptors(table, aircraft).length > 0;
  const question = [
    stoppable && `say whether a fighter stops ${name}`,
    guns.length > 0 &&
      (aircraft.sortie?.shotAt
        ? `say whether ${namesOf(guns)} can fire at ${name}`
        : `fire every gun that bears on ${name}`),
  ]
    .filter(Boolean)
    .join(', or else ');
  return ask(defender, 'flak', question, { unit: id, owedTo: [defender] });
}

function askOwner(table: CdtobTable, { id, seat }: Aircraft, kind: string, question: string): Question {
  return ask(seat, kind, question, { unit: id, owedTo: [opponentOf(table.seats, seat)] });
}

function spotQuestions(table: CdtobTable, seat: SeatId): Question[] {
  const up = flying(table.view).filter((each) => each.seat === seat && each.sortie?.mission === 'spot');
  const [spotter] = isPast(table, { kind: 'spot', seat }) || enemyFighterOver(table.view, seat) ? [] : up;
  const exposed = spotter && up.find((each) => awaitsDefender(table, each));
  if (exposed) return [askDefender(table, exposed)];
  const waiting = toPlace(table, { kind: 'spot', seat });
  if (waiting.length > 0) return [ask(seat, 'spot', `place the spotter ${namesOf(waiting)}, or pass`)];
  return spotter ? [ask(seat, 'call-fire', `call fire from ${spotter.name}, or pass`, { unit: spotter.id })] : [];
}

function smokeQuestions(table: CdtobTable, seat: SeatId): Question[] {
  const { battery, smoke, passed } = sideRecord(table.view, seat);
  if (!battery || smoke || passed?.includes('smoke') || isPast(table, { kind: 'move', seat })) return [];
  const wanted = toPlace(table, { kind: 'attack', seat }).length > 0;
  return wanted ? [ask(seat, 'smoke', 'request smoke on a target point, or pass')] : [];
}

function fighterQuestions(table: CdtobTable, seat: SeatId): Question[] {
  const waiting = toPlace(table, { kind: 'fighters', seat });
  if (waiting.length === 0) return [];
  const owed = waiting.some(({ sortie }) => sortie) && { owedTo: [seat] };
  return [ask(seat, 'fighters', `place ${namesOf(waiting)}, once ground movement is over`, { ...owed })];
}

/** The bot need not be told of the counters for aircraft that have arrived, only whether any on call join them. */
function attackQuestions(table: CdtobTable, seat: SeatId): Question[] {
  const waiting = onCall(table, { kind: 'attack', seat });
  return waiting.length > 0 ? [ask(seat, 'attack', `mark target points for ${namesOf(waiting)}, or pass`)] : [];
}

/** The parts of the strikes, each of which is over for every aircraft before the next begins. */
export const PHASES = ['redirect', 'flak', 'strike', 'fight'] as const;
export type Phase = (typeof PHASES)[number];

function strikeQuestions(table: CdtobTable): Question[] {
  const { view, seats } = table;
  const strikers = flying(view).filter(isStriker);
  const unsettled = firstOfEachSeat(
    table,
    strikers.filter(({ sortie }) => !sortie?.point && !sortie?.shotAt),
  );
  const first = unsettled.length > 1 ? airOrder(view, seats)?.[0] : undefined;
  const marked = `once the target points${first ? ` (${first}’s first)` : ''} and their alternatives are marked`;
  if (unsettled.length > 0)
    return unsettled.map((each) => askOwner(table, each, 'redirect', `roll for ${each.name}’s point, ${marked}`));
  const exposed = strikers.filter((each) => awaitsDefender(table, each));
  if (exposed.length > 0) return firstOfEachSeat(table, exposed).map((each) => askDefender(table, each));
  if (strikers.length > 0)
    return firstOfEachSeat(table, strikers).map((each) => askOwner(table, each, 'strike', `attack with ${each.name}`));
  const free = seats.map((seat) => unpaired(view, seat));
  const unsure = free.flat().findLast(({ sortie }) => sortie?.foe === undefined);
  const settled = free.some((side) => side.every(({ sortie }) => sortie?.foe === null));
  return unsure && !settled ? [askOwner(table, unsure, 'fight', `say which patrol ${unsure.name}’s overlaps`)] : [];
}

export function ownQuestions(table: CdtobTable, step: Step): Question[] {
  const { seats, view, playing } = table;
  const asked = playing.length > 0 ? playing : seats;
  switch (step.kind) {
    case 'arrivals': {
      const roll = arrivalsDue(table) ? 'arrivals' : initiativeDue(table) && 'initiative';
      return roll ? asked.slice(0, 1).map((seat) => ask(seat, roll, `roll ${roll}`, { owedTo: seats })) : [];
    }
    case 'spot':
      return spotQuestions(table, step.seat);
    case 'smoke':
      return smokeQuestions(table, step.seat);
    case 'fighters':
      return fighterQuestions(table, step.seat);
    case 'attack':
      return attackQuestions(table, step.seat);
    case 'strikes':
      return strikeQuestions(table);
    case 'fire':
      // Ground fire is simultaneous.
      return asked
        .filter((seat) => !sideRecord(view, seat).passed?.includes('fire'))
        .map((seat) => ask(seat, 'fire', 'finish the turn on the ground', { lasting: true, deliberate: true }));
    default:
      return [];
  }
}
