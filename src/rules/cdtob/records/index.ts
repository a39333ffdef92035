import type { Records } from '../../../engine/contract/rule-set.ts';
import { rosterRows } from '../actions/roster.ts';
import { endTurn } from '../clock.ts';
import { CORRECTIONS } from '../corrections.ts';
import { conditions, describeAircraft, describeStand } from '../describe.ts';
import { whereabouts } from '../map/layout.ts';
import { scoreboard } from '../map/score.ts';
import { companyOf } from '../stands.ts';
import type { Cdtob } from '../state.ts';
import { veterans } from '../veterans.ts';

export const records: Records<Cdtob> = {
  describe: (unit, table) =>
    whereabouts(unit, table) +
    (unit.kind === 'aircraft'
      ? describeAircraft(unit)
      : describeStand(unit, table.turn, companyOf(table.view, unit)[0])),
  status: (table) => [conditions(table), ...scoreboard(table)],
  corrections: CORRECTIONS,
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
  turns: 'table',
  endTurn,
};
