import { actionsFor, flag, NEW_UNIT_FIELDS, required, text, unitName } from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';

const LONG = { most: 4000 };
const TRACKS = {
  tracks: text('Such as: hull 12 lost at 0, fuel 40 -2 a turn', LONG),
  'secret-tracks': text('The same, known only to its seat and the umpire', LONG),
};

export const { move, query, button } = actionsFor<FreeKit>()(undefined, {
  'unit add': {
    ...NEW_UNIT_FIELDS,
    ...TRACKS,
    conditions: text('Such as: dug in, veteran', { most: 1000 }),
    'secret-conditions': text('The same, known only to its seat and the umpire', { most: 1000 }),
  },
  'unit set': {
    unit: required(unitName('Which unit', 'mine')),
    change: text('Such as: hull -2, fuel 30, +on fire, -jammed, crew -d6', { most: 1000 }),
    secret: flag('Conditions that it gains are secret'),
    ...TRACKS,
  },
  'unit show': { unit: required(unitName('Which unit', 'any')) },
});
