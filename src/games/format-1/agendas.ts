// In format 1, each rule set kept its place in the sequence of play in a way of its own.

import type { Step, Unit } from '../../engine/contract/table.ts';
import { type SeatId, UMPIRE } from '../../engine/facts.ts';
import type { Board, Game } from '../../engine/game.ts';

type OldAircraft = Unit & { where?: string; harm?: { doom?: string }; thisTurn?: { moved: boolean } };

interface Old {
  tgw: {
    sequence?: { first: SeatId; active: SeatId; finished: boolean; hits: Record<SeatId, number> };
    units: OldAircraft[];
  };
  awi: { active: SeatId | null; units: { step?: number }[] };
  epic: { sequence: { phase: string; first: SeatId; active: SeatId; done: SeatId[] } };
  bomber: { looks: number; agenda: { step: string; id?: string }[] };
  cdtob: { orders: number };
}

const stepsFor = (seat: SeatId, ...kinds: string[]): Step[] => kinds.map((kind) => ({ kind, seat }));

const EPIC_TURN = ['movement', 'reveal', 'first-fire', 'combat', 'advance', 'end'];
const EPIC_GOES = ['movement', 'first-fire', 'advance'];

function epicAgenda({ phase, first, active, done }: Old['epic']['sequence']): object[] {
  const current = { kind: phase, seat: active, done };
  if (phase === 'orders') return [current, { kind: 'roll-initiative' }];
  const later = phase === 'initiative' ? [] : EPIC_TURN.slice(EPIC_TURN.indexOf(phase) + 1);
  return [current, ...later.map((kind) => (EPIC_GOES.includes(kind) ? { kind, seat: first, done: [] } : { kind }))];
}

/** What the board alone does not say. `sides` is empty on the players' own table. */
const AGENDAS: { [Rules in keyof Old]: (state: Old[Rules], sides: readonly SeatId[]) => object } = {
  tgw({ sequence, ...state }, sides) {
    if (!sequence) return { ...state, agenda: [], hits: {} };
    const { first, active, hits } = sequence;
    const second = active === first ? sides.filter((side) => side !== first) : [];
    const yetToFly = ({ seat, where, harm, thisTurn }: OldAircraft): boolean =>
      seat === active && thisTurn?.moved === false && where !== 'crashed' && !harm?.doom;
    const agenda = [
      ...(state.units.some(yetToFly) ? stepsFor(active, 'fly') : []),
      ...stepsFor(active, 'attack', 'ground-fire', 'close'),
      ...second.flatMap((side) => stepsFor(side, 'crash', 'fly', 'attack', 'ground-fire', 'close')),
      { kind: 'next-turn' },
    ];
    return { ...state, first, hits, agenda };
  },
  awi: ({ active, units, ...state }) => ({
    ...state,
    units: units.map(({ step, ...unit }) => unit),
    agenda: active === null ? [] : stepsFor(active, 'activate', 'melee', 'close'),
  }),
  epic: ({ sequence, ...state }, sides) => ({ ...state, agenda: sides.length > 0 ? epicAgenda(sequence) : [] }),
  bomber: ({ looks, agenda, ...state }) => ({
    ...state,
    agenda: agenda.map(({ step, id, ...rest }) => ({ kind: step, ...(id && { unit: id }), ...rest })),
  }),
  cdtob: ({ orders, ...state }) => state,
};

export function withAgenda({ rules, scenario, seats }: Omit<Game, 'board'>, board: Board): Board {
  const deployed = scenario !== null && board.state.units.length > 0;
  const sides = deployed ? seats.map(({ name }) => name) : [];
  const state = AGENDAS[rules as keyof Old]?.(board.state as never, sides) ?? board.state;
  return { ...board, state: state as Board['state'] };
}

/** The old prompts keep their ids, so that their buttons still work. */
export const withNumberedPrompts = (game: Game): Game => ({
  ...game,
  serial: { ...game.serial, prompts: 0 },
  waiting: game.waiting.map((prompt) => (prompt.seat === UMPIRE ? { ...prompt, kind: UMPIRE } : prompt)),
});
