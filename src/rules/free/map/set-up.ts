// A saved set-up is the options of the commands that would make it.
import { z } from 'zod';
import {
  type Fields,
  flag,
  type Input,
  MOST_UNITS,
  type Move,
  nameSchema,
  type OwnMapRules,
  type Play,
  Refusal,
  readInput,
  readValue,
  refuse,
  SEAT_NAMES,
  scenarioFields,
  seatSchema,
  seatViewer,
  UMPIRE,
  words,
} from '../../toolkit.ts';
import { keepFit } from '../actions/fitting.ts';
import { create, mark, putMark, sighting } from '../actions/map.ts';
import { add } from '../actions/units.ts';
import type { FreeKit } from '../kit.ts';
import { rowOf } from '../records/roster.ts';
import { laidMap, whereText } from './ground.ts';
import { mapOptions } from './layout.ts';
import { MOST_MARKS } from './state.ts';

const value = z.union([z.string(), z.number(), z.boolean()]);
const options = z.record(z.string(), value);
const notes = z.array(z.strictObject({ label: words(60), value: words(1000) })).max(50);

const schema = z.strictObject({
  ...scenarioFields,
  seats: z
    .array(seatSchema)
    .min(1)
    .max(SEAT_NAMES.length)
    .refine((seats) => new Set(seats).size === seats.length, 'A seat is named twice'),
  map: options,
  fit: options.optional(),
  sighting: options.optional(),
  marks: z.array(options).max(MOST_MARKS).default([]),
  units: z
    .array(z.object({ name: nameSchema, seat: seatSchema, notes: notes.optional() }).catchall(value))
    .max(MOST_UNITS)
    .default([]),
});
export type SetUp = z.infer<typeof schema>;

const given = (input: Input): Record<string, z.infer<typeof value>> =>
  Object.fromEntries(Object.entries(input).flatMap(([name, each]) => (each === undefined ? [] : [[name, each]])));

function run(
  play: Play<FreeKit>,
  where: string,
  action: Move<FreeKit, Fields, unknown>,
  input: Input,
  seat = UMPIRE,
): void {
  try {
    action.apply(action.gather(readInput(action.inputs, input), play.seenBy(seatViewer(seat))), play);
  } catch (error) {
    if (error instanceof Refusal) refuse(`${where}: ${error.marked}`);
    throw error;
  }
}

/** Nobody is told of a set-up's marks, so none needs a picture. */
const quietMark: typeof mark = { ...mark, apply: (held, { state }) => putMark(laidMap(state), held.name, held.mark) };

export const setUps: Pick<OwnMapRules<FreeKit>, 'schema' | 'save' | 'seats' | 'holdsSecrets' | 'layOut'> = {
  schema,
  save({ view, seats }, title) {
    const map = laidMap(view);
    const setUp: SetUp = {
      rules: 'free',
      title,
      summary: 'There is no briefing.',
      seats: [...seats],
      map: given(mapOptions(map)),
      fit: map.picture?.margins,
      sighting: map.sighting,
      marks: map.marks.map(({ name, at, symbol }) => given({ name, at: whereText(map, at), symbol })),
      units: view.units
        .filter(({ lost }) => !lost)
        .map((unit) =>
          Object.assign(given(rowOf(unit, map)), { name: unit.ownName, seat: unit.seat, notes: unit.details }),
        ),
    };
    return { setUp, picture: map.picture?.key };
  },
  seats: ({ seats }) => seats,
  holdsSecrets: ({ units }) =>
    units.some(
      (unit) =>
        readValue('hidden', flag(''), unit.hidden ?? false) || 'secret-tracks' in unit || 'secret-conditions' in unit,
    ),
  *layOut(play, { map, fit, marks, units, sighting: sight }, picture) {
    run(play, 'map', create, { ...map, image: picture });
    if (fit && picture) run(play, 'fit', keepFit, fit);
    for (const each of marks) yield run(play, `marks › ${each.name}`, quietMark, each);
    for (const { notes, ...unit } of units) {
      if (!play.seats.includes(unit.seat))
        refuse(`${unit.name} belongs to ${unit.seat}, which is not among the seats.`);
      const before = play.state.units.length;
      run(play, `units › ${unit.name}`, add, unit, unit.seat);
      if (notes) for (const added of play.state.units.slice(before)) added.details = notes;
      yield;
    }
    if (sight) yield run(play, 'sighting', sighting, sight);
  },
};
