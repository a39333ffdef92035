import { unitById } from '../../toolkit.ts';
import { describeCommand } from '../actions/bolt-ons.ts';
import type { AwiTable } from '../kit.ts';
import type { Piece } from '../state.ts';
import { describeTroops } from './turns.ts';

export function describe(piece: Piece, table: AwiTable): string {
  const { view } = table;
  if (piece.kind === 'unit') return describeTroops(piece, table);
  if (piece.kind === 'command') return describeCommand(piece, view);
  const place = piece.with ? `with ${unitById(view, piece.with).name}` : 'unattached';
  return `leader · ${place}${piece.used ? ' · has acted' : ''}`;
}
