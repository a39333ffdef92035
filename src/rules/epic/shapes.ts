import { z } from 'zod';
import { type Shapes, shape } from '../toolkit.ts';
import { MOST_OBJECTIVES } from './actions/end-phase.ts';
import type { EpicKit } from './kit.ts';
import {
  BOUNDS,
  EFFECTS,
  MOST_PROFILES,
  MOST_WEAPONS,
  NATURES,
  type Profile,
  type Weapon,
} from './records/profiles.ts';
import { ELEVATIONS, HULLS, KINDS, ORDERS } from './resolvers/terms.ts';
import { type Detachment, HINDRANCES, NERVES, type SealedOrders, SNAP_POLICIES, type State } from './state.ts';

const { of, list, whole, tally, yesOrNo, name, seat, unitId, unit, point, pose } = shape;

const bounded = (what: keyof typeof BOUNDS): z.ZodNumber => whole(BOUNDS[what][0], BOUNDS[what][1]);
const models = whole(0, BOUNDS.models[1]);
const elevation = z.enum(ELEVATIONS);

const weapon = of<Weapon>({
  name,
  range: bounded('range'),
  dice: bounded('dice'),
  hit: bounded('hit'),
  modifier: bounded('modifier'),
  antiAir: yesOrNo,
  ordnance: yesOrNo,
  barrage: yesOrNo,
  allRound: yesOrNo,
  ignoresCover: yesOrNo,
  effect: z.enum(EFFECTS),
  nature: z.enum(NATURES),
});

const profile = of<Profile>({
  name,
  kind: z.enum(KINDS),
  models: bounded('models'),
  move: bounded('move'),
  save: bounded('save'),
  caf: bounded('caf'),
  morale: bounded('morale'),
  carries: bounded('carries'),
  points: bounded('points'),
  hull: z.enum(HULLS),
  weapons: list(weapon, MOST_WEAPONS),
});

const detachment = of<Detachment>({
  ...unit,
  kind: z.enum(KINDS),
  profile,
  size: bounded('models'),
  fullStrength: bounded('models').optional(),
  models,
  elevation,
  reserve: yesOrNo,
  carrier: unitId.nullable(),
  nerve: z.enum(NERVES),
  overdue: yesOrNo,
  waitsFor: list(unitId),
  hindered: z.enum(HINDRANCES).optional(),
  chaosCards: tally,
  doomed: yesOrNo,
  kills: tally,
  at: pose,
  track: list(point),
  ordered: yesOrNo,
  order: z.enum(ORDERS).nullable(),
  moved: yesOrNo,
  spent: z.number().min(0),
  fired: list(whole(0, MOST_WEAPONS - 1)),
  foe: unitId.nullable(),
  fought: yesOrNo,
  faced: tally,
});

const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['orders', 'initiative', 'movement', 'first-fire', 'advance']), seat, done: list(seat) }),
  z.object({ kind: z.enum(['snap', 'strafe']), seat, unit: unitId }),
  z.object({ kind: z.literal('arrive'), unit: unitId, elevation, foe: unitId.nullable(), leaves: yesOrNo }),
  z.object({ kind: z.enum(['roll-initiative', 'reveal', 'combat', 'morale', 'end']) }),
]);

export const shapes: Shapes<EpicKit> = {
  state: of<State>({
    units: z.array(detachment),
    weapons: list(weapon, MOST_PROFILES),
    profiles: list(profile, MOST_PROFILES),
    objectives: list(z.object({ name, seat }), MOST_OBJECTIVES),
    agenda: list(step, shape.STEPS_IN_A_TURN),
    plans: list(of<SealedOrders>({ seat, orders: z.record(unitId, z.enum(ORDERS)) })),
  }),
  policies: {
    snap: z.enum(SNAP_POLICIES).exclude(['first-chance']),
    priority: unitId,
    initiative: z.enum(['second', 'ask']),
    chaos: z.literal('ask'),
    autopilot: yesOrNo,
  },
};
