import { type Input, unitById, unitsOfKind } from '../../toolkit.ts';
import { addLeaders, addUnits } from '../actions/adding.ts';
import { addCommands } from '../actions/bolt-ons.ts';
import type { Piece, State } from '../state.ts';

export const ROSTER_KINDS = [
  { kind: 'unit', action: addUnits.name },
  { kind: 'leader', action: addLeaders.name },
  { kind: 'command', action: addCommands.name },
];

export const isLost = (piece: Piece): boolean =>
  piece.kind === 'command' ? piece.losses >= piece.size : piece.kind === 'unit' && piece.lost;

/** The options that would add this piece to another game. */
function entryOf(state: State, piece: Piece): Input {
  const { name, seat } = piece;
  if (piece.kind === 'leader') return { name, seat, with: piece.with ? unitById(state, piece.with).name : undefined };
  if (piece.kind === 'command')
    return { name, seat, system: piece.system, quality: piece.quality, size: piece.size, lost: piece.losses };
  const { quality, arm, figures, brigade, disruption, disordered } = piece;
  return { name, seat, quality, arm, figures, brigade, disruption, disordered };
}

/** Leaders come last, since they name their units. */
export function rosterRows(state: State): { kind: string; input: Input }[] {
  return [...unitsOfKind(state, 'unit', 'command'), ...unitsOfKind(state, 'leader')]
    .filter((piece) => !isLost(piece))
    .map((piece) => ({ kind: piece.kind, input: entryOf(state, piece) }));
}
