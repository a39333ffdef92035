import { z } from 'zod';
import {
  type HexLayout,
  HIGHEST_NUMBER,
  LARGEST_TRACK,
  MOST_UNITS,
  onTable,
  pictureKey,
  readInput,
  SEAT_NAMES,
  type Shapes,
  SILHOUETTES,
  shape,
  words,
} from '../toolkit.ts';
import { MAP_FIELDS, MARGINS } from './actions/inputs.ts';
import type { FreeKit } from './kit.ts';
import { fieldOf } from './map/ground.ts';
import { mapOptions, readMap } from './map/layout.ts';
import {
  type Contact,
  type Course,
  type GameMap,
  type MapMark,
  MOST_LOST_CONTACTS,
  MOST_MARKS,
  MOST_WAYPOINTS,
} from './map/state.ts';
import {
  type Condition,
  type FreeUnit,
  LONGEST_LABEL,
  MOST_CONDITIONS,
  MOST_TRACKS,
  type State,
  type Track,
} from './state.ts';

const { of, list, within, whole, tally, yesOrNo, name, seat, unitId, unit, point, degrees } = shape;

const label = words(LONGEST_LABEL);
const amount = z.number().min(-LARGEST_TRACK).max(LARGEST_TRACK);
const symbol = z.enum(SILHOUETTES).optional();
const distance = within(MAP_FIELDS.sighting);
const margin = within(MARGINS.left);
const size = { columns: within(MAP_FIELDS.columns), rows: within(MAP_FIELDS.rows) };

const track = of<Track>({
  name: label,
  value: amount,
  full: amount,
  secret: yesOrNo,
  limit: z.object({ at: amount, rising: yesOrNo }).optional(),
  eachTurn: amount.optional(),
});

const counter = of<FreeUnit>({
  ...unit,
  kind: z.literal('unit'),
  tracks: list(track, MOST_TRACKS),
  conditions: list(of<Condition>({ name: label, secret: yesOrNo }), MOST_CONDITIONS),
  at: point.optional(),
  start: shape.text(200).optional(),
  facing: degrees.optional(),
  symbol,
  trail: z.object({ turn: tally, points: list(point, MOST_WAYPOINTS + 1) }).optional(),
  plot: of<Course>({ stops: list(point, MOST_WAYPOINTS).min(1), facing: degrees.optional() }).optional(),
  shown: z.record(seat, z.enum(['identified', 'unidentified'])).optional(),
});

const map = of<GameMap>({
  grid: z.enum(['hexes', 'squares', 'none']),
  ...size,
  hexes: of<HexLayout>({
    ...size,
    top: z.enum(['flat', 'pointed']),
    shifted: z.enum(['even', 'odd']),
    style: z.enum(['digits', 'letters', 'doubled']),
    rowFirst: yesOrNo,
    first: z.tuple([whole(0, HIGHEST_NUMBER), whole(0, HIGHEST_NUMBER)]),
  }).optional(),
  scale: z.object({ size: z.number(), unit: name }).optional(),
  picture: z
    .object({ key: pictureKey, margins: z.object({ left: margin, top: margin, right: margin, bottom: margin }) })
    .optional(),
  marks: list(of<MapMark>({ name, at: point, symbol }), MOST_MARKS),
  sighting: z.object({ range: distance, identify: distance }).optional(),
})
  // The grid is laid again as `/map new` would lay it, which refuses what that would.
  .transform(({ picture, marks, sighting, ...grid }) => ({
    ...readMap(readInput(MAP_FIELDS, mapOptions({ ...grid, marks }))),
    picture,
    marks,
    sighting,
  }));

/** Each seat, and the table, could have one for every unit of every seat. */
const MOST_CONTACTS = (SEAT_NAMES.length + 1) * (SEAT_NAMES.length * MOST_UNITS + MOST_LOST_CONTACTS);

const contact = of<Contact>({
  seat: seat.optional(),
  unit: unitId.optional(),
  number: tally.optional(),
  known: z.object({ name, seat, symbol }).optional(),
  at: point.optional(),
  lost: tally.optional(),
});

function isAllOnMap({ units, map: laid }: State): boolean {
  const points = [
    ...units.flatMap(({ at, plot }) => [at ?? [], plot?.stops ?? []].flat()),
    ...(laid?.marks ?? []).map(({ at }) => at),
  ];
  return !laid || points.every((each) => onTable(fieldOf(laid), each));
}

export const shapes: Shapes<FreeKit> = {
  state: of<State>({
    units: z.array(counter),
    map: map.optional(),
    contacts: list(contact, MOST_CONTACTS).optional(),
  }).refine(isAllOnMap, 'A unit, a plot or a marker is off the map'),
};
