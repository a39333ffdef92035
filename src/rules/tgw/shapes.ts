import { z } from 'zod';
import { LONGEST_RESULT, type Shapes, shape } from '../toolkit.ts';
import type { TgwKit } from './kit.ts';
import { rangeField, shotsField, strengthField } from './options.ts';
import { FIT_FIELDS, TROOPS_FIELDS } from './records/muster.ts';
import { type Fit, MOST, type Profile, WEAPON_TYPES, type Weapon } from './records/profiles.ts';
import { CHARTS, type ClubChart, EVASIONS, type Harm, HITS } from './resolvers/damage.ts';
import { BANDS, TOP_SPEED } from './resolvers/flight.ts';
import {
  type Aircraft,
  ARCS,
  CREW,
  EXPLOSIVES,
  type Ground,
  HANDLINGS,
  type Marker,
  PINNINGS,
  type Sighted,
  type Sortie,
  type State,
  WHEREABOUTS,
} from './state.ts';

const { of, list, within, whole, tally, yesOrNo, maybe, text, name, seat, unitId, unit, pose, degrees } = shape;

const weapon = of<Weapon>({
  name,
  type: z.enum(WEAPON_TYPES),
  range: within(rangeField('')),
  strength: within(strengthField('')),
  shots: within(shotsField('')),
});

const fit = {
  crew: within(FIT_FIELDS.crew),
  guns: within(FIT_FIELDS.guns),
  rearGuns: within(FIT_FIELDS['rear-guns']),
  gun: name,
  handWeapon: name,
  bombs: within(FIT_FIELDS.bombs),
  grenades: within(FIT_FIELDS.grenades),
};

const row = z.enum([...CHARTS.glancing, ...CHARTS.penetrating, 'unharmed']);
const chart = of<ClubChart>({
  name,
  count: whole(1, 4),
  sides: whole(1, 100),
  rows: list(z.object({ text: text(LONGEST_RESULT), does: row.optional() })),
  byTotal: list(tally),
}).refine(
  ({ count, sides, rows, byTotal }) =>
    byTotal.length === count * (sides - 1) + 1 && byTotal.every((index) => index < rows.length),
  'A total has no row',
);

const inches = z.number().min(0).max(TOP_SPEED);
const aircraft = of<Aircraft>({
  ...unit,
  kind: z.literal('aircraft'),
  fit: of<Fit>(fit),
  left: z.object({ grenade: fit.grenades, bomb: fit.bombs }),
  ace: yesOrNo,
  kills: tally,
  where: z.enum(WHEREABOUTS),
  speed: inches.nullable(),
  harm: of<Harm>({
    ailerons: tally,
    rudder: yesOrNo,
    topSpeed: whole(BANDS.slow.upTo, TOP_SPEED),
    evasion: z.enum(EVASIONS),
    doom: z.enum(['pilot-killed', 'engine-destroyed']).optional(),
  }),
  evading: z.enum(EVASIONS),
  thisTurn: of<Sortie>({
    moved: yesOrNo,
    settled: yesOrNo,
    usedRunway: yesOrNo,
    turns: tally,
    acted: list(z.enum(CREW)),
    markers: list(of<Marker>({ weapon: z.enum(EXPLOSIVES), caught: list(unitId) })).optional(),
    sighted: list(of<Sighted>({ target: unitId, arc: z.enum(ARCS) })).optional(),
    waved: maybe,
  }),
  pose: pose.optional(),
  lastFlight: z.object({ start: pose, legs: list(z.object({ turn: degrees, distance: shape.coordinate })) }).optional(),
});

const ground = of<Ground>({
  ...unit,
  kind: z.enum(['troops', 'target']),
  models: whole(0, MOST.models),
  toughness: within(TROOPS_FIELDS.toughness).optional(),
  skill: within(TROOPS_FIELDS.skill).optional(),
  weapon: name.optional(),
  weapons: within(TROOPS_FIELDS.weapons),
  cover: yesOrNo,
  pinned: z.enum(PINNINGS),
  fired: yesOrNo,
  moved: yesOrNo,
  pose: pose.optional(),
}).refine(({ kind, weapon }) => kind === 'target' || weapon, 'Troops need a weapon');

const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['crash', 'fly', 'attack', 'ground-fire', 'close']), seat }),
  z.object({ kind: z.literal('blast'), seat, weapon: z.enum(EXPLOSIVES) }),
  z.object({ kind: z.enum(['first', 'next-turn']) }),
]);

const handling = z.enum(HANDLINGS);

export const shapes: Shapes<TgwKit> = {
  state: of<State>({
    units: z.array(z.discriminatedUnion('kind', [aircraft, ground])),
    weapons: list(weapon, MOST.profiles),
    profiles: list(of<Profile>({ name, ...fit }), MOST.profiles),
    charts: z.partialRecord(z.enum(HITS), chart).optional(),
    agenda: list(step),
    first: seat.optional(),
    hits: z.record(seat, tally),
  }),
  policies: { flying: handling, attacks: handling, troops: handling },
};
