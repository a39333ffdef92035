import { activeSeat, refuse, type SeatId, speaksFor, turnButton, unitsOfKind } from '../../toolkit.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import type { Aircraft, State, Step, TgwUnit } from '../state.ts';
import { beginEvasion, isFalling, isLost, wantsRearming } from './aircraft.ts';
import { harmLines } from './describe.ts';
import { freshSortie, fullLoad } from './muster.ts';

const GO = ['crash', 'fly', 'attack', 'ground-fire', 'close'] as const;

/** Each side's go, round the table from the first. */
export function turnAgenda({ state, seats }: TgwPlay): Step[] {
  const start = Math.max(0, seats.indexOf(state.first ?? ''));
  const order = [...seats.slice(start), ...seats.slice(0, start)];
  return [...order.flatMap((seat) => GO.map((kind) => ({ kind, seat }))), { kind: 'next-turn' }];
}

export function lead(play: TgwPlay, seat: SeatId): void {
  play.state.first = seat;
  play.state.agenda = turnAgenda(play);
  play.tell('everyone', { headline: `${seat} goes first` }, play.scenario ? undefined : 'routine');
}

/** On the players' own table, whichever side acts first goes first. */
export function leadIfFirst(play: TgwPlay, seat: SeatId): void {
  if (play.state.agenda[0]?.kind === 'first') lead(play, seat);
}

export const aircraftOf = (state: State, seat: SeatId): Aircraft[] =>
  unitsOfKind(state, 'aircraft').filter((aircraft) => aircraft.seat === seat);

const attacked = (unit: TgwUnit): boolean => (unit.kind === 'aircraft' ? unit.thisTurn.acted.length > 0 : unit.fired);

export const hasAttacked = ({ units }: State, seat: SeatId): boolean =>
  units.some((unit) => unit.seat === seat && attacked(unit));

/** Whether anything on a side has moved or attacked since its turn last ended. */
export function hasBegunTurn({ units }: State, seat: SeatId): boolean {
  const moved = (unit: TgwUnit): boolean => (unit.kind === 'aircraft' ? unit.thisTurn : unit).moved;
  return units.some((unit) => unit.seat === seat && (moved(unit) || attacked(unit)));
}

/** On the players' own table, a parked aircraft stays so unless they say otherwise. */
export const yetToFly = (state: State, seat: SeatId): Aircraft[] =>
  aircraftOf(state, seat).filter(
    (each) => !isLost(each) && !each.thisTurn.moved && !each.thisTurn.waved && (each.pose || each.where !== 'landed'),
  );

export const yetToCrash = (state: State, seat: SeatId): Aircraft[] =>
  aircraftOf(state, seat).filter((each) => isFalling(each) && each.where !== 'off-table');

/** The step that a side is at, or would begin with if it went first. The first move may also start the game. */
export function stepOf(state: State, seat: SeatId): Step['kind'] | undefined {
  const [step] = state.agenda;
  if (step && step.kind !== 'first') return step.seat === seat ? step.kind : undefined;
  if (yetToCrash(state, seat).length > 0) return 'crash';
  return yetToFly(state, seat).length > 0 ? 'fly' : 'attack';
}

/** Whether a unit's side is at one of these steps. With no unit, whether the caller's is. */
export function isAt({ view, viewer, seats }: TgwTable, unit: TgwUnit | undefined, ...kinds: Step['kind'][]): boolean {
  const sides = unit ? [unit.seat] : seats.filter((seat) => speaksFor(viewer, seat));
  return sides.some((seat) => kinds.some((kind) => kind === stepOf(view, seat)));
}

/** All of a side's aircraft fly before anyone shoots. On the players' own table, each action's `due` sees to this. */
export function requireTurn(
  { view, scenario }: TgwTable,
  { seat }: Pick<TgwUnit, 'seat'>,
  phase: 'move' | 'shoot' | 'end',
): void {
  const active = activeSeat(view);
  if (!scenario || active === undefined) return;
  if (active !== seat) refuse(`It is ${active}’s turn, not ${seat}’s.`);
  const [unflown] = yetToFly(view, seat);
  if (phase === 'move' || !unflown) return;
  const rule = phase === 'shoot' ? 'Shooting follows movement' : 'Every aircraft moves each turn';
  refuse(`${rule}, and ${unflown.name} has yet to fly.`, [turnButton(`Fly ${unflown.name}`)]);
}

function rearm(aircraft: Aircraft, play: TgwPlay): void {
  const parked = aircraft.where === 'landed' && !aircraft.thisTurn.usedRunway;
  if (!parked || !wantsRearming(aircraft, play.options)) return;
  aircraft.left = fullLoad(aircraft.fit);
  play.tell('everyone', { headline: `${aircraft.name} is rearmed after a whole turn parked` });
}

/** Clears a side's once-a-turn limits, and starts whatever was owed for next turn. */
export function closeTurn(play: TgwPlay, seat: SeatId): void {
  for (const unit of play.state.units) {
    const ending = unit.seat === seat;
    if (unit.kind === 'aircraft') {
      if (ending) {
        rearm(unit, play);
        // A return is compulsory, so one that was waved through has been made on the table.
        if (unit.where === 'off-table' && unit.thisTurn.waved && !unit.thisTurn.moved) unit.where = 'flying';
        unit.evading = 'none';
        unit.thisTurn = freshSortie();
      }
      if (!unit.thisTurn.moved) beginEvasion(unit);
    } else if (ending) {
      unit.pinned = unit.pinned === 'next-turn' ? 'this-turn' : 'no';
      unit.fired = false;
      unit.moved = false;
    }
  }
}

function duesOf(unit: TgwUnit): string[] {
  if (unit.kind !== 'aircraft') return unit.pinned !== 'no' && !isLost(unit) ? ['pinned: may not move or fire'] : [];
  if (isLost(unit)) return [];
  const returning = unit.where === 'off-table' ? ['returns where it left the table, at slow speed'] : [];
  return [...returning, ...harmLines({ ...unit.harm, evasion: unit.evading })];
}

/** What the players must remember as they move a side's models. */
export function tellDues(play: TgwPlay, seat: SeatId): void {
  const units = play.state.units.filter((unit) => unit.seat === seat);
  const reasons = units.flatMap((unit) => duesOf(unit).map((due) => `${unit.name} · ${due}`));
  if (reasons.length > 0) play.tell('everyone', { headline: `Falling due for ${seat}`, reasons });
}
