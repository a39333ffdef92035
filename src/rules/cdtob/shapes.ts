import { z } from 'zod';
import { type Shapes, shape } from '../toolkit.ts';
import { GUN_FIELDS, MORALE_FIELD, TARGET_FIELDS } from './actions/inputs.ts';
import { MOST_PROFILES } from './actions/profiles.ts';
import type { CdtobKit } from './kit.ts';
import { AIRCRAFT_FIELDS } from './records/profiles.ts';
import { type AircraftProfile, BUILDS, ROLES } from './resolvers/aircraft.ts';
import { COVERS, TARGET_TYPES } from './resolvers/attack.ts';
import { GROUNDS } from './resolvers/eligibility.ts';
import type { Gun } from './resolvers/flak.ts';
import { QUALITIES } from './resolvers/hit-results.ts';
import {
  type Aircraft,
  type Arrival,
  FATES,
  FLAK_PRIORITIES,
  LAST_TURN,
  MARKS,
  type March,
  MISSIONS,
  type Side,
  type Sortie,
  type Stand,
  type State,
} from './state.ts';

const { of, list, within, whole, tally, score, yesOrNo, maybe, name, seat, unitId, unit, point, coordinate } = shape;

const quality = z.enum(QUALITIES);
const inches = coordinate.min(0);
const gun = of<Gun>({ calibre: within(GUN_FIELDS.calibre), barrels: within(GUN_FIELDS.barrels) });
const decision = z.enum(['spot', 'smoke', 'move', 'fighters', 'attack', 'divert', 'fire']);

const profile = of<AircraftProfile>({
  name,
  role: z.enum(ROLES),
  build: z.enum(BUILDS),
  guns: within(AIRCRAFT_FIELDS.guns),
  penetration: z.object({ cd: within(AIRCRAFT_FIELDS.penetration).optional(), bob: tally }).optional(),
  weapon: z.object({ attacks: within(AIRCRAFT_FIELDS.attacks), hit: within(AIRCRAFT_FIELDS.hit) }).optional(),
});

const aircraft = of<Aircraft>({
  ...unit,
  kind: z.literal('aircraft'),
  profile,
  pilot: quality,
  arrival: of<Arrival>({ on: whole(0, 10), from: whole(1, LAST_TURN), until: whole(1, LAST_TURN) }).nullable(),
  sortie: of<Sortie>({
    mission: z.enum(MISSIONS).nullable(),
    point: z.enum(['primary', 'alternative']).nullable(),
    penalty: score,
    shotAt: yesOrNo,
    end: z.enum(['aborted', 'barred', 'acted']).nullable(),
    at: point.optional(),
    alternative: point.optional(),
    concentrate: maybe,
    foe: unitId.nullable().optional(),
    unmeasured: list(unitId).optional(),
    contested: maybe,
  }).nullable(),
  lost: yesOrNo,
  kills: tally,
});

const stand = of<Stand>({
  ...unit,
  kind: z.literal('stand'),
  type: z.enum(TARGET_TYPES),
  cover: z.enum(COVERS),
  armour: within(TARGET_FIELDS.armour),
  weight: within(TARGET_FIELDS.weight),
  quality,
  ground: z.enum(GROUNDS),
  company: shape.text(200),
  morale: within(MORALE_FIELD),
  gun: gun.nullable(),
  controller: yesOrNo,
  fate: z.enum(FATES),
  marks: list(z.enum(MARKS)),
  pinnedUntil: tally,
  at: point.optional(),
  march: of<March>({ speed: inches, goal: point.nullable(), exit: tally }).optional(),
});

const side = of<Side>({
  seat,
  battery: shape.text(200).nullable(),
  smoke: z.enum(['marked', 'failed']).nullable(),
  smokeAt: point.optional(),
  passed: list(decision).optional(),
  priority: z.enum(FLAK_PRIORITIES),
});

const step = z.discriminatedUnion('kind', [
  z.object({ kind: decision, seat }),
  z.object({ kind: z.enum(['arrivals', 'strikes', 'command']) }),
]);

export const shapes: Shapes<CdtobKit> = {
  state: of<State>({
    units: z.array(z.discriminatedUnion('kind', [aircraft, stand])),
    profiles: list(profile, MOST_PROFILES),
    gunProfiles: list(z.object({ name, gun }), MOST_PROFILES),
    visibility: inches.nullable(),
    superiority: seat.nullable(),
    initiative: seat.nullable(),
    arrivalsRolled: yesOrNo,
    sides: list(side),
    agenda: list(step, shape.STEPS_IN_A_TURN),
    bursts: list(point),
  }),
};
