import type { Dice } from '../../toolkit.ts';

export const LANCASTER_ROLES = [
  'pilot',
  'engineer',
  'navigator',
  'wireless',
  'bomb-aimer',
  'mid-upper',
  'tail',
] as const;
export const JU88_ROLES = ['pilot', 'navigator', 'radar'] as const;
export const ROLES = [...LANCASTER_ROLES, 'radar'] as const;
export type Role = (typeof ROLES)[number];

/** Each man's ability. */
export type Crew = Partial<Record<Role, number>>;

export const LOWEST_ABILITY = 1;

export const ROLE_NAMES: Record<Role, string> = {
  pilot: 'Pilot',
  engineer: 'Flight engineer',
  navigator: 'Navigator',
  wireless: 'Wireless operator',
  'bomb-aimer': 'Bomb aimer',
  'mid-upper': 'Mid-upper gunner',
  tail: 'Tail gunner',
  radar: 'Radar operator',
};

/** A task succeeds on a D6 below the man's ability. */
export function abilityTest(ability: number, who: string, dice: Dice): boolean {
  const passed = dice.successes(1, 6, (face) => face < ability, who) > 0;
  dice.means(`needs under ${ability}`);
  return passed;
}

/** Shares the same ratings out at random. The pilot never has the lowest, unless they are all alike. */
export function dealCrew(roles: readonly Role[], ratings: readonly number[], dice: Dice): Crew {
  const left = [...ratings].sort((a, b) => b - a);
  const aboveLowest = left.filter((rating) => rating !== left.at(-1)).length || left.length;
  const crew: Crew = {};
  for (const role of roles) {
    const choices = role === 'pilot' ? aboveLowest : left.length;
    const [rating] = left.splice(choices > 1 ? dice.roll(choices, ROLE_NAMES[role]) - 1 : 0, 1);
    crew[role] = rating ?? LOWEST_ABILITY;
  }
  return crew;
}
