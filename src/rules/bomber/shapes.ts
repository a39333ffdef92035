import { z } from 'zod';
import {
  cardShape,
  HEADINGS,
  LONGEST_CARD_NAME,
  MOST_CARDS,
  MOST_KINDS_OF_CARD,
  type Shapes,
  shape,
} from '../toolkit.ts';
import type { BomberKit } from './kit.ts';
import { ALARMS, type Autopilot, BOMB_ORDERS, DODGE_LEVELS, DODGE_WAYS, type FlightPlan } from './map/plans.ts';
import { type Aircraft, BOMB_STATES, ENGINES, type Go, PHOTO_STATES, STATUSES } from './records/aircraft.ts';
import { MOST_NOTES } from './records/cards.ts';
import { ROLES } from './resolvers/crew.ts';
import { CHANGE_NAMES, TYPES } from './resolvers/flying.ts';
import { BEARINGS, GUN_NAMES } from './resolvers/guns.ts';
import type { Deal, State, Weather } from './state.ts';

const { of, list, whole, tally, score, yesOrNo, maybe, text, seat, unitId, unit } = shape;

const hex = z.object({ q: whole(-500, 500), r: whole(-500, 500) });
const heading = z.enum(HEADINGS);
const speed = whole(0, TYPES.ju88.topSpeed);
const height = whole(0, TYPES.ju88.ceiling);
const crew = z.partialRecord(z.enum(ROLES), whole(0, 9));
const typed = text(200);

const plan = of<FlightPlan>({
  to: typed.optional(),
  path: typed.optional(),
  change: z.enum([...CHANGE_NAMES, 'none']).optional(),
  bombs: z.enum(BOMB_ORDERS).optional(),
  aim: typed.optional(),
  'hold-fire': maybe,
});

const go = of<Go>({
  drawn: maybe,
  ordered: maybe,
  changed: maybe,
  called: maybe,
  keptDown: maybe,
  moved: maybe,
  aimed: maybe,
  mayNudge: maybe,
  mayDodge: maybe,
  fired: list(z.enum(GUN_NAMES)),
  spotted: list(unitId),
  flak: list(whole(0, 99)).optional(),
  coast: maybe,
  contact: maybe,
  linedUp: maybe,
  bearings: z.record(unitId, z.enum(BEARINGS)).optional(),
});

const aircraft = of<Aircraft>({
  ...unit,
  kind: z.enum(['lancaster', 'ju88']),
  track: of<Aircraft['track']>({
    status: z.enum(STATUSES),
    speed,
    height,
    heading: heading.optional(),
    at: hex.extend({ heading }).optional(),
    trail: list(hex),
    apart: list(unitId).optional(),
    bombs: z.enum(BOMB_STATES),
    photo: z.enum(PHOTO_STATES),
    refuel: tally,
    cards: tally,
    credits: list(z.object({ why: typed, points: score })),
    operations: tally,
    go,
  }),
  log: of<Aircraft['log']>({
    fuel: score,
    crew,
    ratings: crew,
    topSpeed: speed.optional(),
    ceiling: height.optional(),
    tanks: tally.optional(),
    structure: score,
    engines: list(z.enum(ENGINES), ENGINES.length),
    leak: tally,
    controls: yesOrNo,
    bombsight: yesOrNo,
    undercarriage: yesOrNo,
    offCourse: yesOrNo,
    reRoll: yesOrNo,
    notes: list(typed, MOST_NOTES),
    plan: plan.optional(),
    known: z.object({ cards: tally, fighters: list(unitId) }).optional(),
  }),
});

const deal = of<Deal>({
  deck: z.enum(['damage', 'gremlin']),
  count: whole(0, 999),
  to: unitId.optional(),
  by: unitId.optional(),
  systemsOnly: maybe,
});

const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('chit'), by: seat.optional(), atOnce: maybe }),
  z.object({ kind: z.enum(['briefing', 'muster', 'gremlin', 'next-round']) }),
  z.object({
    kind: z.enum(['orders', 'pilot', 'fire', 'fly', 'flak', 'sighting', 'bomb-run', 'release']),
    unit: unitId,
  }),
  z.object({ kind: z.enum(['spot', 'dodge']), unit: unitId, fighter: unitId }),
]);

export const shapes: Shapes<BomberKit> = {
  state: of<State>({
    units: z.array(aircraft),
    weather: of<Weather>({ wind: score, cloud: yesOrNo, icing: yesOrNo }),
    coastReached: yesOrNo,
    owed: list(deal).refine(
      (owed) => owed.reduce((sum, { count }) => sum + count, 0) <= MOST_CARDS,
      'Too many cards are owed',
    ),
    agenda: list(step),
    fires: list(hex),
    look: z.object({ card: cardShape, swaps: list(text(LONGEST_CARD_NAME), MOST_KINDS_OF_CARD) }).optional(),
  }),
  policies: {
    autopilot: of<Autopilot>({
      to: typed,
      wake: list(z.enum(ALARMS)),
      speed: speed.optional(),
      height: height.optional(),
    }),
    queued: plan,
    dodge: z.enum([...DODGE_WAYS, 'best', 'ask', 'never']),
    dodgeLevel: z.enum([...DODGE_LEVELS, 'best']),
    dodgeOnPhotoRun: yesOrNo,
    holdFire: yesOrNo,
    grounded: yesOrNo,
  },
};
