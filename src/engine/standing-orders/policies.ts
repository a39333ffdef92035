import type { Owner } from '../contract/table.ts';
import type { SeatId } from '../facts.ts';
import type { Game, PolicyOrder, StandingOrder } from '../game.ts';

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
