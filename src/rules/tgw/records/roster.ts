import type { Records } from '../../toolkit.ts';
import { addAircraft, addTarget, addTroops, defineProfile, defineWeapon } from '../actions/adding.ts';
import type { TgwKit } from '../kit.ts';
import { isLost } from './aircraft.ts';
import { fitInput, inputFor } from './muster.ts';

export const roster: Records<TgwKit>['roster'] = {
  kinds: [
    { kind: 'aircraft', action: addAircraft.name },
    ...[addTroops, addTarget, defineWeapon, defineProfile].map(({ name }) => ({ kind: name, action: name })),
  ],
  rows: ({ view }) => [
    ...view.weapons.map((weapon) => ({ kind: 'weapon', input: { ...weapon } })),
    ...view.profiles.map((profile) => ({ kind: 'profile', input: { name: profile.name, ...fitInput(profile) } })),
    ...view.units
      .filter((unit) => !isLost(unit))
      .map((unit) => ({ kind: unit.kind, input: { name: unit.name, seat: unit.seat, ...inputFor(unit) } })),
  ],
};
