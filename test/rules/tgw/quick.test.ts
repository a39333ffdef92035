import { describe, expect, it } from 'vitest';
import { tgw } from '../../../src/rules/tgw/index.ts';
import { quick } from '../../support/sandbox.ts';

const roll = (name, input) => quick(tgw, name, input);

describe('moves', () => {
  it.each([
    [12, 'slow', '3 turns'],
    [18.5, 'medium', '2 turns'],
    [30, 'fast', '1 turn'],
  ])('calls %d″ %s, with %s', (speed, band, turns) => {
    expect(roll('speed', { speed })).toContain(`(${band})\nUp to ${turns} of 45°`);
  });

  it.each([
    ['speed', { speed: 11 }, /at least 12″/],
    ['speed', { speed: 31 }, /at most 30″/],
    ['speed', { speed: 24, turns: 3 }, /may make 2 turns/],
    ['land', { speed: 19 }, /land and take off at slow speed/],
    ['take-off', { speed: 19 }, /land and take off at slow speed/],
  ])('refuses %s %j', (name, input, why) => {
    expect(() => roll(name, input)).toThrow(why);
  });

  it('rolls for a damaged rudder', () => {
    expect(roll('rudder', { rolled: '3' })).toContain('fails to turn');
    expect(roll('rudder', { turns: 2, odds: true })).toContain('25.0% 2 turns made');
  });
});

describe('drops and crashes', () => {
  it('halves the scatter at slow speed, and gives a clock face', () => {
    expect(roll('drop', { weapon: 'bomb', speed: 18, rolled: '60 6' })).toMatch(
      /^Bomb lands 3″ from the mark, at 2 o’clock\n.*halved.*\n060° from the nose/,
    );
  });

  it('gives each munition its marker', () => {
    expect(roll('drop', { weapon: 'grenade', speed: 12, rolled: 'hit 4' })).toMatch(/on the mark[\s\S]*3″ marker/);
    expect(roll('drop', { weapon: 'bomb', speed: 24, rolled: '0 10' })).toMatch(/10″ .* 12 o’clock[\s\S]*5″ marker/);
  });

  it('refuses at fast speed', () => {
    expect(() => roll('drop', { weapon: 'bomb', speed: 26 })).toThrow(/flying fast/);
  });

  it('shows the odds of a slow drop', () => {
    const odds = roll('drop', { weapon: 'bomb', speed: 18, odds: true });
    for (const row of ['27.8% On the mark', '16.7% Dud', '55.6% Scatters']) expect(odds).toContain(row);
  });

  it('crashes by the scatter die and 3d6', () => {
    expect(roll('crash', { rolled: '180 1 2 3' })).toContain('crashes 6″ from where it was, at 6 o’clock');
  });

  it('refuses a blast on nobody, or on more than a unit can hold', () => {
    expect(() => roll('blast', { weapon: 'bomb' })).toThrow(/under:/);
    expect(() => roll('blast', { weapon: 'bomb', under: 26, partly: 25 })).toThrow(/at most 50 models/);
  });

  it('tests for pinning after a bomb, and not after a grenade', () => {
    expect(roll('blast', { weapon: 'bomb', under: 1, partly: 1, rolled: '4 2 1 6 2' })).toContain(
      '1 model lost, and pinned',
    );
    expect(roll('blast', { weapon: 'grenade', under: 2, rolled: '3 4' })).toMatch(
      /2 hits on the target: 1 model lost\n/,
    );
  });
});

describe('damage', () => {
  it('wounds the pilot at the weapon’s Strength', () => {
    expect(roll('damage', { hit: 'glancing', rolled: '5 3' })).toContain('pilot killed');
    expect(roll('damage', { hit: 'glancing', strength: 3, rolled: '5 3' })).toContain('pilot hit but unhurt');
  });

  it('reads a penetrating hit on a fast aircraft from the glancing chart', () => {
    expect(roll('damage', { hit: 'penetrating', rolled: '3' })).toContain('rudder damaged');
    expect(roll('damage', { hit: 'penetrating', speed: 25, rolled: '3' })).toContain('ailerons damaged');
  });
});

describe('strafing', () => {
  it('gives the reach along the ground when no range is typed', () => {
    expect(roll('strafe', { speed: 18 })).toContain('within 12″ along the ground');
    expect(roll('strafe', { speed: 18, weapon: 'pistol' })).toContain('within 1″ along the ground');
  });

  it.each([
    [{ speed: 24, rolled: '4 5' }, '1 hit'],
    [{ speed: 25, guns: 2, rolled: '5 5 6 6' }, '2 hits'],
    [{ speed: 18, ace: true, rolled: '4 4' }, '2 hits'],
    [{ speed: 18, toughness: 3, rolled: '5 6 2 3' }, '1 model lost'],
    [{ speed: 18, weapon: 'pistol', range: 1, rolled: '4' }, '1 hit'],
    [{ speed: 18, weapon: 'carbine', range: 6, rolled: '3' }, 'misses'],
  ])('%j gives %s', (input, result) => {
    expect(roll('strafe', input).split('\n')[0]).toContain(result);
  });

  it.each([
    [{ speed: 18, range: 12.01 }, /range is 24.01″.*reaches 24″/],
    [{ speed: 18, weapon: 'pistol', range: 1.5 }, /reaches 12″/],
    [{ speed: 19, weapon: 'shotgun', range: 0 }, /only at slow speed/],
    [{ speed: 18, angle: -23 }, /22.5° each side/],
    [{ speed: 18, by: 'observer', angle: 89 }, /180° astern/],
  ])('refuses %j', (input, why) => {
    expect(() => roll('strafe', input)).toThrow(why);
  });
});

describe('fire at aircraft', () => {
  it.each([
    ['rifle', 18, 'Armour 9: a 6 glances\n'],
    ['lmg', 24, 'Armour 9: a 5 glances, and 6+ penetrates'],
    ['lmg', 25, 'Armour 9: 5+ glances, and nothing penetrates'],
  ])('says what a %s needs against the armour at %i″', (weapon, speed, needs) => {
    expect(roll('ground-fire', { weapon, range: 1, 'target-speed': speed, odds: true })).toContain(needs);
  });

  it('rolls all the shots, then armour, chart and any wound for each hit', () => {
    const burst = roll('dogfight', { range: 6, guns: 2, rolled: '4 1 6 5  4  5 5 2  6 4' });
    expect(burst).toMatch(/damages the aircraft[\s\S]*at most 18″/);
  });

  it('adds no height between aircraft, and stops at 24″', () => {
    expect(roll('dogfight', { range: 24, rolled: '5 5' })).toContain('misses');
    expect(() => roll('dogfight', { range: 24.5 })).toThrow(/reaches 24″/);
  });

  it('adds 12″ to ground fire', () => {
    const fire = { weapon: 'hmg', 'target-speed': 30, rolled: '4 1 1 1 6 3' };
    expect(roll('ground-fire', { ...fire, range: 24 })).toContain('ailerons damaged');
    expect(() => roll('ground-fire', { ...fire, range: 24.1 })).toThrow(/36.1″/);
  });

  it('gives exact odds for twin guns and ten rifles', () => {
    expect(roll('dogfight', { range: 5, guns: 2, odds: true })).toMatch(/18\.9% Shot down[\s\S]*Exact/);
    const rifles = { weapon: 'rifle', range: 10, 'target-speed': 18, shots: 10, odds: true };
    expect(roll('ground-fire', rifles)).toMatch(/19\.0% Shot down[\s\S]*Exact/);
  });
});
