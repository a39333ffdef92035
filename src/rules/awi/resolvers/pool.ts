import { type Dice, plural } from '../../toolkit.ts';

export const FULL_POOL = 6;
export const MOST_DP = 6;

export interface Pool {
  dice: number;
  quality: number;
  sixesCount: boolean;
}

export interface PoolRoll {
  passes: number;
  sixes: number;
  verdict: 'acts' | 'free-shot' | 'tie' | 'more-sixes';
  actions: number;
}

export const poolLess = (diceLost: number): number => Math.max(1, FULL_POOL - diceLost);

function actionsFor(passes: number): number {
  if (passes === FULL_POOL) return 3;
  return passes >= 3 ? 2 : 1;
}

/** The roll that every version of the mechanism shares. */
export function rollPool({ dice: count, quality, sixesCount }: Pool, dice: Dice): PoolRoll {
  const faces = dice.pool(count, 6, 'Pool');
  const passes = faces.filter((face) => face <= quality).length;
  const sixes = faces.filter((face) => face === 6).length;
  dice.means(`${plural(passes, 'pass', 'passes')}, ${plural(sixes, 'six', 'sixes')}`);

  if (sixesCount && sixes > passes) return { passes, sixes, verdict: 'more-sixes', actions: 0 };
  if (passes === 0) return { passes, sixes, verdict: 'free-shot', actions: 0 };
  if (sixesCount && sixes === passes) return { passes, sixes, verdict: 'tie', actions: 0 };
  return { passes, sixes, verdict: 'acts', actions: actionsFor(passes) };
}

export interface Activating {
  quality: number;
  disruption: number;
  leader: boolean;
  /** Undefined if nobody has said. */
  enemyClose: boolean | undefined;
  diePerTwo: boolean;
  /** The DP from which sixes count. */
  sixesFrom: number;
  retire: 'when-pressed' | 'always' | 'never';
}

export interface Activation extends PoolRoll {
  /** What more sixes than passes did. `unsure` retires if an enemy is close, and otherwise holds. */
  setback?: 'destroyed' | 'retires' | 'holds' | 'unsure';
}

export function poolOf({ quality, disruption, diePerTwo, sixesFrom }: Activating): Pool {
  const dice = poolLess(diePerTwo ? Math.floor(disruption / 2) : disruption);
  return { dice, quality, sixesCount: disruption >= sixesFrom };
}

export function activate(unit: Activating, dice: Dice): Activation {
  const roll = rollPool(poolOf(unit), dice);
  if (roll.verdict !== 'more-sixes') return roll;
  if (unit.disruption >= MOST_DP) return { ...roll, setback: 'destroyed' };
  const pressed = unit.disruption > 0 || unit.enemyClose;
  const retires = unit.retire === 'when-pressed' ? pressed : unit.retire === 'always';
  if (retires === undefined) return { ...roll, setback: 'unsure' };
  return { ...roll, setback: retires ? 'retires' : 'holds' };
}
