import { describe, expect, test } from 'vitest';
import { chanceThat } from '../../../src/dice/odds.ts';
import { cdtob } from '../../../src/rules/cdtob/index.ts';
import { findProfile } from '../../../src/rules/cdtob/records/profiles.ts';
import { attack, weaponOf } from '../../../src/rules/cdtob/resolvers/attack.ts';
import { flak } from '../../../src/rules/cdtob/resolvers/flak.ts';
import { quick } from '../../support/sandbox.ts';

const odds = (name, input) => quick(cdtob, name, { ...input, odds: true });

describe('one gun', () => {
  test.each([
    ['37mm at 10', '20.0%', '30.0%', '50.0%'],
    ['twin 20mm at 10', '20.0%', '30.0%', '50.0%'],
    ['mg at 10', '12.0%', '18.0%', '70.0%'],
    ['triple 25mm at 10', '22.0%', '33.0%', '45.0%'],
    ['quad mg at 10', '22.0%', '33.0%', '45.0%'],
  ])('%s', (guns, aborts, penalty, nothing) => {
    const text = odds('flak', { aircraft: 'Typhoon', guns });
    expect(text).toContain(`${aborts} Aborted, or shot down`);
    expect(text).toContain(`${penalty} Attacks with a penalty`);
    expect(text).toContain(`${nothing} Attacks with no penalty`);
  });

  test('destroys a Regular aircraft 4% of the time', () => {
    expect(odds('flak', { aircraft: 'Typhoon', guns: '37mm at 1' })).toContain('4.0% Shot down');
  });
});

test.each([
  [0, 0, 70],
  [1, 20, 50],
  [2, 36, 35],
  [3, 49, 24],
  [4, 59, 17],
])('%i plain guns abort %i%% of attacks and leave a fighter-bomber %i%% to hit', (count, aborts, hits) => {
  const rules = cdtob.defaults;
  const profile = findProfile(undefined, 'Typhoon');
  const shots = Array(count).fill({ name: 'Gun', gun: { calibre: 37, barrels: 1 } });
  const fire = (dice) => flak(shots, { profile, pilot: 'regular' }, rules, dice);
  const targets = [{ name: 'Rifles', type: 'personnel', cover: 'open', armour: 0, weight: 0 }];
  const strikesHome = (dice) => {
    const { fate, penalty } = fire(dice);
    const weapon = weaponOf(profile, false, rules);
    return fate === 'attacks' && attack({ weapon, penalty, targets }, rules, dice)[0] === 'hit';
  };
  expect(Math.round(100 * chanceThat((dice) => fire(dice).fate !== 'attacks'))).toBe(aborts);
  expect(Math.round(100 * chanceThat(strikesHome))).toBe(hits);
});

test.each([
  ['green', '25.0%'],
  ['trained', '16.0%'],
  ['regular', '16.0%'],
  ['experienced', '9.0%'],
  ['veteran', '9.0%'],
  ['elite', '4.0%'],
])('fighter combat downs a pilot rated %s %s of the time', (pilot, chance) => {
  expect(odds('fighters', { pilot })).toContain(`${chance} Your fighter is lost`);
  expect(odds('fighters', { 'enemy-pilot': pilot })).toContain(`${chance} The enemy is lost`);
});

test.each([
  [{}, '80.0%'],
  [{ controller: true }, '90.0%'],
  [{ smoke: true }, '90.0%'],
  [{ controller: true, smoke: true }, '90.0%'],
])('redirection with %o keeps the point %s of the time', (input, chance) => {
  expect(odds('redirect', input)).toContain(`${chance} Primary point`);
});

test.each([
  ['green', 10, 40, 50],
  ['trained', 20, 40, 40],
  ['regular', 30, 30, 40],
  ['experienced', 40, 30, 30],
  ['veteran', 50, 20, 30],
  ['elite', 60, 20, 20],
])('hit results against %s troops', (quality, nothing, back, eliminated) => {
  const text = odds('hit', { quality });
  for (const row of [`${nothing}.0% No effect`, `${back}.0% Forced back`, `${eliminated}.0% Eliminated`])
    expect(text).toContain(row);
});

test('odds stay exact for the largest attacks', () => {
  const text = odds('attack', { aircraft: 'Stuka', targets: 20, quality: 'regular' });
  expect(text).toContain('Exact');
  // Each stand is eliminated 0.7 × 0.4 of the time, and 1 − 0.72²⁰ is 99.86%.
  expect(text).toContain('99.9% At least one stand eliminated');
  expect(odds('flak', { aircraft: 'Il-2', guns: '12x quad 20mm at 5' })).toContain('Exact');
});

test('a stand that is attacked twice is lost only once', () => {
  // Each attack hits half the time, and then eliminates on 4+ with penetration 8 against armour 5: 1 − 0.65².
  const text = odds('attack', { aircraft: 'Hs-129 (30mm)', armour: 5 });
  expect(text).toContain('57.8% At least one stand eliminated');
  expect(text).not.toContain('2 eliminated');
});

test('the odds of arrivals count them, and give each aircraft’s own chance', () => {
  const text = odds('arrivals', { roster: 'Stuka on 3, Storch on 7' });
  for (const row of ['Stuka 30.0% · Storch 70.0%', '21.0% 0 arrivals', '58.0% 1 arrival', '21.0% 2 arrivals'])
    expect(text).toContain(row);
});
