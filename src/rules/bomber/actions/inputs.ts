import {
  actionsFor,
  flag,
  HEADINGS,
  hidden,
  integer,
  NEW_UNIT_FIELDS,
  oneOf,
  required,
  text,
  unitName,
} from '../../toolkit.ts';
import type { BomberKit } from '../kit.ts';
import { ALARMS, BOMB_ORDERS, DODGE_LEVELS, DODGE_WAYS } from '../map/plans.ts';
import { STICKS } from '../resolvers/bombs.ts';
import { ROLES } from '../resolvers/crew.ts';
import type { AircraftType } from '../resolvers/flying.ts';
import { CHANGE_NAMES, TYPES } from '../resolvers/flying.ts';
import { BEARINGS, GUN_NAMES } from '../resolvers/guns.ts';
import { A_JU88, A_LANCASTER, ANY_AIRCRAFT } from './lookup.ts';

const sticksOn = integer('Sticks', 0, STICKS);

const DESTINATION = text('A hex, target, home, town or aircraft');

const PILOT = integer('The pilot’s ability', 1, 9);

const ABILITY = integer('His ability', 1, 9);
const TYPE = oneOf<AircraftType>('Lancaster by default', ['lancaster', 'ju88']);

const SPEED = integer('Its speed', 1, 11);
const HEIGHT = integer('Its height', 1, 11);

const TARGET = unitName('Its target', 'others', 'lancaster', 'ju88');
const BEARING = oneOf('Where the target is', BEARINGS);

const fieldsToAdd = ({ stallingSpeed, topSpeed, ceiling }: (typeof TYPES)[AircraftType]) => ({
  ...NEW_UNIT_FIELDS,
  speed: integer('If in the air', stallingSpeed, topSpeed),
  height: integer('If in the air', 1, ceiling),
  fuel: integer('Full by default', 1, 999),
  crew: text('Abilities, if not dealt'),
  'top-speed': integer('If lower', stallingSpeed, topSpeed),
  ceiling: integer('If lower', 1, ceiling),
});

export const { resolver, move, query, button, orderTo } = actionsFor<BomberKit>()('bomber', {
  log: { aircraft: ANY_AIRCRAFT },
  aim: { aircraft: A_LANCASTER, speed: SPEED, height: HEIGHT, ability: integer('The bomb aimer’s', 1, 9) },
  fall: { misses: required(hidden(text('Hexes that each stick missed by'))) },
  bomb: {
    aircraft: A_LANCASTER,
    distance: integer('Hexes from launch point to aim', 0, 30),
    height: HEIGHT,
    at: text('Bot’s table: the hex to aim at'),
    nudge: oneOf('Bot’s table: shift first', [...HEADINGS, 'none']),
  },
  drop: { aircraft: A_LANCASTER, at: text('The hex to aim at'), nudge: oneOf('Shift first', [...HEADINGS, 'none']) },
  score: {
    aircraft: unitName('The Lancaster', 'any', 'lancaster'),
    factory: sticksOn,
    'rail-yard': sticksOn,
    housing: sticksOn,
    church: sticksOn,
    hospital: sticksOn,
  },
  'hold-bombs': { aircraft: A_LANCASTER },
  flak: {
    range: required(integer('Hexes to the battery', 0, 99)),
    height: integer('Its height', 1, 13),
    aircraft: ANY_AIRCRAFT,
    more: text('Ranges of more batteries: 2 3'),
    ju88: flag('It may be misidentified'),
  },
  'no-flak': { aircraft: ANY_AIRCRAFT },
  coast: { reached: required(flag('A Lancaster has reached the enemy coast')) },
  'no-fighter': { aircraft: A_LANCASTER },
  'open-fire': { aircraft: ANY_AIRCRAFT, target: required(TARGET), bearing: required(BEARING) },
  fire: {
    gun: required(oneOf('Which gun', GUN_NAMES)),
    ability: ABILITY,
    aircraft: ANY_AIRCRAFT,
    target: TARGET,
    bearing: BEARING,
    above: integer('Levels that it is higher', -12, 12),
  },
  spot: {
    aircraft: A_LANCASTER,
    bearing: oneOf('Where the JU88 is', BEARINGS),
    fighter: unitName('The JU88', 'others', 'ju88'),
    gunners: text('Their abilities: 4 3'),
    pilot: integer('His ability', 1, 9),
  },
  crew: { type: TYPE },
  test: { ability: ABILITY, aircraft: ANY_AIRCRAFT, man: oneOf('Which man', ROLES) },
  chit: { names: text('With no game: names, with ; between', { most: 1000 }) },
  dodge: {
    aircraft: A_LANCASTER,
    way: oneOf('Ahead by default', [...DODGE_WAYS, 'stay']),
    level: oneOf('Level by default', DODGE_LEVELS),
  },
  move: {
    aircraft: ANY_AIRCRAFT,
    turns: integer('Turns of 60° made', 0, 13),
    heading: oneOf('Its new heading', HEADINGS),
    hexes: integer('If it stopped short of another', 1, 13),
    coast: flag('It reached the enemy coast'),
    flak: text('Ranges of batteries within 3 hexes: 2 3, or none'),
    contact: flag('An enemy is in the next hex'),
    'lined-up': flag('It is lined up to bomb'),
    speed: integer('Its speed', 1, 13),
    height: integer('Its height', 1, 13),
    navigator: integer('His ability', 1, 9),
  },
  deploy: { aircraft: A_JU88, at: text('Bot’s table: an edge hex'), heading: oneOf('Facing in', HEADINGS) },
  scramble: { aircraft: A_JU88, at: text('An edge hex'), heading: oneOf('Facing in', HEADINGS) },
  leave: { aircraft: A_JU88 },
  change: {
    change: required(oneOf('Which way', CHANGE_NAMES)),
    aircraft: ANY_AIRCRAFT,
    from: integer('The speed or height now', 1, 13),
    ability: PILOT,
    type: TYPE,
  },
  stall: { aircraft: ANY_AIRCRAFT, ability: PILOT, height: integer('Its height', 1, 13) },
  land: { aircraft: A_LANCASTER, ability: PILOT },
  card: { swap: text('Deal this card instead'), words: text('Words to add', { most: 300 }) },
  fly: {
    to: DESTINATION,
    path: text('Or legs and turns: 3 L 2 R 2'),
    change: oneOf('Try this first', [...CHANGE_NAMES, 'none']),
    aircraft: ANY_AIRCRAFT,
    bombs: oneOf('If it lines up', BOMB_ORDERS),
    aim: text('The hex to bomb'),
    'hold-fire': flag('For this move'),
  },
  'fly-queued': { aircraft: ANY_AIRCRAFT },
  'stand-by': { aircraft: A_JU88 },
  autopilot: {
    to: DESTINATION,
    speed: integer('To cruise at', 4, 11),
    height: integer('To cruise at', 1, 11),
    wake: text('Any of fighter, damage, bomb-run; or never', { suggestions: [ALARMS.join(' '), ...ALARMS, 'never'] }),
    pursue: flag('The same for your JU88'),
    off: flag('Fly by hand again'),
    aircraft: A_LANCASTER,
  },
  pursue: {
    target: unitName('The nearest by default', 'others', 'lancaster'),
    off: flag('Fly by hand again'),
    aircraft: A_JU88,
  },
  standing: {
    dodge: oneOf('Which way', ['best', ...DODGE_WAYS, 'ask', 'never']),
    level: oneOf('Height in a dodge', ['best', ...DODGE_LEVELS]),
    'photo-run': flag('Dodge even then, if allowed'),
    'hold-fire': flag('Guns stay silent'),
    grounded: flag('The JU88 stays down'),
    aircraft: ANY_AIRCRAFT,
  },
  'add lancaster': fieldsToAdd(TYPES.lancaster),
  'add ju88': fieldsToAdd(TYPES.ju88),
});
