import type { Input } from '../../toolkit.ts';
import type { EpicTable } from '../kit.ts';
import { carrierOf, isAlive } from './detachments.ts';

/** The orders that would build these forces again: weapons, then profiles, then transports before their troops. */
export function rosterRows({ view }: EpicTable): { kind: string; input: Input }[] {
  const units = view.units.filter(isAlive).toSorted((a, b) => Number(a.carrier !== null) - Number(b.carrier !== null));
  return [
    ...view.weapons.map(({ antiAir, allRound, ignoresCover, ...rest }) => ({
      kind: 'weapon',
      input: { ...rest, 'anti-air': antiAir, 'all-round': allRound, 'ignores-cover': ignoresCover },
    })),
    ...view.profiles.map(({ kind, weapons, ...rest }) => ({
      kind: 'profile',
      input: { ...rest, type: kind, weapons: weapons.map(({ name }) => name).join('; ') || undefined },
    })),
    ...units.map((unit) => {
      const { name, seat, models, elevation, reserve } = unit;
      const aboard = carrierOf(view, unit)?.name;
      return { kind: 'unit', input: { name, profile: unit.profile.name, models, elevation, reserve, aboard, seat } };
    }),
  ];
}
