import type { Records } from '../../toolkit.ts';
import type { AwiKit } from '../kit.ts';
import { status } from '../map/score.ts';
import { corrections } from './corrections.ts';
import { describe } from './describe.ts';
import { ROSTER_KINDS, rosterRows } from './roster.ts';
import { releaseLeader } from './troops.ts';
import { veterans } from './veterans.ts';

export const records: Records<AwiKit> = {
  describe,
  status: status,
  corrections,
  onRemove({ state }, piece) {
    if (piece.kind === 'unit') releaseLeader(state, piece);
  },
  roster: { kinds: ROSTER_KINDS, rows: ({ view }) => rosterRows(view) },
  veterans,
};
