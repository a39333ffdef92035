// A game as an export carries it, and all that such a game may hold: what play could have made, and no more.
import { z } from 'zod';
import { MOST_DECKS } from '../../engine/cards/dealing.ts';
import { deckShape } from '../../engine/cards/decks.ts';
import { keptChartsSchema } from '../../engine/charts/charts.ts';
import type { RuleSet } from '../../engine/contract/rule-set.ts';
import {
  list,
  maybe,
  of,
  type Shape,
  seat,
  tally,
  text,
  unitId,
  whole,
  yesOrNo,
} from '../../engine/contract/shapes.ts';
import type { Result } from '../../engine/contract/table.ts';
import type { Board, DecisionOrder, Game, QueuedOrder, SecretOrders } from '../../engine/game.ts';
import { type NewGame, newGame, SEAT_NAMES } from '../../engine/lifecycle/starting.ts';
import { deskSchema, LONGEST_ORDERS } from '../../engine/secrets/desk.ts';
import { MOST_QUEUED } from '../../engine/standing-orders/giving.ts';
import { MOST_UNITS } from '../../engine/units.ts';
import type { ScenarioRecord } from '../storage/records.ts';

type Carried =
  | 'status'
  | 'options'
  | 'board'
  | 'serial'
  | 'standing'
  | 'queued'
  | 'secretOrders'
  | 'desk'
  | 'ending'
  | 'rewound'
  | 'alliances';

/** A whole game without its people and its keys. */
export interface PortableGame extends Pick<Game, Carried> {
  seats: Omit<Game['seats'][number], 'holders' | 'room'>[];
  scenario: ScenarioRecord | null;
}

const MOST_SEATS = SEAT_NAMES.length;
const seats = list(seat, MOST_SEATS);
const values = z.record(text(100), z.union([text(6000), z.number(), yesOrNo]));

const ending = of<NonNullable<Game['ending']>>({
  playedOut: yesOrNo,
  unstarted: yesOrNo,
  result: of<Result>({
    winners: seats,
    together: z.literal(true).optional(),
    scores: list(z.object({ seat, points: z.number() }), MOST_SEATS),
  }).nullable(),
  opened: yesOrNo,
  unofficial: maybe,
});

function standingOrder({ shapes }: RuleSet): z.ZodType<Game['standing'][number]> {
  const decision = of<DecisionOrder>({
    seat,
    kind: text(100),
    unit: unitId.optional(),
    answer: z.enum(['default', 'bot']),
  });
  const policies = Object.entries<z.ZodType>(shapes.policies ?? {}).map(([policy, value]) =>
    z.object({ seat, unit: unitId.optional(), policy: z.literal(policy), value }),
  );
  return z.union([decision, ...policies], 'This is no standing order in these rules');
}

export function portableShape(rules: RuleSet): Shape<PortableGame> {
  const scenario = z.object({
    scenario: rules.map?.schema ?? z.never('These rules have no scenarios'),
    images: list(z.object({ key: text(100), base64: z.base64() }), 1),
  });
  const queued = of<QueuedOrder>({
    seat,
    order: z.object({ command: text(100), input: values }),
    wake: z.enum(['involved', 'any-move', 'never']),
  });
  return of<PortableGame>({
    status: z.enum(['setup', 'playing', 'paused', 'ended']),
    seats: list(z.object({ name: seat, bot: yesOrNo, conceded: maybe }), MOST_SEATS).min(1),
    scenario: scenario.nullable(),
    options: values,
    board: of<Board>({
      state: rules.shapes.state,
      decks: list(deckShape, MOST_DECKS),
      charts: keptChartsSchema.optional(),
      turn: tally.min(1),
      done: seats,
      moved: tally.optional(),
    }),
    serial: z.object({ units: whole(0, 1e8), requests: tally, orders: tally, prompts: tally }),
    // Enough for an order about each kind of decision for every unit.
    standing: list(standingOrder(rules), 20 * MOST_UNITS),
    queued: list(queued, MOST_QUEUED * MOST_SEATS),
    secretOrders: of<SecretOrders>({
      round: tally,
      to: z.enum(['everyone', 'umpire']),
      given: list(z.object({ seat, text: text(LONGEST_ORDERS) }), MOST_SEATS),
    }).nullable(),
    desk: deskSchema.optional(),
    ending: ending.nullable(),
    rewound: tally,
    alliances: list(seats, MOST_SEATS).optional(),
  });
}

/** With fresh keys and empty seats, and outside any campaign. */
export function gameFrom(
  { scenario, seats, status, desk, ...carried }: PortableGame,
  making: Omit<NewGame, 'scenario' | 'decks'>,
): Game {
  return {
    ...newGame({ ...making, scenario: undefined, decks: [] }),
    ...carried,
    scenario: scenario?.scenario.title ?? null,
    status: status === 'playing' ? 'paused' : status,
    seats: seats.map((seat) => ({ ...seat, holders: [] })),
    desk: desk && { ...desk, pictures: [] },
    imported: true,
  };
}
