import type { Records } from '../../toolkit.ts';
import type { CdtobKit } from '../kit.ts';
import { whereabouts } from '../map/layout.ts';
import { scoreboard } from '../map/score.ts';
import { corrections } from './corrections.ts';
import { conditions, describeAircraft, describeStand } from './describe.ts';
import { rosterRows } from './roster.ts';
import { companyOf } from './stands.ts';
import { veterans } from './veterans.ts';

export const records: Records<CdtobKit> = {
  describe: (unit, table) =>
    whereabouts(unit, table) +
    (unit.kind === 'aircraft'
      ? describeAircraft(unit)
      : describeStand(unit, table.turn, companyOf(table.view, unit)[0])),
  status: (table) => [conditions(table), ...scoreboard(table)],
  corrections: corrections,
  roster: {
    kinds: [
      { kind: 'aircraft type', action: 'profile aircraft' },
      { kind: 'gun type', action: 'profile gun' },
      { kind: 'aircraft', action: 'add aircraft' },
      { kind: 'stand', action: 'add stand' },
      { kind: 'flak', action: 'add flak' },
    ],
    rows: rosterRows,
  },
  veterans,
};
