import type { Dice } from '../../../dice/dice.ts';
import { decimal, flag, integer, text, unitName } from '../../../engine/contract/inputs.ts';
import type { Report } from '../../../report/report.ts';
import { ATTACKER_FIELDS } from '../attacker.ts';
import { resolver } from '../kit.ts';
import { TROOPS_FIELDS } from '../muster.ts';
import { rangeField } from '../options.ts';
import { MOST } from '../profiles.ts';
import { LEAST_SPEED, TOP_SPEED } from '../resolvers/flight.ts';
import { fire, type Toll } from '../resolvers/shooting.ts';
import { applyShot, type Shot, shotFromAir, shotFromGround } from '../shots.ts';
import { quarryLines, tollLabels, tollReport } from '../targets.ts';
import { weaponNames } from './roster.ts';

const SHOOTING = {
  suggest: { weapon: weaponNames },
  resolve: ({ aim, quarry }: Shot, dice: Dice): Toll => fire(aim, quarry, dice),
  report: (toll: Toll, { name, quarry, aim }: Shot): Report => tollReport(name, toll, quarry, aim),
  label: tollLabels,
  explain: ({ aim, quarry }: Shot): string[] => [...aim.why, ...quarryLines(quarry, aim.strength)],
  apply: applyShot,
};

const GUNNER_FIELDS = {
  guns: integer('Guns fired', 1, MOST.guns),
  weapon: text('A hand weapon or other gun'),
  ace: flag('An ace fires'),
  angle: decimal('Degrees off the nose', -180, 180),
};
const TARGET_FIELDS = {
  target: unitName('The aircraft fired at', 'others', 'aircraft'),
  range: rangeField('Inches by the tape'),
  'target-speed': decimal('Inches it flew', LEAST_SPEED, TOP_SPEED),
};

export const strafe = resolver({
  name: 'strafe',
  description: 'Fire from an aircraft at the ground',
  inputs: {
    ...ATTACKER_FIELDS,
    target: unitName('The unit fired at', 'others'),
    range: TARGET_FIELDS.range,
    ...GUNNER_FIELDS,
    toughness: TROOPS_FIELDS.toughness,
    cover: TROOPS_FIELDS.cover,
  },
  quick: (input, options) => shotFromAir(input, false, options),
  gather: (input, table) => shotFromAir(input, false, table.options, table),
  ...SHOOTING,
});

export const dogfight = resolver({
  name: 'dogfight',
  description: 'Fire from one aircraft at another',
  inputs: { ...ATTACKER_FIELDS, ...TARGET_FIELDS, ...GUNNER_FIELDS },
  quick: (input, options) => shotFromAir(input, true, options),
  gather: (input, table) => shotFromAir(input, true, table.options, table),
  ...SHOOTING,
});

export const groundFire = resolver({
  name: 'ground-fire',
  description: 'Fire from the ground at an aircraft',
  inputs: {
    unit: unitName('Your troops', 'mine', 'troops'),
    weapon: text('Such as rifle, LMG or HMG'),
    ...TARGET_FIELDS,
    shots: integer('Shots in all', 1, MOST.shots),
    skill: TROOPS_FIELDS.skill,
  },
  quick: (input, options) => shotFromGround(input, options),
  gather: (input, table) => shotFromGround(input, table.options, table),
  ...SHOOTING,
});
