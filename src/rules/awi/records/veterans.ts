import type { VeteranRules } from '../../toolkit.ts';
import { newTroops } from '../actions/adding.ts';
import { describeCommand } from '../actions/bolt-ons.ts';
import type { AwiKit } from '../kit.ts';
import type { Command, Leader, Piece, State, Troops } from '../state.ts';
import { isLost } from './roster.ts';

type Kept =
  | Pick<Troops, 'kind' | 'quality' | 'arm' | 'figures' | 'brigade' | 'disruption'>
  | Pick<Command, 'kind' | 'system' | 'quality' | 'size'>
  | Pick<Leader, 'kind'>;

/** Our house rule: between battles a unit reforms, and sheds half its DP, rounded up. */
function recordOf(piece: Piece): Kept {
  if (piece.kind === 'leader') return { kind: 'leader' };
  if (piece.kind === 'command')
    return { kind: 'command', system: piece.system, quality: piece.quality, size: piece.size - piece.losses };
  const { kind, quality, arm, figures, brigade, disruption } = piece;
  return { kind, quality, arm, figures, brigade, disruption: Math.floor(disruption / 2) };
}

function summaryOf(piece: Piece, state: State): string {
  if (piece.kind === 'unit')
    return `quality ${piece.quality} ${piece.arm} · ${piece.lost ? 'destroyed' : `${piece.disruption} DP`}`;
  return piece.kind === 'leader' ? 'leader' : describeCommand({ ...piece, activated: false }, state);
}

export const veterans: VeteranRules<AwiKit, Kept> = {
  serviceOf(piece, state) {
    const record = recordOf(piece);
    const rested = record.kind === 'unit' && piece.kind === 'unit' ? { ...piece, ...record } : piece;
    return { summary: summaryOf(rested, state), lost: isLost(piece), record };
  },
  fits: (record, piece, spare) =>
    record.kind === 'unit' && piece.kind === 'unit' ? !spare || record.arm === piece.arm : record.kind === piece.kind,
  add(record, identity, play) {
    const named = { ...identity, id: play.newUnitId() };
    let piece: Piece;
    if (record.kind === 'unit') piece = newTroops({ ...record, ...named });
    else if (record.kind === 'leader') piece = { ...record, ...named, with: null, used: false };
    else piece = { ...record, ...named, losses: 0, activated: false };
    play.state.units.push(piece);
    return piece;
  },
  apply(record, piece, { state }) {
    // A unit stays in the brigade that this game gives it.
    Object.assign(piece, record, piece.kind === 'unit' && { brigade: piece.brigade });
    if (piece.kind === 'command') piece.losses = 0;
    return summaryOf(piece, state);
  },
};
