import type { Random } from '../../dice/dice.ts';
import type { Order } from '../../report/report.ts';
import type { SeatId } from '../facts.ts';
import type { Game, PolicyOrder, StandingOrder } from '../game.ts';
import type { Question } from './sequence.ts';
import type { Kit, Owner, Policies, Table } from './table.ts';

/** The policy of being asked. It leaves nothing to the bot, so there is nothing in it to cancel. */
export const ASK = 'ask';

/** What a rule set knows of its standing orders. The engine keeps, lists and clears them. */
export interface StandingRules<K extends Kit> {
  /** Everybody may know them, so prompts can depend on them. */
  open?: boolean;
  /** Each policy as a line, without its unit's name. Undefined once it no longer means anything. */
  describe: {
    [Name in keyof Policies<K>]-?: (
      value: NonNullable<Policies<K>[Name]>,
      table: Table<K>,
      unit: K['view']['units'][number] | undefined,
    ) => string | undefined;
  };
  /** Whether a unit still has a use for orders. */
  inPlay?(unit: K['view']['units'][number]): boolean;
  /** What the bot does for a seat that has given no order about it, and how to change that. */
  unasked?(table: Table<K>, seat: SeatId): string[];
  /** What the policies answer, such as an autopilot's move; undefined to wake the player. */
  answer(table: Table<K>, question: Question, random: Random): Order | undefined;
}

export const isPolicy = (order: StandingOrder): order is PolicyOrder => 'policy' in order;

const addressOf = (owner: Owner): { seat: SeatId; unit?: string } =>
  typeof owner === 'string' ? { seat: owner } : { seat: owner.seat, unit: owner.id };

export function policiesOf(orders: readonly StandingOrder[], owner: Owner): Record<string, unknown> {
  const { seat, unit } = addressOf(owner);
  const policies: Record<string, unknown> = {};
  for (const order of orders)
    if (isPolicy(order) && order.seat === seat && order.unit === unit) policies[order.policy] = order.value;
  return policies;
}

export function setPolicies(game: Game, owner: Owner, changes: object): void {
  const { seat, unit } = addressOf(owner);
  const replaced = (old: StandingOrder): boolean =>
    isPolicy(old) && old.seat === seat && old.unit === unit && old.policy in changes;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined && value !== false);
  game.standing = [
    ...game.standing.filter((old) => !replaced(old)),
    ...given.map(([policy, value]) => ({ seat, unit, policy, value })),
  ];
}

/** A move that sets a policy is a step like any other, so the step keeps the policies from before their first change. */
export function keepPoliciesForUndo(game: Game, before: Game): void {
  const step = game.undo.at(-1);
  const [were, are] = [before, game].map(({ standing }) => standing.filter(isPolicy));
  if (step && JSON.stringify(were) !== JSON.stringify(are)) step.policies ??= were;
}

export function restorePolicies(game: Game, undone: Game['undo']): void {
  const policies = undone.find((step) => step.policies)?.policies;
  if (policies) game.standing = [...game.standing.filter((order) => !isPolicy(order)), ...policies];
}
