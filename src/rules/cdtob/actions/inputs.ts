import {
  actionsFor,
  decimal,
  flag,
  hidden,
  integer,
  measured,
  NEW_UNIT_FIELDS,
  oneOf,
  required,
  seatName,
  text,
  unitName,
} from '../../toolkit.ts';
import type { CdtobKit } from '../kit.ts';
import { AIRCRAFT_FIELDS, NAME } from '../records/profiles.ts';
import { COVERS, TARGET_TYPES } from '../resolvers/attack.ts';
import { GROUNDS } from '../resolvers/eligibility.ts';
import { HEAVIEST_FLAK } from '../resolvers/flak.ts';
import { QUALITIES } from '../resolvers/hit-results.ts';
import { USUAL_MORALE } from '../resolvers/morale.ts';
import { BATTERIES, POSTURES } from '../resolvers/spotting.ts';
import { FLAK_PRIORITIES, LAST_TURN, MISSIONS } from '../state.ts';

const AT = text('A unit, place or square');

export const AIRCRAFT_FIELD = text('A type, or a unit');

export const MORALE_FIELD = integer(`${USUAL_MORALE} by default`, 1, 15);

export const MOST_TARGETS = 20;

const CALLER = oneOf('Quality', QUALITIES);

export const TARGET_FIELDS = {
  quality: oneOf('Troop quality', QUALITIES),
  cover: oneOf('Cover, for personnel', COVERS),
  armour: integer('Side armour', 0, 40),
  weight: integer('An AFV’s, against HE', 0, 10),
};

export const STAND_FIELDS = {
  ...NEW_UNIT_FIELDS,
  type: oneOf('Personnel by default', TARGET_TYPES),
  ...TARGET_FIELDS,
  ground: oneOf('Where it stands', GROUNDS),
  company: text('For morale'),
  morale: MORALE_FIELD,
  controller: flag('It is a FAC or ALO'),
};

export const GUN_FIELDS = {
  name: NAME,
  calibre: required(measured('mm', decimal('In mm', 5, HEAVIEST_FLAK))),
  barrels: integer('1 by default', 1, 4),
};

export const PATROL_FIELDS = {
  'enemy-fighters': integer('Patrols within 12″', 0, 50),
  'own-fighters': integer('Patrols within 12″', 0, 50),
};

export const REDIRECT_FIELDS = {
  aircraft: AIRCRAFT_FIELD,
  controller: flag('Your FAC or ALO sees the point'),
  smoke: flag('Smoke marks the point'),
  distance: decimal('Inches to the alternative point', 0, 1000),
  patrolled: flag('Patrols bar the alternative'),
  ...PATROL_FIELDS,
  strafing: flag('It strafes'),
};

const MISSION_FIELD = oneOf('Its usual one by default', MISSIONS);

export const FLAK_FIELDS = {
  aircraft: required(AIRCRAFT_FIELD),
  guns: required(text('With ranges: quad mg at 6, 37mm at 10', { most: 1000 })),
  strafing: flag('It strafes'),
  pilot: oneOf('Quality', QUALITIES),
  patrolled: flag('Patrols bar the point that it strayed to'),
};

export const ATTACK_FIELDS = {
  aircraft: required(AIRCRAFT_FIELD),
  penalty: integer('From flak', -200, 200),
  targets: integer('Stands in the square', 0, MOST_TARGETS),
  target: oneOf('What they are', TARGET_TYPES),
  ...TARGET_FIELDS,
  stands: text('Their names, closest first', { most: 1000 }),
  near: text('Other companies within 12″, or none', { most: 1000 }),
  split: flag('False puts both attacks on the closest'),
  spotted: flag('A FAC sees those at cover’s edge'),
  strafing: flag('It strafes'),
};

export const SMOKE_FIELDS = {
  dedicated: flag('The battery is dedicated'),
  caller: CALLER,
  suppressed: flag('The caller is suppressed'),
  seat: seatName('Yours by default'),
};

export const CALL_FIELDS = {
  spotter: unitName('Your spotter aircraft', 'mine', 'aircraft'),
  range: decimal('Inches to the target; the bot adds 10', 0, 1000),
  target: oneOf('Large guns count as vehicles', ['personnel', 'vehicle']),
  posture: oneOf('What the target is doing', POSTURES),
  battery: oneOf('Its link to the caller', BATTERIES),
  caller: CALLER,
  'enemy-fighter': flag('One is over the table'),
};

export const FACTS = ['unopposed', 'barred', 'clear', 'arrived'] as const;

export const { resolver, move, query, button, orderTo } = actionsFor<CdtobKit>()('cdtob', {
  arrivals: { roster: text('With no game: Stuka on 3, Storch on 7', { most: 1000 }) },
  initiative: {},
  smoke: SMOKE_FIELDS,
  'call-fire': CALL_FIELDS,
  attack: ATTACK_FIELDS,
  fighters: {
    fighter: unitName('Yours', 'mine', 'aircraft'),
    enemy: unitName('Theirs', 'others', 'aircraft'),
    pilot: oneOf('Quality', QUALITIES),
    'enemy-pilot': oneOf('Quality', QUALITIES),
    range: decimal('Inches apart', 0, 1000),
  },
  flak: FLAK_FIELDS,
  hit: {
    quality: TARGET_FIELDS.quality,
    hits: integer('How many', 1, 20),
    penetration: integer('Of the weapon', 0, 40),
    armour: TARGET_FIELDS.armour,
  },
  moving: { stands: required(text('Stands or companies', { most: 1000 })), cancel: flag('They hold after all') },
  result: {
    stand: required(unitName('The stand that was hit', 'any', 'stand')),
    result: required(oneOf('What happened', ['suppressed', 'forced back', 'eliminated'])),
    by: unitName('The stand that fired', 'mine', 'stand'),
  },
  morale: {
    company: unitName('The company, or one of its stands', 'mine', 'stand'),
    rating: integer('Its morale', 1, 15),
    'air-strike': flag('A strike fell within 12″; true for a quick roll'),
  },
  place: {
    aircraft: unitName('Yours', 'mine', 'aircraft'),
    mission: MISSION_FIELD,
    ...PATROL_FIELDS,
    foe: hidden(unitName('The patrol that it overlaps', 'others', 'aircraft')),
    clear: hidden(flag('It overlaps no patrol')),
  },
  declare: { aircraft: required(unitName('Which', 'any', 'aircraft')), fact: required(oneOf('What is so', FACTS)) },
  'profile aircraft': AIRCRAFT_FIELDS,
  'profile gun': GUN_FIELDS,
  eligible: {
    stand: unitName('A stand in the game', 'any', 'stand'),
    ground: oneOf('Where it stands', GROUNDS),
    spotted: flag('A FAC or ALO has spotted it'),
    visibility: decimal('In inches', 0, 1000),
    ...PATROL_FIELDS,
  },
  types: { type: text('One type') },
  redirect: REDIRECT_FIELDS,
  'add aircraft': {
    ...NEW_UNIT_FIELDS,
    type: text('Its name by default'),
    pilot: oneOf('Quality', QUALITIES),
    arrives: integer('Comes each turn on this d10 or less', 1, 10),
    from: integer('Its first turn', 1, LAST_TURN),
    until: integer('Its last turn', 1, LAST_TURN),
  },
  'add stand': STAND_FIELDS,
  'add flak': { ...STAND_FIELDS, gun: text('Such as quad mg; its name by default') },
  conditions: {
    visibility: decimal('In inches', 0, 1000),
    superiority: seatName('Air side B, or none'),
    battery: text('Your marking battery, or none'),
    seat: seatName('Whose battery'),
  },
  send: {
    at: AT,
    aircraft: unitName('The next by default', 'mine', 'aircraft'),
    mission: MISSION_FIELD,
    split: flag('False puts both attacks on the closest'),
    target: unitName('What a spotter calls fire on', 'others', 'stand'),
  },
  move: { unit: text('A company, or one stand'), to: text('Its new goal: a place, unit or square') },
  pass: { seat: hidden(seatName('Whose step')) },
  divert: { at: required(AT), aircraft: unitName('The next by default', 'others', 'aircraft') },
  mark: { at: required(AT) },
  priority: { flak: required(oneOf('Which aircraft', FLAK_PRIORITIES)), seat: seatName('Yours by default') },
});
