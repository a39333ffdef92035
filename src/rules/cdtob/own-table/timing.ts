// Whether an order comes at its moment, on the players' own table.
import { listed, type Question, refuse, type SeatId, speaksFor, turnButton } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { placeChoice, unitMeant } from '../records/sorties.ts';
import { type Aircraft, opponentOf, type Step } from '../state.ts';
import { onCall, ownQuestions, PHASES, type Phase, placeInTurn, placingOf, toPlace, whyTooLate } from './waits.ts';

export function questionsNow(table: CdtobTable): Question[] {
  const [step] = table.view.agenda;
  return step ? ownQuestions(table, step) : [];
}

/** Nothing that comes before this step, or this part of the strikes, is still awaited. */
export function hasReached(table: CdtobTable, moment: Step | Phase): boolean {
  const [step] = table.view.agenda;
  if (!step) return true;
  if (typeof moment !== 'string') return placeInTurn(table, step) >= placeInTurn(table, moment);
  if (step.kind !== 'strikes') return hasReached(table, { kind: 'strikes' });
  const earlier: readonly string[] = PHASES.slice(0, PHASES.indexOf(moment));
  return !questionsNow(table).some(({ kind }) => earlier.includes(kind));
}

export function refuseNow(table: CdtobTable): never {
  const waits = questionsNow(table).map(({ seat, question }) => `${seat} to ${question}`);
  return refuse(`Not now: the game is waiting for ${listed(waits)}.`, [turnButton()]);
}

export const arrivalsOver = (table: CdtobTable): boolean => table.view.agenda[0]?.kind !== 'arrivals';

/** Somebody else would lose if this seat cut a corner. An umpire, one typist or a player with no enemy may cut it. */
export function isOpposed({ view, seats, playing, viewer }: CdtobTable, seat: SeatId): boolean {
  return [seat, opponentOf(seats, seat)].some(
    (side) => !speaksFor(viewer, side) && (playing.includes(side) || view.units.some((unit) => unit.seat === side)),
  );
}

/** One that is on call, or a fighter, is placed by its first order. Other attackers need only have arrived. */
export const needsPlacing = (aircraft: Aircraft): boolean =>
  !aircraft.sortie?.mission && (!aircraft.sortie || placingOf(aircraft).kind !== 'attack');

/** For an order that names an aircraft. If it is not over the table, no waiting would help, so `gather` answers. */
export function isDueFor(table: CdtobTable, typed: string | undefined, phase: Phase): boolean {
  const aircraft = unitMeant(table, typed);
  if (!aircraft) return true;
  if (needsPlacing(aircraft)) return hasReached(table, placingOf(aircraft));
  return placingOf(aircraft).kind === 'spot' || Boolean(aircraft.sortie?.end) || hasReached(table, phase);
}

export function refuseIfLate(table: CdtobTable, aircraft: Aircraft): void {
  const why = !aircraft.sortie && isOpposed(table, aircraft.seat) && whyTooLate(table, placingOf(aircraft));
  if (why) refuse(`It is too late for ${aircraft.name} this turn: ${why}.`);
}

/** A strike may place its own aircraft, if that is the last that has to be placed. */
export function requireLastToPlace(table: CdtobTable, aircraft: Aircraft): void {
  if (!needsPlacing(aircraft)) return;
  refuseIfLate(table, aircraft);
  const seat = opponentOf(table.seats, aircraft.seat);
  const waiting = [
    ...table.seats.flatMap((side) => toPlace(table, { kind: 'fighters', seat: side }).filter(({ sortie }) => sortie)),
    ...(isOpposed(table, aircraft.seat) ? (['fighters', 'attack'] as const) : []).flatMap((kind) =>
      onCall(table, { kind, seat }),
    ),
  ].filter(({ id }) => id !== aircraft.id);
  if (waiting.length === 0) return;
  refuse(`Strikes begin once every aircraft is placed, and ${namesOf(waiting)} may yet be. Place ${aircraft.name}.`, [
    placeChoice(aircraft, aircraft.profile.role === 'fighter' ? 'strafe' : undefined),
  ]);
}

/** Refuses to go on with an enemy's aircraft that is not there, or past a step that is owed. */
export function requireMoment(table: CdtobTable, aircraft: Aircraft, phase: Phase): void {
  if (!needsPlacing(aircraft)) {
    if (placingOf(aircraft).kind !== 'spot' && !hasReached(table, phase)) refuseNow(table);
  } else if (isOpposed(table, aircraft.seat)) {
    refuseIfLate(table, aircraft);
    const choices = speaksFor(table.viewer, aircraft.seat) ? [placeChoice(aircraft)] : [];
    const next = phase === 'strike' ? ' Redirection and flak then come before its attack.' : '';
    refuse(`${aircraft.name} is not over the table until ${aircraft.seat} places it.${next}`, choices);
  }
}
