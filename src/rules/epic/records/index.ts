import type { Records } from '../../toolkit.ts';
import type { EpicKit } from '../kit.ts';
import { corrections, onRemove } from './corrections.ts';
import { describe, secrets, status } from './describe.ts';
import { rosterRows } from './roster.ts';
import { veterans } from './veterans.ts';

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
};
