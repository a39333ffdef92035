import { type Dice, fold, plural } from '../../toolkit.ts';

export const FLAK_RANGE = 3;
/** 2D6 less this height is never above 0. */
export const FLAK_CEILING = 12;

export interface Barrage {
  /** Hexes to each battery. */
  ranges: readonly number[];
  height: number;
  /** A night fighter, which is fired on only when mistaken for the enemy. */
  friendly: boolean;
  /** Taken off each damage roll by cloud. */
  cover: number;
  /** The most cards from one battery; 0 for no limit. */
  cap: number;
}

export interface Flak {
  fired: boolean;
  cards: number;
}

function battery(range: number, { height, friendly, cover, cap }: Barrage, dice: Dice): Flak {
  if (friendly) {
    const mistaken = dice.total(2, 6, `ID at range ${range}`) - range - height > 0;
    dice.means(mistaken ? 'mistaken' : 'known');
    if (!mistaken) return { fired: false, cards: 0 };
  }
  const margin = Math.max(0, dice.total(2, 6, `Flak at range ${range}`) - range - height - cover);
  const cards = cap > 0 ? Math.min(cap, margin) : margin;
  dice.means(cards > 0 ? `less ${range + height + cover}: ${plural(cards, 'card')}` : 'miss');
  return { fired: true, cards };
}

/** Every battery in range fires once. */
export function flak(barrage: Barrage, dice: Dice): Flak {
  const ranges = barrage.ranges.filter((range) => range <= FLAK_RANGE);
  const key = JSON.stringify(barrage);
  return fold<Flak>(dice, key, ranges.length, { fired: false, cards: 0 }, (sum, index) => {
    const shot = dice.step(`${key} battery ${index}`, () => battery(ranges[index] ?? 0, barrage, dice));
    return { fired: sum.fired || shot.fired, cards: sum.cards + shot.cards };
  });
}
