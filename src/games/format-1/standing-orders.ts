// In format 1, four rule sets each kept standing orders in their own state.

import type { Owner, Unit } from '../../engine/contract/table.ts';
import type { SeatId } from '../../engine/facts.ts';
import type { Board, Game } from '../../engine/game.ts';
import { setPolicies } from '../../engine/standing-orders/policies.ts';

type ByUnit = Record<string, string>;
interface Old {
  bomber: { units: (Unit & { log: { orders: { known?: unknown } } })[] };
  tgw: { sequence?: { orders: Record<SeatId, { flying: string; attacks: string; troops: string }> } };
  epic: {
    plans: { seat: SeatId; snap: ByUnit; priority: ByUnit; initiative: string; chaos: string; autopilot: boolean }[];
  };
  awi: { plans: { seat: SeatId; unit: string }[] };
}

interface Parted {
  state: object;
  policies: [Owner, object][];
}

const unless = (usual: string, value: string): string | undefined => (value === usual ? undefined : value);

const PARTINGS: { [Rules in keyof Old]: (state: Old[Rules]) => Parted } = {
  bomber: (state) => ({
    state: {
      ...state,
      units: state.units.map(({ log: { orders, ...log }, ...unit }) => ({
        ...unit,
        log: { ...log, known: orders.known },
      })),
    },
    policies: state.units.map((unit) => [unit, { ...unit.log.orders, known: undefined }]),
  }),
  tgw(state) {
    if (!state.sequence) return { state, policies: [] };
    const { orders, ...sequence } = state.sequence;
    return {
      state: { ...state, sequence },
      policies: Object.entries(orders).map(([seat, { flying, attacks, troops }]) => [
        seat,
        { flying: unless('ask', flying), attacks: unless('ask', attacks), troops },
      ]),
    };
  },
  epic: (state) => ({
    state: { ...state, plans: state.plans.map(({ snap, priority, initiative, chaos, autopilot, ...plan }) => plan) },
    policies: state.plans.flatMap(({ seat, snap, priority, initiative, chaos, autopilot }): Parted['policies'] => [
      [seat, { initiative: unless('first', initiative), chaos: unless('spend', chaos), autopilot }],
      ...Object.keys({ ...snap, ...priority }).map((id): [Owner, object] => [
        { id, seat },
        { snap: unless('first-chance', snap[id] ?? 'first-chance'), priority: priority[id] },
      ]),
    ]),
  }),
  awi: ({ plans, ...state }) => ({
    state,
    policies: plans.map(({ seat, unit, ...plan }) => [{ id: unit, seat }, { plan }]),
  }),
};

const parted = (rules: string, { state }: Board): Parted =>
  PARTINGS[rules as keyof Old]?.(state as never) ?? { state, policies: [] };

export const withoutStandingOrders = (rules: string, board: Board): Board => ({
  ...board,
  state: parted(rules, board).state as Board['state'],
});

export function withStandingOrders(old: Game): Game {
  const game = { ...old };
  for (const [owner, policies] of parted(old.rules, old.board).policies) setPolicies(game, owner, policies);
  return game;
}
