import { activeSeat, refuse, type SeatId, turnButton, unitsOfKind } from '../../toolkit.ts';
import { crashButton, readyButtons } from '../actions/buttons.ts';
import type { TgwPlay, TgwTable } from '../kit.ts';
import { UNHARMED } from '../resolvers/damage.ts';
import type { Aircraft, State, TgwUnit } from '../state.ts';
import { beginEvasion, isFalling, isLost, wantsRearming } from './aircraft.ts';
import { harmLines } from './describe.ts';
import { freshSortie, fullLoad } from './muster.ts';

export const aircraftOf = (state: State, seat: SeatId): Aircraft[] =>
  unitsOfKind(state, 'aircraft').filter((aircraft) => aircraft.seat === seat);

/** Whether anything on a side has moved or attacked since its turn last ended. */
export function hasBegunTurn({ units }: State, seat: SeatId): boolean {
  const busy = (unit: TgwUnit): boolean =>
    unit.kind === 'aircraft' ? unit.thisTurn.moved || unit.thisTurn.acted.length > 0 : unit.fired || unit.moved;
  return units.some((unit) => unit.seat === seat && busy(unit));
}

export const yetToFly = (state: State, seat: SeatId): Aircraft[] =>
  aircraftOf(state, seat).filter((aircraft) => !isLost(aircraft) && !aircraft.thisTurn.moved);

/** A crash comes before anything else in its side's turn. On the bot's table, all aircraft then fly before anyone shoots. */
export function requireTurn(
  { view }: TgwTable,
  { seat }: Pick<TgwUnit, 'seat'>,
  phase: 'move' | 'shoot' | 'end',
): void {
  const falling = aircraftOf(view, seat).find(isFalling);
  const active = activeSeat(view);
  if (active === undefined) {
    if (falling && !hasBegunTurn(view, seat))
      refuse(`${falling.name} must crash before anything else of ${seat}’s acts.`, [crashButton(falling)]);
    return;
  }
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

/** Clears these sides' once-a-turn limits, and starts whatever was owed for next turn. */
export function closeTurn(play: TgwPlay, seats: readonly SeatId[]): void {
  for (const unit of play.state.units) {
    const ending = seats.includes(unit.seat);
    if (unit.kind === 'aircraft') {
      if (ending) {
        rearm(unit, play);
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
  if (isLost(unit)) return isFalling(unit) ? ['crashes first thing in its side’s turn'] : [];
  const returning = unit.where === 'off-table' ? ['returns where it left the table, at slow speed'] : [];
  return [...returning, ...harmLines({ ...UNHARMED, evasion: unit.evading })];
}

/** `/game done`. */
export function endTurn(play: TgwPlay, seats: readonly SeatId[]): void {
  closeTurn(play, seats);
  const { units } = play.state;
  const reasons = units.flatMap((unit) => duesOf(unit).map((due) => `${unit.name} (${unit.seat}) · ${due}`));
  const others = units.filter(({ seat }) => !seats.includes(seat));
  const choices = readyButtons(others.length > 0 ? others : units);
  if (reasons.length > 0) play.tell('everyone', { headline: 'Falling due', reasons, choices });
  else if (choices.length > 0) play.tell('everyone', { headline: 'Nothing falls due', choices }, 'routine');
}
