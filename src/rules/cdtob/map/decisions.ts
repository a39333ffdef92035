import { type Question, refuse, type SeatId, speaksFor, turnButton, unitsOfKind } from '../../toolkit.ts';
import type { CdtobTable } from '../kit.ts';
import { namesOf } from '../records/describe.ts';
import { isStriker, overTable } from '../records/sorties.ts';
import { has, standsInPlay } from '../records/stands.ts';
import { barredBy } from '../resolvers/fighters.ts';
import { type Aircraft, type Decision, type Stand, type State, type Step, sideRecord } from '../state.ts';
import { patrollers, patrolsOver } from './field.ts';

const isDecision = (step: Step | undefined): step is Decision => step?.seat !== undefined;

export function whyCannotMove({ options, turn }: CdtobTable, stand: Stand): string | undefined {
  if (stand.fate !== 'in play') return 'is out of the game';
  if (!options['ground-fire'] && !stand.march?.speed) return 'holds a fixed position in this scenario';
  if (stand.pinnedUntil >= turn) return 'is pinned this turn';
  if (has(stand, 'fired')) return 'has fired at a spotter, which a gun with movement orders cannot do';
  return has(stand, 'moving') ? 'has moved this turn' : undefined;
}

export const movers = (table: CdtobTable, seat: string): Stand[] =>
  standsInPlay(table.view).filter((stand) => stand.seat === seat && !whyCannotMove(table, stand));

/** The aircraft that a decision is still to be made about. */
export function aircraftDue({ view }: CdtobTable, { kind, seat }: Decision): Aircraft[] {
  return overTable(view).filter((aircraft) => {
    const { profile, sortie } = aircraft;
    if (!sortie || sortie.end) return false;
    if (kind === 'divert') return aircraft.seat !== seat && isStriker(aircraft) && sortie.at && !sortie.alternative;
    if (aircraft.seat !== seat || sortie.at) return false;
    if (kind === 'attack') return isStriker(aircraft);
    return (
      !sortie.mission &&
      ((kind === 'spot' && profile.role === 'spotter') || (kind === 'fighters' && profile.role === 'fighter'))
    );
  });
}

/** A step with nothing to decide is skipped. */
function isPending(table: CdtobTable, decision: Decision): boolean {
  const { kind, seat } = decision;
  if (kind === 'fire') return table.options['ground-fire'] && !table.bots.includes(seat);
  if (kind === 'move') return movers(table, seat).length > 0;
  if (kind !== 'smoke') return aircraftDue(table, decision).length > 0;
  const { battery, smoke } = sideRecord(table.view, seat);
  return battery !== null && smoke === null && aircraftDue(table, { kind: 'attack', seat }).length > 0;
}

function questionOf(table: CdtobTable, decision: Decision): string {
  const name = aircraftDue(table, decision)[0]?.name;
  const barring = patrollers(table.view).filter(
    (fighter) =>
      fighter.seat !== decision.seat && barredBy(patrolsOver(patrollers(table.view), decision.seat, fighter)),
  );
  return {
    spot: `place the spotter ${name}`,
    smoke: 'request smoke on a target point, or pass',
    move: 'move the ground forces',
    fighters: `place the fighter ${name}`,
    attack: `pick a target point for ${name}${barring.length > 0 ? `, outside the patrol of ${namesOf(barring)}` : ''}`,
    divert: `pick an alternative point, where the enemy’s ${name} may stray`,
    fire: 'enter any results of ground fire',
  }[decision.kind];
}

export function questionsFor(table: CdtobTable, decision: Decision): Question[] {
  if (!isPending(table, decision)) return [];
  const unit = aircraftDue(table, decision)[0]?.id;
  return [{ ...decision, question: questionOf(table, decision), open: true, ...(unit && { unit }) }];
}

/** The decision in hand, if it is the caller's and of one of these kinds. */
export function decisionFor(table: CdtobTable, ...kinds: Decision['kind'][]): Decision {
  const [step] = table.view.agenda;
  if (!isDecision(step)) return refuse('The game is not waiting for any orders.');
  if (speaksFor(table.viewer, step.seat) && kinds.includes(step.kind)) return step;
  return refuse(`Not now: the game is waiting for ${step.seat} to ${questionOf(table, step)}.`, [turnButton()]);
}

export const hasMoved = (state: State, seat: SeatId): boolean =>
  unitsOfKind(state, 'stand').some((stand) => stand.seat === seat && has(stand, 'moving'));

export const holdingText = (state: State, seat: SeatId): string =>
  `${seat} holds ${hasMoved(state, seat) ? 'the rest' : 'position'}`;
