import { z } from 'zod';
import { type Shapes, shape } from '../toolkit.ts';
import { CV, DISRUPTION, FIGURES, LOSSES, QUALITY, SIZE } from './actions/inputs.ts';
import type { AwiKit } from './kit.ts';
import { MOST_RANKS } from './map/ranks.ts';
import { SYSTEMS } from './resolvers/bolt-ons.ts';
import { ARMS } from './resolvers/combat.ts';
import {
  type Allowance,
  type Command,
  type Leader,
  RANKS,
  type StandingRanks,
  type State,
  type Troops,
} from './state.ts';

const { of, list, within, whole, tally, yesOrNo, maybe, name, seat, unitId, unit, point, pose } = shape;

/** More than any roll gives. */
const actions = whole(0, 10);

const troops = of<Troops>({
  ...unit,
  kind: z.literal('unit'),
  arm: z.enum(ARMS),
  quality: within(QUALITY),
  figures: within(FIGURES).optional(),
  brigade: name.optional(),
  disruption: within(DISRUPTION),
  disordered: yesOrNo,
  lost: yesOrNo,
  contact: z.object({ target: unitId, flank: yesOrNo, unanswered: maybe }).optional(),
  at: pose.optional(),
  track: list(point).optional(),
  activated: yesOrNo,
  allowance: of<Allowance>({
    actions,
    leader: z.enum(['any', 'recover']).nullable(),
    freeShot: yesOrNo,
    enemyClose: maybe,
  }).nullable(),
  rallied: yesOrNo,
  charged: yesOrNo,
  retiring: yesOrNo,
  mayHold: maybe,
  volleys: actions,
  enemyFar: maybe,
  firedDefensively: yesOrNo,
});

const leader = of<Leader>({
  ...unit,
  kind: z.literal('leader'),
  with: unitId.nullable(),
  used: yesOrNo,
  at: pose.optional(),
});

const command = of<Command>({
  ...unit,
  kind: z.literal('command'),
  system: z.enum(SYSTEMS),
  quality: within({ ...CV, least: QUALITY.least }),
  size: within(SIZE),
  losses: within(LOSSES),
  activated: yesOrNo,
});

const ranked = { ranks: list(z.enum(RANKS), MOST_RANKS).min(1), to: point.optional(), target: unitId.optional() };
const underWay = z.object({ orders: z.object(ranked).optional() }).optional();

const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('begin') }),
  z.object({ kind: z.enum(['activate', 'melee', 'close']), seat, underWay }),
]);

export const shapes: Shapes<AwiKit> = {
  state: of<State>({
    units: z.array(z.discriminatedUnion('kind', [troops, leader, command])),
    armyLosses: z.record(seat, tally),
    agenda: list(step, shape.STEPS_IN_A_TURN),
    first: seat.optional(),
  }),
  policies: {
    plan: of<StandingRanks>({
      ...ranked,
      wake: yesOrNo,
      despiteTurn: tally.optional(),
    }),
  },
};
