import type { Options } from '../options.ts';
import { type Pool, poolLess } from './pool.ts';

export const SYSTEMS = ['bkc', 'pbi', 'dba'] as const;
export type System = (typeof SYSTEMS)[number];

const BKC_STEPS = 4;

/** Blitzkrieg Commander's command values: 6–7, 8 and 9–10. Any beyond them take the nearest quality. */
export function qualityOfCv(cv: number): number {
  if (cv <= 7) return 3;
  return cv === 8 ? 4 : 5;
}

export interface Strength {
  quality: number;
  /** What it started with. DBA does not use it. */
  size: number;
  /** Its own losses; in DBA, the whole army's. */
  losses: number;
}

function diceLost(system: System, { size, losses }: Strength, options: Options): number {
  if (system === 'dba') return Math.floor(losses / options['dba-losses-per-die']);
  return Math.floor(((system === 'bkc' ? BKC_STEPS : options['pbi-steps']) * losses) / size);
}

export function boltOnPool(system: System, strength: Strength, options: Options): Pool {
  return { dice: poolLess(diceLost(system, strength, options)), quality: strength.quality, sixesCount: true };
}
