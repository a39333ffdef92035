import { correctionsFor } from '../../engine/corrections.ts';
import type { SeatId } from '../../engine/facts.ts';
import { flag, integer, oneOf } from '../../engine/inputs.ts';
import { unitById, unitsOfKind } from '../../engine/units.ts';
import { plural } from '../../report/text.ts';
import { DISRUPTION, QUALITY } from './actions/activate.ts';
import { ARM, BRIGADE, FIGURES } from './actions/muster.ts';
import { describeAllowance, settle } from './deeds.ts';
import {
  type Allowance,
  type AwiKit,
  type AwiPlay,
  type AwiTable,
  FRESH_TURN,
  type Piece,
  type State,
  type Troops,
} from './state.ts';
import { destroy, leaderOf } from './troops.ts';

function describeTroops(unit: Troops, state: State): string {
  if (unit.lost) return 'destroyed';
  const leader = leaderOf(state, unit);
  const progress = unit.allowance ? `${describeAllowance(unit.allowance)} left` : unit.activated && 'has acted';
  return [
    `Q${unit.quality} ${unit.arm}`,
    `${unit.disruption} DP`,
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
    .join(', ');
}

export function describe(piece: Piece, { view }: AwiTable): string {
  if (piece.kind === 'unit') return describeTroops(piece, view);
  if (piece.kind === 'command') return `Q${piece.quality} command`;
  const place = piece.with ? `with ${unitById(view, piece.with).name}` : 'unattached';
  return `leader, ${place}${piece.used ? ', has acted' : ''}`;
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

export function endTurn(play: AwiPlay, seats: readonly SeatId[]): void {
  clearTurn(play.state, seats);
  for (const seat of play.seats.filter((side) => isBroken(play, side))) {
    const { lost, of } = losses(play.state, seat);
    const headline = `${seat} has lost ${lost} of ${plural(of, 'unit')}, and by our house rule is beaten`;
    play.tell('everyone', { headline, next: '/game end ends the game, or play on' });
  }
}

const { ofUnit } = correctionsFor<AwiKit>();

function amend(unit: Troops, change: Partial<Troops>): void {
  Object.assign(unit, change);
  unit.step++;
  settle(unit);
}

function allow(unit: Troops, change: Partial<Allowance>): void {
  const allowance = { actions: 0, leader: null, freeShot: false, enemyClose: false, ...unit.allowance, ...change };
  if (!unit.lost) amend(unit, { activated: true, allowance });
}

export const corrections = [
  ofUnit(['unit'], 'disruption', DISRUPTION, (unit, disruption) => amend(unit, { disruption })),
  ofUnit(['unit'], 'disordered', flag('It is disordered'), (unit, disordered) => amend(unit, { disordered })),
  ofUnit(['unit'], 'destroyed', flag('It is out of the game'), (unit, lost, { state }) =>
    lost ? destroy(state, unit) : amend(unit, { lost }),
  ),
  ofUnit(['unit', 'command'], 'quality', QUALITY, (piece, quality) => Object.assign(piece, { quality })),
  ofUnit(['unit'], 'arm', ARM, (unit, arm) => amend(unit, { arm })),
  ofUnit(['unit'], 'figures', FIGURES, (unit, figures) => amend(unit, { figures })),
  ofUnit(['unit'], 'brigade', BRIGADE, (unit, brigade) => amend(unit, { brigade })),
  ofUnit(['unit', 'command'], 'activated', flag('It has rolled this turn'), (piece, activated) => {
    if (piece.kind === 'unit' && !activated) amend(piece, FRESH_TURN);
    piece.activated = activated;
  }),
  ofUnit(['unit'], 'actions', integer('Its own actions left', 0, 3), (unit, actions) => allow(unit, { actions })),
  ofUnit(['unit'], 'leader-action', oneOf('What its leader may do', ['any', 'recover', 'none']), (unit, may) =>
    allow(unit, { leader: may === 'none' ? null : may }),
  ),
  ofUnit(['unit'], 'free-shot', flag('It has a free shot'), (unit, freeShot) => allow(unit, { freeShot })),
  ofUnit(['unit'], 'rallied', flag('It has rallied this turn'), (unit, rallied) => amend(unit, { rallied })),
  ofUnit(['unit'], 'charging', flag('It has charged this turn'), (unit, charged) => amend(unit, { charged })),
  ofUnit(['unit'], 'retiring', flag('It has to retire'), (unit, retiring) => amend(unit, { retiring })),
  ofUnit(['unit'], 'volleys', integer('Shots paid for, not rolled', 0, 3), (unit, volleys) => amend(unit, { volleys })),
  ofUnit(['unit'], 'fired-at-charge', flag('It has used its defensive volley'), (unit, firedDefensively) =>
    amend(unit, { firedDefensively }),
  ),
  ofUnit(['leader'], 'used', flag('He has led a unit this turn'), (leader, used) => Object.assign(leader, { used })),
];
