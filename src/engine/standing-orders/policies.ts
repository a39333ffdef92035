import type { Owner } from '../contract/table.ts';
import type { SeatId } from '../facts.ts';
import type { Game, PolicyChange, PolicyOrder, StandingOrder } from '../game.ts';
import { same } from '../orders/edits.ts';
import { openSteps } from '../orders/undo-steps.ts';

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

const missingFrom = (orders: readonly StandingOrder[], others: readonly StandingOrder[]): PolicyOrder[] =>
  orders.filter(isPolicy).filter((order) => !others.some((other) => same(order, other)));

export function policyChange(before: Game, after: Game): PolicyChange | undefined {
  const [ended, given] = [missingFrom(before.standing, after.standing), missingFrom(after.standing, before.standing)];
  return ended.length + given.length > 0 ? { ended, given } : undefined;
}

/** Makes a change again, or reverses one. A policy that has been set otherwise since stays so. */
export function changePolicies(game: Game, { ended, given }: PolicyChange): void {
  const kept = game.standing.filter((order) => !ended.some((old) => same(old, order)));
  const isSet = ({ seat, unit, policy }: PolicyOrder): boolean =>
    kept.some((old) => isPolicy(old) && old.seat === seat && old.unit === unit && old.policy === policy);
  game.standing = [...kept, ...given.filter((order) => !isSet(order))];
}

/** Undo takes policies back with the board, so the last open step keeps them from before their first change. */
export function keepPoliciesForUndo(game: Game, before: Game): void {
  const step = openSteps(game.undo).at(-1);
  const [were, are] = [before, game].map(({ standing }) => standing.filter(isPolicy));
  if (step && JSON.stringify(were) !== JSON.stringify(are)) step.policies ??= were;
}

export function restorePolicies(game: Game, undone: Game['undo']): void {
  const policies = undone.find((step) => step.policies)?.policies;
  if (policies) game.standing = [...game.standing.filter((order) => !isPolicy(order)), ...policies];
}

/** So that undo cannot bring them back. */
export function forgetPolicies({ undo }: Game, isEnded: (order: PolicyOrder) => boolean): void {
  const left = (orders: PolicyOrder[]): PolicyOrder[] => orders.filter((order) => !isEnded(order));
  for (const step of undo) {
    step.policies &&= left(step.policies);
    const change = step.secret?.policies;
    if (change) Object.assign(change, { ended: left(change.ended), given: left(change.given) });
  }
}
