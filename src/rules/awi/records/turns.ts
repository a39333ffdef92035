import { gridReference, plural, type SeatId, slash, unitsOfKind } from '../../toolkit.ts';
import type { AwiPlay, AwiTable } from '../kit.ts';
import { FRESH_TURN, type State, sideTurn, type Troops } from '../state.ts';
import { describeAllowance } from './deeds.ts';
import { leaderOf } from './troops.ts';

export function describeTroops(unit: Troops, { view, scenario }: AwiTable): string {
  if (unit.lost) return 'destroyed';
  const leader = leaderOf(view, unit);
  const progress = unit.allowance ? `${describeAllowance(unit.allowance)} left` : unit.activated && 'has acted';
  return [
    scenario && unit.at && gridReference(scenario.table, unit.at),
    `quality ${unit.quality} ${unit.arm}`,
    unit.disruption > 0 && `${unit.disruption} DP`,
    unit.disordered && 'disordered',
    leader && `led by ${leader.name}`,
    unit.figures && plural(unit.figures, 'figure'),
    unit.brigade,
    progress,
    unit.rallied && 'has rallied',
    unit.charged && 'charging',
    unit.retiring && 'retiring',
    unit.volleys > 0 && `${plural(unit.volleys, 'volley')} to roll`,
    unit.firedDefensively && 'has fired at a charge',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Clears the once-a-turn limits of these sides, and what the others did in answer to them. */
export function clearTurn(state: State, seats: readonly SeatId[]): void {
  for (const piece of state.units) {
    if (piece.kind === 'unit') piece.firedDefensively = false;
    if (!seats.includes(piece.seat)) continue;
    if (piece.kind === 'unit') Object.assign(piece, FRESH_TURN);
    else if (piece.kind === 'leader') piece.used = false;
    else piece.activated = false;
  }
}

export function losses(state: State, seat: SeatId): { lost: number; of: number } {
  const units = unitsOfKind(state, 'unit').filter((unit) => unit.seat === seat);
  return { lost: units.filter(({ lost }) => lost).length, of: units.length };
}

export function isBroken({ state, options }: AwiPlay, seat: SeatId): boolean {
  const { lost, of } = losses(state, seat);
  return lost > 0 && lost * 100 >= of * options['break-at'];
}

/** On the players' own table, a beaten side may play on. */
export function tellBroken(play: AwiPlay): void {
  for (const seat of play.seats.filter((side) => isBroken(play, side))) {
    const { lost, of } = losses(play.state, seat);
    const headline = `${seat} has lost ${lost} of ${plural(of, 'unit')}, and by our house rule is beaten`;
    play.tell('everyone', { headline, next: `${slash('/game end')} ends the game, or play on` });
  }
}

/** The first side to roll goes first in every turn. */
export function takeFirstGo(state: State, seat: SeatId): void {
  if (state.agenda[0]?.kind === 'begin') Object.assign(state, { first: seat, agenda: sideTurn(seat) });
}
