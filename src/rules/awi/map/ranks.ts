import { listed, quoted, refuse } from '../../toolkit.ts';
import { RANKS, type Rank } from '../state.ts';

export const MOST_RANKS = 12;
const SYNONYMS = new Map<string, Rank>([
  ...RANKS.map((rank): [string, Rank] => [rank, rank]),
  ['move', 'advance'],
  ['march', 'advance'],
  ['shoot', 'fire'],
  ['retire', 'withdraw'],
  ['retreat', 'withdraw'],
  ['halt', 'hold'],
]);
/** The option that a name after each word stands for. */
const NAMES: Partial<Record<Rank, 'to' | 'target'>> = { advance: 'to', fire: 'target', charge: 'target' };
/** A comma between digits is part of a point, such as 18,24. */
const BREAK = /[;>]|,(?!\d)|(?<!\d),|\.(?!\d)|\s(?:then|and)\s/i;
const LEAD_IN = /^(?:(?:to|towards?|on|at|the) )+/i;
const HOW = `List any of ${listed(RANKS)}, such as “reform, advance to Mill, fire”.`;

export interface TypedOrders {
  ranks: Rank[];
  to?: string;
  target?: string;
}

/** Reads orders such as `reform, advance to the Mill, fire at Hessians`. `named` is what the options have said already. */
export function readRanks(typed: string, named: Omit<TypedOrders, 'ranks'>): TypedOrders {
  const orders: TypedOrders = { ranks: [], to: named.to, target: named.target };
  for (const clause of typed.split(BREAK)) {
    const words = clause.match(/\S+/g)?.filter((word) => !/^(then|and)$/i.test(word)) ?? [];
    const firstOther = words.findIndex((word) => !SYNONYMS.has(word.toLowerCase()));
    const name = firstOther < 0 ? '' : words.splice(firstOther).join(' ').replace(LEAD_IN, '');
    const ranks = words.flatMap((word) => SYNONYMS.get(word.toLowerCase()) ?? []);
    orders.ranks.push(...ranks);
    if (!name) continue;
    const last = ranks.at(-1);
    const option = (last && NAMES[last]) ?? refuse(`${quoted(name)} is not an order. ${HOW}`);
    const earlier = orders[option];
    if (earlier !== undefined && earlier.toLowerCase() !== name.toLowerCase())
      refuse(
        `Orders can name only one ${option === 'to' ? 'place to advance to' : 'target'}. Leave out ${quoted(name)}.`,
      );
    orders[option] = name;
  }
  if (orders.ranks.length === 0 || orders.ranks.length > MOST_RANKS)
    refuse(`Give from 1 to ${MOST_RANKS} orders. ${HOW}`);
  return orders;
}
