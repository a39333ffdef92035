import { describe, expect, it } from 'vitest';
import { epic } from '../../../src/rules/epic/index.ts';
import { quick } from '../../support/sandbox.ts';

const odds = (name, input) => quick(epic, name, { ...input, odds: true });
const even = { 'attacker-caf': 4, 'defender-caf': 4 };

describe('dogfights at equal CAF', () => {
  it('favour the only charger', () => {
    expect(odds('dogfight', even)).toMatch(/77\.9% The attacker wins\n15\.2% The defender wins\n6\.9% A draw/);
  });

  it('are level when both charge', () => {
    const table = odds('dogfight', { ...even, 'defender-charging': true });
    for (const row of ['45.4% The attacker wins', '45.4% The defender wins', '9.3% A draw'])
      expect(table).toContain(row);
  });

  it('are exact for squadrons', () => {
    expect(odds('dogfight', { ...even, attackers: 5, defenders: 3 })).toContain('Exact');
  });
});

describe('four anti-air dice at 5+, with −1 to saves', () => {
  const flak = { dice: 4, hit: 5, modifier: -1, reach: 100, 'anti-air': true, snap: true };

  // One die kills with (hit × failed save), so four do with 1 − (1 − that)⁴.
  it.each([
    ['high thruster', 4, 75, '63.4%'],
    ['low thruster', 4, 25, '37.6%'],
    ['high thruster', 3, 75, '51.8%'],
    ['low thruster', 3, 25, '29.4%'],
  ])('against a %s saving on %i+, out to %i cm: %s', (at, save, range, chance) => {
    expect(odds('fire', { ...flak, at, save, range })).toContain(`${chance} Destroyed`);
    expect(() => odds('fire', { ...flak, at, save, range: range + 0.01 })).toThrow(`reaches ${range} cm`);
  });
});

it('needs a 6 and then a 4 for 7+', () => {
  const shot = { from: 'infantry', at: 'low thruster', hit: 5, snap: true };
  expect(odds('fire', shot)).toContain('8.3% Destroyed');
  expect(odds('fire', { ...shot, hit: 6, cover: 'soft' })).toContain('2.8% Destroyed');
});

it('wastes half of the hits on an airship', () => {
  // A sure hit: the engine on a 6, or the gondola on 4–5 and then a failed 4+ save.
  expect(odds('fire', { at: 'low floater', airship: true, hit: 1, save: 4 })).toContain('33.3% Destroyed');
});

it('is exact for a big volley at a big unit', () => {
  expect(odds('fire', { at: 'infantry', dice: 40, hit: 4, save: 5, models: 12 })).toContain('Exact');
});

describe('the Shokk Attack Gun', () => {
  it.each(['silver tower', 'warp palace'])('destroys a %s 1 time in 18', (at) => {
    expect(odds('shokk', { at })).toContain('5.6% Destroyed outright');
  });

  it('seldom troubles an airship', () => {
    const table = odds('shokk', { at: 'airship' });
    expect(table).toContain('1.9% Destroyed outright');
    expect(table).toContain('9.3% Close combat');
  });
});
