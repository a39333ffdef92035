import { awi } from '../../../src/rules/awi/index.ts';
import { Sandbox } from '../../support/sandbox.ts';

export const BASE = {
  rules: 'awi',
  title: 'Drill',
  summary: 'A drill',
  turns: 2,
  sides: [
    { name: 'Red', edge: 'south' },
    { name: 'Blue', edge: 'north' },
  ],
};

/** Red's Line faces north from 20,30 at Blue's Guards; each side has a reserve far to the east. */
export function battle({ line, guards, terrain, places, more = [], leaders, ...settings } = {}) {
  const units = [
    { name: 'Line', seat: 'Red', quality: 4, at: '20,30', ...line },
    { name: 'Reserve', seat: 'Red', quality: 3, at: '58,46' },
    { name: 'Guards', seat: 'Blue', quality: 4, at: '20,10', ...guards },
    { name: 'Picket', seat: 'Blue', quality: 3, at: '58,2' },
    ...more,
  ];
  const scenario = awi.map.schema.parse({ ...BASE, table: { width: 60, depth: 48, terrain, places }, units, leaders });
  return new Sandbox(awi, { scenario, ...settings });
}
export const roll = (game, rolled = '1 1 1 1 1 1') => game.do('Red', 'activate', { unit: 'Line', rolled });
export const go = (game, input) => game.do('Red', 'move', { unit: 'Line', confirm: true, ...input });
