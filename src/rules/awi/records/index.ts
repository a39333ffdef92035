import type { Records } from '../../../engine/contract/rule-set.ts';
import { battleStatus } from '../battle/score.ts';
import { corrections } from '../corrections.ts';
import { ROSTER_KINDS, rosterRows } from '../muster-roll.ts';
import { describe, endTurn } from '../records.ts';
import type { AwiKit } from '../state.ts';
import { releaseLeader } from '../troops.ts';
import { veterans } from '../veterans.ts';

export const records: Records<AwiKit> = {
  describe,
  status: battleStatus,
  corrections,
  onRemove({ state }, piece) {
    if (piece.kind === 'unit') releaseLeader(state, piece);
  },
  roster: { kinds: ROSTER_KINDS, rows: ({ view }) => rosterRows(view) },
  veterans,
  turns: 'side',
  endTurn,
};
