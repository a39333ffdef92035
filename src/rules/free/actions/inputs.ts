import {
  actionsFor,
  type Choice,
  decimal,
  type Field,
  flag,
  hidden,
  integer,
  NEW_UNIT_FIELDS,
  oneOf,
  pictureFields,
  required,
  SILHOUETTES,
  seatName,
  text,
  unitName,
} from '../../toolkit.ts';
import type { FreeKit } from '../kit.ts';
import { LONGEST_OPEN_SIDE } from '../map/state.ts';

const LONG = { most: 4000 };
const TRACKS = {
  tracks: text('Such as: hull 12 lost at 0, fuel 40 -2 a turn', LONG),
  'secret-tracks': text('The same, known only to its seat and the umpire', LONG),
};
const MINE = required(unitName('Which unit', 'mine'));
const SQUADRON = required({
  ...unitName('Which unit; or several: Hood, Repulse, all Destroyer, all at 0203', 'mine'),
  most: 4000,
});
const FACING = text('Degrees, a direction such as ne, or something to face');
const PATH = text('A hex, square, x,y, place or unit; or a path of them: 0203 0304 0404', { most: 1000 });
const SYMBOL = oneOf(
  'Its counter’s symbol',
  SILHOUETTES.filter((name) => !['wreck', 'unknown', 'burst', 'railway', 'church'].includes(name)),
);
const distance = (description: string): Field<number> => decimal(description, 0, 1000);
const margin = (edge: string): Field<number> => decimal(`The picture’s margin at the ${edge}, in per cent`, -95, 95);
export const MARGINS = { left: margin('left'), top: margin('top'), right: margin('right'), bottom: margin('bottom') };

export const MAP_FIELDS = {
  grid: required(oneOf('Hexes, squares, or none for an open table', ['hexes', 'squares', 'none'])),
  columns: integer('How many across, up to 100; on an open table, its width in inches', 1, LONGEST_OPEN_SIDE),
  rows: integer('How many down, up to 100; on an open table, its depth in inches', 1, LONGEST_OPEN_SIDE),
  ...pictureFields('A picture to lie under the grid: PNG, JPEG or WebP'),
  scale: text('What one hex, square or inch stands for, such as 5 nm'),
  sighting: distance('Hidden units are seen within this many hexes, squares or inches'),
  top: oneOf('Which way up the hexes are; flat by default', ['flat', 'pointed']),
  shifted: oneOf('Which columns sit lower, or rows further right; even by default', ['even', 'odd']),
  first: text('The name of the top left hex, such as 0101, 0000 or A1', { most: 10 }),
  'row-first': flag('A hex’s letter, or first two digits, give its row'),
  doubled: flag('After Z come AA, BB, CC, and not AA, AB, AC'),
};

export const MAP_BUTTON: Choice = { label: 'My map', command: 'game map', input: {} };

export const { move, query, button } = actionsFor<FreeKit>()(undefined, {
  'unit add': {
    ...NEW_UNIT_FIELDS,
    ...TRACKS,
    conditions: text('Such as: dug in, veteran', { most: 1000 }),
    'secret-conditions': text('The same, known only to its seat and the umpire', { most: 1000 }),
    at: text('Where on the map: a hex, square, x,y, place or unit'),
    hidden: flag('Only its seat and the umpire know of it; the default with sighting on'),
    facing: FACING,
    symbol: SYMBOL,
  },
  'unit set': {
    unit: MINE,
    change: text('Such as: hull -2, fuel 30, +on fire, -jammed, crew -d6', { most: 1000 }),
    secret: flag('Conditions that it gains are secret'),
    ...TRACKS,
    'remove-tracks': text('Tracks to take off its card, with commas between', { most: 1000 }),
    symbol: SYMBOL,
  },
  'unit show': { unit: required(unitName('Which unit', 'any')) },
  'unit move': { unit: SQUADRON, to: required(PATH), facing: FACING },
  'unit plot': { unit: SQUADRON, to: PATH, facing: FACING },
  'unit reveal': {
    unit: MINE,
    to: seatName('Which seat, or several with commas; everybody by default'),
    unidentified: flag('They see only that something is there'),
  },
  'unit hide': { unit: MINE, from: seatName('Which seat is no longer shown it; all by default') },
  'map new': MAP_FIELDS,
  'map fit': {
    ...MARGINS,
    corner: hidden(oneOf('Which corner is nudged', ['north-west', 'south-east'])),
    step: hidden(oneOf('How far a nudge goes', ['large', 'medium', 'small'])),
    whole: hidden(flag('Show all of it')),
  },
  'map keep-fit': MARGINS,
  'map sighting': {
    range: distance('In hexes, squares or inches. Leave it out for no sighting'),
    identify: distance('Further off than this, a contact is unidentified'),
  },
  'map mark': {
    name: required(text('The place or marker')),
    at: text('A hex, square, x,y, place or unit'),
    symbol: oneOf('Makes it a marker', ['flag', 'fire', 'smoke', 'burst', 'bomb', 'wreck', 'unknown']),
    remove: flag('Take it off the map'),
  },
});
