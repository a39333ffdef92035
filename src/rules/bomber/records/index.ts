import type { Records } from '../../toolkit.ts';
import { hasLog } from '../actions/lookup.ts';
import type { BomberKit } from '../kit.ts';
import { TYPES } from '../resolvers/flying.ts';
import { ability, isFlying } from './aircraft.ts';
import { corrections } from './corrections.ts';
import { describe, secrets, status } from './describe.ts';
import { veterans } from './veterans.ts';

export const records: Records<BomberKit> = {
  describe,
  status,
  secrets,
  corrections,
  roster: {
    kinds: [
      { kind: 'lancaster', action: 'add lancaster' },
      { kind: 'ju88', action: 'add ju88' },
    ],
    rows: ({ view: { units } }) =>
      units.map((unit) => {
        const { name, seat, kind, track } = unit;
        const flight = isFlying(unit) && {
          speed: Math.max(track.speed, TYPES[kind].stallingSpeed),
          height: track.height,
        };
        const secret = hasLog(unit) && {
          fuel: unit.log.fuel || undefined,
          'top-speed': unit.log.topSpeed,
          ceiling: unit.log.ceiling,
          crew: TYPES[kind].roles.map((role) => ability(unit, role)).join(' '),
        };
        return { kind, input: { name, seat, ...flight, ...secret } };
      }),
  },
  veterans,
};
