import {
  actionsFor,
  COURSE_FIELDS,
  decimal,
  flag,
  integer,
  NEW_UNIT_FIELDS,
  oneOf,
  required,
  seatName,
  text,
  unitName,
} from '../../toolkit.ts';
import type { EpicKit } from '../kit.ts';
import type { Weapon } from '../records/profiles.ts';
import { bounded } from '../records/profiles.ts';
import { floater } from '../resolvers/shokk.ts';
import { COVERS } from '../resolvers/terms.ts';
import { SNAP_POLICIES } from '../state.ts';
import { PROFILE_FIELDS, WEAPON_FIELDS } from './definitions.ts';
import { bodyField, elevationField, orderField } from './fields.ts';

/** Each side of a shot is a unit in the game, or is described. */
const PARTIES = {
  firer: unitName('Your unit', 'mine'),
  target: unitName('Its target', 'others'),
  range: decimal('In cm', 0, 2000),
  from: bodyField('Or what fires'),
  at: bodyField('Or what is fired at'),
  order: orderField,
  snap: flag('Snap fire'),
  cover: oneOf('Target’s cover', COVERS),
  hit: bounded('hit', 'Number to hit'),
  reach: bounded('range', 'Weapon’s range'),
};

const DAMAGE = { save: bounded('save', 'Target’s save'), modifier: bounded('modifier', 'To saves') };
const ARMS = { weapon: text('One weapon only'), 'anti-air': flag('An anti-air weapon') };
export const FIRE_INPUTS = {
  ...PARTIES,
  ...ARMS,
  ...DAMAGE,
  dice: integer('Attack dice', 1, 60),
  models: bounded('models', 'Target’s models'),
  airship: flag('Target is an airship'),
};

/** The source's six examples. It gives them no numbers, but for the Mind Blast's range. */
export const SPECIALS = {
  'Eldritch Storm': { effect: 'redirect' },
  'Psychic Lock': { effect: 'ground', nature: 'non-physical' },
  'Magna-Kannon': { effect: 'ground' },
  Weirdboy: {},
  'Mind Blast': { nature: 'non-physical', range: 25 },
  'Wave Serpent': { effect: 'immobilise' },
} satisfies Record<string, Partial<Weapon>>;

export const GO_FIELDS = {
  unit: required(unitName('The unit', 'mine')),
  ...COURSE_FIELDS,
  target: unitName('Fire at this in flight', 'others'),
  charge: unitName('Or charge this', 'others'),
  elevation: elevationField('Where it ends'),
  'change-at': decimal('Cm before it climbs or dives', 0, 1000),
  'fire-at': decimal('Cm before it fires', 0, 1000),
  'jump-at': decimal('Cm before jump troops drop', 0, 1000),
  enter: text('From reserve: the edge square'),
  order: orderField,
  last: flag('Your other units stay put'),
};

export const TARGETS = {
  airship: { ...floater, hull: 'airship' },
  'silver tower': { ...floater, hull: 'silver-tower' },
  'warp palace': { ...floater, hull: 'warp-palace' },
  'other floater': { ...floater, hull: 'plain' },
  thruster: { kind: 'thruster', elevation: 'high', hull: 'plain' },
  'landed thruster': { kind: 'thruster', elevation: 'ground', hull: 'plain' },
} as const;

const pathField = text('Cm, such as 30 L45 25');

export const SPECIAL_INPUTS = {
  attack: required(oneOf('It, or one like it', Object.keys(SPECIALS) as (keyof typeof SPECIALS)[])),
  ...PARTIES,
  ...DAMAGE,
  unsighted: flag('A power that needs no sight'),
};

export const MELEE_FIELDS = {
  'attacker-caf': bounded('caf', 'Attacker’s CAF'),
  'defender-caf': bounded('caf', 'Defender’s CAF'),
  attacker: unitName('Or your unit', 'mine'),
  defender: unitName('And its foe', 'others'),
  attackers: bounded('models', 'Attacking models'),
  defenders: bounded('models', 'Defending models'),
  earlier: integer('Attackers already fought', 0, 10),
};

export const CHARGING = {
  'attacker-charging': flag('On Charge; yes by default'),
  'defender-charging': flag('On Charge; no by default'),
};

export const { resolver, move, query, button, orderTo } = actionsFor<EpicKit>()('epic', {
  dogfight: { ...MELEE_FIELDS, ...CHARGING },
  combat: { ...MELEE_FIELDS, from: bodyField('What attacks'), at: bodyField('What is attacked') },
  morale: {
    unit: unitName('Your unit', 'mine'),
    morale: bounded('morale', 'Or its number'),
    'falling-back': flag('Already falling back'),
    landed: flag('A landed Thruster'),
  },
  initiative: {},
  objective: { name: required(text('The objective')), unit: required(unitName('Your unit', 'mine')) },
  casualties: { unit: required(unitName('Your unit', 'mine')), models: required(bounded('models', 'Models lost')) },
  fire: FIRE_INPUTS,
  special: SPECIAL_INPUTS,
  add: {
    name: NEW_UNIT_FIELDS.name,
    profile: required(text('Ours, or one of yours')),
    models: bounded('models', 'Models in each'),
    elevation: elevationField('A flyer starts high'),
    reserve: flag('Held off the table'),
    aboard: unitName('Its transport', 'mine'),
    count: NEW_UNIT_FIELDS.count,
    seat: NEW_UNIT_FIELDS.seat,
  },
  weapon: WEAPON_FIELDS,
  profile: PROFILE_FIELDS,
  profiles: {},
  go: GO_FIELDS,
  pass: { seat: seatName('Yours by default') },
  'snap-later': {},
  start: { first: required(flag('Move first')) },
  move: {
    unit: required(unitName('The unit', 'mine')),
    path: pathField,
    elevation: elevationField('Where it ends'),
    enter: oneOf('From reserve', ['low', 'high']),
    charge: unitName('The enemy that it reaches', 'others'),
    leaves: flag('It flies off the table'),
    order: orderField,
    last: flag('Your last move'),
  },
  limits: {
    type: required(bodyField('What it is')),
    move: required(bounded('move', 'Its move in cm')),
    order: required(orderField),
    path: pathField,
    elevation: elevationField('Where it ends'),
    transport: flag('A transport'),
    entering: flag('From reserve'),
    contact: flag('It ends in combat'),
    shared: integer('% used by troops or transport', 0, 100),
  },
  load: {
    troops: required(unitName('The troops', 'mine')),
    transport: required(unitName('The transport', 'mine')),
    after: decimal('Cm moved to it', 0, 1000),
    order: orderField,
  },
  unload: { troops: required(unitName('The troops', 'mine')), after: bounded('move', 'Cm flown before a jump') },
  order: { unit: required(unitName('Your unit', 'mine')), order: required(orderField) },
  ready: { orders: text('Hawk = charge; Flak = first fire', { most: 3000 }), seat: seatName('Yours by default') },
  reveal: { unit: unitName('One unit only', 'mine'), seat: seatName('Yours by default') },
  aim: { ...PARTIES, ...ARMS },
  spot: { unit: unitName('The flyer', 'any', 'thruster', 'floater'), type: bodyField('Or what it is') },
  shokk: {
    at: oneOf('What is fired at', Object.keys(TARGETS) as (keyof typeof TARGETS)[]),
    caf: bounded('caf', 'Its CAF, to fight it out'),
    target: unitName('Or a unit', 'others'),
    firer: unitName('Your gunners', 'mine'),
  },
  'chaos-card': { unit: required(unitName('The palace', 'mine', 'floater')), spend: required(flag('Spend a card')) },
  standing: {
    snap: oneOf('When to snap fire', SNAP_POLICIES),
    priority: unitName('Fire at this unasked, or none', 'others'),
    unit: unitName('For one unit; else all', 'mine'),
    initiative: oneOf('On winning it, move', ['first', 'second', 'ask']),
    chaos: oneOf('Chaos Cards', ['spend', 'ask']),
    autopilot: flag('Play suggestions until a loss'),
    seat: seatName('Yours by default'),
  },
});
