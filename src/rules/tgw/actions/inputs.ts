import {
  actionsFor,
  COURSE_FIELDS,
  decimal,
  flag,
  hidden,
  integer,
  NEW_UNIT_FIELDS,
  oneOf,
  required,
  seatName,
  text,
  unitName,
} from '../../toolkit.ts';
import type { TgwKit } from '../kit.ts';
import { rangeField, shotsField, strengthField } from '../options.ts';
import { AIRCRAFT_FIELDS, FIT_FIELDS, TARGET_FIELDS, TROOPS_FIELDS } from '../records/muster.ts';
import { MOST, WEAPON_TYPES } from '../records/profiles.ts';
import { BANDS, LEAST_SPEED, TOP_SPEED } from '../resolvers/flight.ts';
import { CREW, EXPLOSIVES, HANDLINGS, MUNITIONS } from '../state.ts';

export const ATTACKER_FIELDS = {
  aircraft: unitName('Your aircraft', 'mine', 'aircraft'),
  speed: decimal('Inches flown', LEAST_SPEED, TOP_SPEED),
  by: oneOf('Which crewman', CREW),
};

export const FLY_FIELDS = {
  aircraft: ATTACKER_FIELDS.aircraft,
  ...COURSE_FIELDS,
  distance: { ...COURSE_FIELDS.distance, description: 'Inches, 12 to 30; the best unless given' },
  heading: text('On returning or taking off'),
  land: flag('End on a runway'),
  stay: hidden(flag('Stay parked')),
};

export const DROP_FIELDS = {
  weapon: required(oneOf('What to drop', MUNITIONS)),
  ...ATTACKER_FIELDS,
  at: text('Where, on the bot’s table'),
};

export const MOVE_FIELDS = {
  speed: required(decimal('Inches flown, 12 to 30', 0, 200)),
  aircraft: ATTACKER_FIELDS.aircraft,
  turns: integer('Turns made', 0, 10),
};

export const GUNNER_FIELDS = {
  guns: integer('Guns fired', 1, MOST.guns),
  weapon: text('A hand weapon or other gun'),
  ace: flag('An ace fires'),
  angle: decimal('Degrees off the nose', -180, 180),
};

const AIR_TARGET_FIELDS = {
  target: unitName('The aircraft fired at', 'others', 'aircraft'),
  range: rangeField('Inches by the tape'),
  'target-speed': decimal('Inches it flew', LEAST_SPEED, TOP_SPEED),
};

export const { resolver, move, query, button, orderTo } = actionsFor<TgwKit>()('tgw', {
  blast: {
    weapon: required(oneOf('What exploded', EXPLOSIVES)),
    under: integer('Models wholly under', 0, MOST.models),
    partly: integer('Models partly under', 0, MOST.models),
    target: unitName('The unit caught', 'any'),
    aircraft: unitName('Whose it was', 'mine', 'aircraft'),
    toughness: strengthField('Their Toughness'),
    cover: flag('They are in cover'),
  },
  clear: {},
  damage: {
    hit: required(oneOf('The kind of hit', ['glancing', 'penetrating'])),
    aircraft: unitName('The aircraft hit', 'mine', 'aircraft'),
    strength: strengthField('Of the weapon'),
    speed: ATTACKER_FIELDS.speed,
  },
  drop: DROP_FIELDS,
  aim: {
    aircraft: required(ATTACKER_FIELDS.aircraft),
    weapon: DROP_FIELDS.weapon,
    along: required(decimal('Inches along its path', 0, TOP_SPEED)),
    by: ATTACKER_FIELDS.by,
  },
  crash: { aircraft: ATTACKER_FIELDS.aircraft },
  strafe: {
    ...ATTACKER_FIELDS,
    target: unitName('The unit fired at', 'others'),
    range: AIR_TARGET_FIELDS.range,
    ...GUNNER_FIELDS,
    toughness: TROOPS_FIELDS.toughness,
    cover: TROOPS_FIELDS.cover,
  },
  dogfight: { ...ATTACKER_FIELDS, ...AIR_TARGET_FIELDS, ...GUNNER_FIELDS },
  'ground-fire': {
    unit: unitName('Your troops', 'mine', 'troops'),
    weapon: text('Such as rifle, LMG or HMG'),
    ...AIR_TARGET_FIELDS,
    shots: integer('Shots in all', 1, MOST.shots),
    skill: TROOPS_FIELDS.skill,
  },
  losses: {
    unit: required(unitName('Your unit', 'mine', 'troops', 'target')),
    models: integer('Models lost', 0, MOST.models),
    pinned: flag('It is pinned'),
  },
  rudder: { aircraft: ATTACKER_FIELDS.aircraft, turns: integer('Turns to try', 1, BANDS.slow.turns) },
  add: { ...NEW_UNIT_FIELDS, ...AIRCRAFT_FIELDS },
  troops: { ...NEW_UNIT_FIELDS, ...TROOPS_FIELDS },
  target: { ...NEW_UNIT_FIELDS, ...TARGET_FIELDS },
  weapon: {
    name: required(text('Its name')),
    range: required(rangeField('Inches')),
    strength: required(strengthField('Strength')),
    shots: shotsField('1 by default'),
    type: oneOf('Small arm by default', WEAPON_TYPES),
  },
  profile: { name: required(text('Its name')), ...FIT_FIELDS },
  profiles: {},
  fly: FLY_FIELDS,
  done: { seat: hidden(seatName('Whose turn')) },
  standing: {
    flying: oneOf('Aircraft’s moves', HANDLINGS),
    attacks: oneOf('Attacks from the air', HANDLINGS),
    troops: oneOf('Ground fire', HANDLINGS),
    seat: seatName('Yours by default'),
  },
  speed: { ...MOVE_FIELDS, leaves: flag('It flies off the table') },
  land: MOVE_FIELDS,
  'take-off': MOVE_FIELDS,
});
