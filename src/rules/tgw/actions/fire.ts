import type { Dice, Report } from '../../toolkit.ts';
import { fire, type Toll } from '../resolvers/shooting.ts';
import { weaponNames } from './adding.ts';
import { describedShotFromAir, shotFromAir } from './air-shots.ts';
import { describedShotFromGround, shotFromGround } from './ground-shots.ts';
import { resolver } from './inputs.ts';
import { applyShot, isShotDue, type Shot } from './shots.ts';
import { quarryLines, tollLabels, tollReport } from './targets.ts';

const SHOOTING = {
  suggest: { weapon: weaponNames },
  resolve: ({ aim, quarry }: Shot, dice: Dice): Toll => fire(aim, quarry, dice),
  report: (toll: Toll, { name, quarry, aim }: Shot): Report => tollReport(name, toll, quarry, aim),
  label: tollLabels,
  explain: ({ aim, quarry }: Shot): string[] => [...aim.why, ...quarryLines(quarry, aim.strength)],
  apply: applyShot,
};

export const strafe = resolver('strafe', {
  description: 'Fire from an aircraft at the ground',
  due: ({ aircraft, target }, table) => isShotDue(table, aircraft, target),
  quick: (input, options, view) => describedShotFromAir(input, 'ground', { options, view }),
  gather: (input, table) => shotFromAir(input, 'ground', table),
  ...SHOOTING,
});

export const dogfight = resolver('dogfight', {
  description: 'Fire from one aircraft at another',
  due: ({ aircraft, target }, table) => isShotDue(table, aircraft, target),
  quick: (input, options, view) => describedShotFromAir(input, 'aloft', { options, view }),
  gather: (input, table) => shotFromAir(input, 'aloft', table),
  ...SHOOTING,
});

export const groundFire = resolver('ground-fire', {
  description: 'Fire from the ground at an aircraft',
  due: ({ unit, target }, table) => isShotDue(table, unit, target),
  quick: (input, options, view) => describedShotFromGround(input, { options, view }),
  gather: (input, table) => shotFromGround(input, table),
  ...SHOOTING,
});
