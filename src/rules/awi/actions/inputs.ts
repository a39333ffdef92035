import {
  actionsFor,
  decimal,
  flag,
  hidden,
  integer,
  LONGEST_NAME,
  NEW_UNIT_FIELDS,
  oneOf,
  required,
  seatName,
  text,
  unitName,
} from '../../toolkit.ts';
import type { AwiKit } from '../kit.ts';
import type { System } from '../resolvers/bolt-ons.ts';
import { SYSTEMS } from '../resolvers/bolt-ons.ts';
import { ARMS } from '../resolvers/combat.ts';
import { MOST_DP } from '../resolvers/pool.ts';
import { DEEDS } from '../state.ts';

const EXAMPLES = [
  'reform, advance, fire',
  'reform, rally, fire',
  'reform, charge, advance',
  'reform, rally, withdraw',
  'auto',
  'hold',
];

const RANKED = text('In order, such as: reform, advance, fire', { suggestions: EXAMPLES });
export const ORDER_FIELDS = {
  unit: unitName('One unit; all of yours by default', 'mine', 'unit'),
  to: text('A place or square (C4) to advance to'),
  target: unitName('The enemy to advance on, fire at or charge', 'others', 'unit'),
  seat: seatName('The side, if you act for both'),
};

export const FIGURES = integer('How many figures it has', 1, 100);
export const ARM = oneOf('Foot by default', ARMS);
export const BRIGADE = text('A brigade can roll together', { most: LONGEST_NAME });

export const WORDS = {
  bkc: { whole: 'command', part: 'unit', game: 'Blitzkrieg Commander' },
  pbi: { whole: 'platoon', part: 'base', game: 'PBI' },
  dba: { whole: 'group', part: 'element', game: 'DBA' },
};

export const SIZE = integer('The units, bases or elements that it started with', 1, 200);
export const LOSSES = integer('How many are lost', 0, 200);
export const CV = integer('BKC command value, in place of quality', 2, 12);

export const QUALITY = integer('1 (raw militia) to 5 (elite)', 1, 5);
export const DISRUPTION = integer('Disruption points (DP)', 0, MOST_DP);

export const SHOT_FIELDS = {
  unit: unitName('The unit that shoots', 'mine', 'unit'),
  target: unitName('The enemy', 'others', 'unit'),
  cover: flag('The target is in cover'),
  range: decimal('Inches to the target', 0, 200),
  arm: ARM,
  figures: FIGURES,
  defensive: flag('At a charge from its front; costs no action'),
};

function boltOnFields(system: System) {
  const { whole, part } = WORDS[system];
  return {
    unit: unitName(`A ${whole} in the game`, 'mine', 'command'),
    cv: system === 'bkc' ? CV : hidden(CV),
    quality: QUALITY,
    size: system === 'dba' ? hidden(SIZE) : { ...SIZE, description: `The ${part}s that it started with` },
    lost: { ...LOSSES, description: `The ${part}s that ${system === 'dba' ? 'the army' : 'it'} has lost` },
  };
}

export const { resolver, move, query, button, orderTo } = actionsFor<AwiKit>()('awi', {
  activate: {
    unit: unitName('A unit in the game', 'mine', 'unit'),
    quality: QUALITY,
    disruption: DISRUPTION,
    leader: flag('A leader is attached'),
    'enemy-close': flag('An enemy is within 12″'),
    'die-per-two': flag('Variant: lose a die for every two DP'),
    gentle: flag('Variant: ignore sixes below 3 DP'),
  },
  'activate-all': {
    brigade: text('One brigade; the whole side by default'),
    seat: ORDER_FIELDS.seat,
    rolled: text('Real dice, pool by pool in the order of the roster', { most: 1000 }),
  },
  'hold-fire': { unit: required(unitName('The unit that is charged', 'mine', 'unit')) },
  'no-melee': { unit: required(unitName('The unit that charged', 'mine', 'unit')) },
  'add-command': {
    name: NEW_UNIT_FIELDS.name,
    system: required(oneOf('The game that it belongs to', SYSTEMS)),
    size: required(SIZE),
    quality: QUALITY,
    cv: CV,
    lost: LOSSES,
    count: NEW_UNIT_FIELDS.count,
    seat: NEW_UNIT_FIELDS.seat,
  },
  losses: {
    unit: required(unitName('The command, platoon or group', 'mine', 'command')),
    lost: integer('How many more are lost; 1 by default', 1, 200),
  },
  regroup: {
    unit: required(unitName('The group that they leave', 'mine', 'command')),
    to: required(text('The group that they join, or a new name')),
    elements: integer('How many; 1 by default', 1, 200),
  },
  disrupt: {
    unit: required(unitName('The unit that suffers', 'mine', 'unit')),
    points: integer('DP to add; 1 by default, or 0 with disorder', 0, MOST_DP),
    disorder: flag('It is disordered'),
  },
  retired: {
    unit: unitName('The unit that had to retire', 'mine', 'unit'),
    outcome: required(
      oneOf('What happened', ['fell-back', 'no-enemy-close', 'blocked', 'off-table', 'through-friends']),
    ),
    through: unitName('The friends that it passed through', 'mine', 'unit'),
  },
  melee: {
    unit: unitName('The unit that charges', 'mine', 'unit'),
    target: unitName('The enemy', 'others', 'unit'),
    flank: flag('It strikes a flank or the rear'),
    quality: QUALITY,
    disruption: DISRUPTION,
    disordered: flag('It is disordered'),
    charging: flag('It charged; yes by default'),
    'target-quality': QUALITY,
    'target-disruption': DISRUPTION,
    'target-disordered': flag('The enemy is disordered'),
  },
  add: {
    name: NEW_UNIT_FIELDS.name,
    quality: required(QUALITY),
    arm: ARM,
    figures: FIGURES,
    brigade: BRIGADE,
    disruption: DISRUPTION,
    disordered: flag('It starts in disorder'),
    count: NEW_UNIT_FIELDS.count,
    seat: NEW_UNIT_FIELDS.seat,
  },
  'add-leader': { ...NEW_UNIT_FIELDS, with: unitName('The unit that he is attached to', 'mine', 'unit') },
  attach: {
    leader: required(unitName('The leader', 'mine', 'leader')),
    unit: unitName('The unit to join; leave it out to detach him', 'mine', 'unit'),
  },
  shoot: SHOT_FIELDS,
  spend: {
    action: required(oneOf('What it does', [...DEEDS, 'done'])),
    unit: unitName('The unit that has rolled', 'mine', 'unit'),
    'enemy-close': flag('An enemy is within 12″'),
    target: unitName('The enemy charged, for our house melee', 'others', 'unit'),
    flank: flag('It strikes a flank or the rear'),
  },
  move: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    to: text('A place, enemy or square (C4) to head for'),
    facing: text('Degrees, a direction (ne) or something to face'),
  },
  charge: {
    unit: required(unitName('The unit that has rolled', 'mine', 'unit')),
    target: required(unitName('The enemy', 'others', 'unit')),
  },
  orders: {
    do: { ...RANKED, description: 'Such as: reform, advance to Mill, fire. By default, standing orders or auto' },
    ...ORDER_FIELDS,
  },
  plan: { do: required(RANKED), ...ORDER_FIELDS },
  actions: { unit: required(unitName('The unit that has rolled', 'mine', 'unit')) },
  standing: {
    do: required({
      ...RANKED,
      description: 'Such as: reform, advance, fire. Or none',
      suggestions: [...EXAMPLES, 'none'],
    }),
    ...ORDER_FIELDS,
    wake: flag('Ask me once an enemy is close; yes by default'),
  },
  bkc: boltOnFields('bkc'),
  pbi: boltOnFields('pbi'),
  dba: boltOnFields('dba'),
});
