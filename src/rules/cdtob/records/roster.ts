import { type Input, unitsOfKind } from '../../toolkit.ts';
import { ownTypes } from '../actions/adding.ts';
import type { CdtobTable } from '../kit.ts';
import { LAST_TURN } from '../state.ts';
import { describeGun } from './guns.ts';

/** The game's types and units as the options that would add them again. */
export function rosterRows({ view }: CdtobTable): { kind: string; input: Input }[] {
  const types = ownTypes(view).map(({ name, role, build, guns, penetration, weapon }) => ({
    kind: 'aircraft type',
    input: { name, class: role, build, guns, penetration: penetration?.cd, bob: penetration?.bob, ...weapon },
  }));
  const guns = view.gunProfiles.map(({ name, gun }) => ({ kind: 'gun type', input: { name, ...gun } }));
  const aircraft = unitsOfKind(view, 'aircraft').map(({ name, seat, profile, pilot, arrival }) => {
    const until = arrival?.until === LAST_TURN ? undefined : arrival?.until;
    return {
      kind: 'aircraft',
      input: { name, seat, type: profile.name, pilot, arrives: arrival?.on, from: arrival?.from, until },
    };
  });
  const stands = unitsOfKind(view, 'stand').map(
    ({ name, seat, type, quality, cover, armour, weight, ground, company, morale, controller, gun }) => ({
      kind: gun ? 'flak' : 'stand',
      input: {
        name,
        seat,
        type,
        quality,
        cover,
        armour,
        weight,
        ground,
        company,
        morale,
        controller,
        gun: gun ? describeGun(gun) : undefined,
      },
    }),
  );
  return [...types, ...guns, ...aircraft, ...stands];
}
