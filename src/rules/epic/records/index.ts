import type { Records } from '../../../engine/contract/rule-set.ts';
import { rosterRows } from '../actions/forces.ts';
import { endTurn } from '../clock.ts';
import { corrections, onRemove } from '../corrections.ts';
import type { EpicKit } from '../kit.ts';
import { describe, secrets, status } from '../roster.ts';
import { veterans } from '../veterans.ts';

export const records: Records<EpicKit> = {
  describe,
  status,
  secrets,
  corrections,
  onRemove,
  roster: {
    kinds: [
      { kind: 'unit', action: 'add' },
      { kind: 'profile', action: 'profile' },
      { kind: 'weapon', action: 'weapon' },
    ],
    rows: rosterRows,
  },
  veterans,
  turns: 'table',
  endTurn,
};
