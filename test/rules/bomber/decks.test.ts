import { expect, test } from 'vitest';
import { defaultsOf } from '../../../src/engine/contract/options.ts';
import { bomber } from '../../../src/rules/bomber/index.ts';
import { OPTIONS } from '../../../src/rules/bomber/options.ts';
import { newAircraft } from '../../../src/rules/bomber/records/aircraft.ts';
import { inflict, isWrecked, readEffects } from '../../../src/rules/bomber/records/effects.ts';
import { decksOf } from '../../support/shipped.ts';

const options = defaultsOf(OPTIONS);
const effectsIn = (role) =>
  decksOf(bomber)
    .find((deck) => deck.role === role)
    .cards.flatMap(({ count, effect }) => Array(count).fill(readEffects(role, effect)[0]));
const tally = (effects) =>
  effects.reduce((counts, { is }) => Object.assign(counts, { [is]: (counts[is] ?? 0) + 1 }), {});
const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (n * choose(n - 1, k - 1)) / k);

test('the decks hold 40 and 20 cards, and most Gremlins are failures', () => {
  expect(tally(effectsIn('damage'))).toEqual({
    none: 10,
    stall: 1,
    structure: 10,
    crew: 7,
    engine: 4,
    leak: 3,
    controls: 2,
    bombsight: 1,
    undercarriage: 1,
    compass: 1,
  });
  expect(tally(effectsIn('gremlin'))).toEqual({
    failure: 11,
    wind: 2,
    cloud: 1,
    icing: 1,
    'off-course': 2,
    repair: 1,
    're-roll': 1,
    none: 1,
  });
});

test('a Lancaster’s chance of loss rises from 3% after 6 cards to 72% after 16', () => {
  const deck = effectsIn('damage');
  const [structure, engines] = ['structure', 'engine'].map((kind) => deck.filter(({ is }) => is === kind));
  const others = deck.length - structure.length - engines.length;
  function chanceOfLoss(cards) {
    let hands = 0;
    for (let broken = 0; broken <= structure.length; broken++)
      for (let stopped = 0; stopped <= engines.length; stopped++) {
        const aircraft = newAircraft({ kind: 'lancaster' }, {}, options);
        for (const damage of [...structure.slice(0, broken), ...engines.slice(0, stopped)])
          inflict(aircraft, damage, options);
        if (isWrecked(aircraft, options))
          hands +=
            choose(structure.length, broken) *
            choose(engines.length, stopped) *
            choose(others, cards - broken - stopped);
      }
    return Math.round((100 * hands) / choose(deck.length, cards));
  }
  expect([6, 8, 10, 12, 16].map(chanceOfLoss)).toEqual([3, 11, 24, 40, 72]);
});
