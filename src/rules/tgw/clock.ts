import type { SeatId } from '../../engine/facts.ts';
import { unitsOfKind } from '../../engine/units.ts';
import { refuse } from '../../report/refusal.ts';
import type { Choice } from '../../report/report.ts';
import { beginEvasion, isFalling, isLost } from './aircraft.ts';
import { harmLines } from './describe.ts';
import type { TgwPlay, TgwTable } from './kit.ts';
import { freshSortie, fullLoad } from './muster.ts';
import { UNHARMED } from './resolvers/damage.ts';
import { type Aircraft, MUNITIONS, type State, type TgwUnit } from './state.ts';

export const END_TURN: Choice = { label: 'End my turn', command: 'game done', input: {} };

export const crashButton = ({ id, name }: Aircraft): Choice => ({
  label: `Crash ${name}`,
  style: 'danger',
  command: 'tgw crash',
  input: { aircraft: id },
});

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
export function requireTurn({ view }: TgwTable, { seat }: Pick<TgwUnit, 'seat'>, phase: 'move' | 'shoot'): void {
  const falling = aircraftOf(view, seat).find(isFalling);
  if (!view.sequence) {
    if (falling && !hasBegunTurn(view, seat))
      refuse(`${falling.name} must crash before anything else of ${seat}’s acts.`, [crashButton(falling)]);
    return;
  }
  if (view.sequence.active !== seat) refuse(`It is ${view.sequence.active}’s turn, not ${seat}’s.`);
  const [unflown] = yetToFly(view, seat);
  if (phase === 'shoot' && unflown) refuse(`Shooting follows movement, and ${unflown.name} has yet to fly.`);
}

function rearm(aircraft: Aircraft, play: TgwPlay): void {
  const full = fullLoad(aircraft.fit);
  const parked = aircraft.where === 'landed' && !aircraft.thisTurn.usedRunway;
  if (!parked || !play.options.rearming || MUNITIONS.every((kind) => aircraft.left[kind] >= full[kind])) return;
  aircraft.left = full;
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
  const reasons = play.state.units.flatMap((unit) => duesOf(unit).map((due) => `${unit.name} (${unit.seat}) · ${due}`));
  const choices = unitsOfKind(play.state, 'aircraft').filter(isFalling).slice(0, 5).map(crashButton);
  if (reasons.length > 0) play.tell('everyone', { headline: 'Falling due', reasons, choices });
}
