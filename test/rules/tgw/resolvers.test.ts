import { describe, expect, it } from 'vitest';
import type { Dice } from '../../../src/dice/dice.ts';
import { chanceThat, oddsOf } from '../../../src/dice/odds.ts';
import { withTypedDice } from '../../../src/dice/typed.ts';
import { percent } from '../../../src/report/text.ts';
import { woundNeeds } from '../../../src/rules/tgw/resolvers/casualties.ts';
import { combined, harmOf, rollChart, strike } from '../../../src/rules/tgw/resolvers/damage.ts';
import { crash, drop } from '../../../src/rules/tgw/resolvers/falling.ts';
import { bandOf, tryTurns } from '../../../src/rules/tgw/resolvers/flight.ts';
import { airToAirNeeds, explode, fire, withBonus } from '../../../src/rules/tgw/resolvers/shooting.ts';

const typed = <Outcome>(faces: string, rule: (dice: Dice) => Outcome) => withTypedDice(faces, rule).outcome;
const blow = (strength: number, fast = false) => ({ strength, fast, pilotToughness: 3 });
const aircraft = (fast: boolean) => ({ airframe: { fast, pilotToughness: 3 } });
const kills = (shots: number, needs: number, strength: number, fast = false) =>
  percent(chanceThat((dice) => Boolean(fire({ shots, needs, strength }, aircraft(fast), dice).harm?.doom)));

describe('flight', () => {
  it('takes the band from the distance, boundaries included', () => {
    expect([12, 18, 18.01, 24, 24.01, 30].map(bandOf)).toEqual(['slow', 'slow', 'medium', 'medium', 'fast', 'fast']);
  });

  it('compares distances to a hundredth', () => {
    expect([bandOf(18.004), bandOf(24.004), airToAirNeeds(6.004), airToAirNeeds(12.004)]).toEqual([
      'slow',
      'medium',
      4,
      5,
    ]);
  });

  it('turns a damaged rudder on 4 or more, one roll a turn', () => {
    expect(typed('3 4 6', (dice) => tryTurns(3, dice))).toEqual([false, true, true]);
  });
});

describe('drops', () => {
  it('at slow speed is 27.8% on the mark, 55.6% off by 1–5″ and 16.7% dud', () => {
    const chance = (result: string) => percent(chanceThat((dice) => drop('slow', dice).result === result));
    expect(['on-target', 'scattered', 'dud'].map(chance)).toEqual(['27.8%', '55.6%', '16.7%']);
    const misses = oddsOf((dice) => drop('slow', dice)).chances.flatMap(({ outcome }) =>
      outcome.result === 'scattered' ? [outcome.inches] : [],
    );
    expect(misses.sort()).toEqual([1, 2, 3, 4, 5]);
  });

  it('at medium speed covers the mark never with a 3″ marker, and one time in six with a 5″ one', () => {
    const covers = (marker: number) =>
      chanceThat((dice) => {
        const fall = drop('medium', dice);
        return fall.result === 'on-target' || (fall.result === 'scattered' && fall.inches <= marker / 2);
      });
    expect(covers(3)).toBe(0);
    expect(covers(5)).toBeCloseTo(1 / 6);
  });

  it('is a dud on a misfire, even with a HIT', () => {
    expect(typed('hit misfire', (dice) => drop('slow', dice))).toEqual({ result: 'dud' });
  });

  it('follows the small arrow on a HIT at medium speed', () => {
    expect(typed('hit 8 200', (dice) => drop('medium', dice))).toEqual({
      result: 'scattered',
      bearing: 200,
      inches: 8,
    });
  });
});

describe('crashes', () => {
  it('fall 3–18″ away, 10.5″ on average', () => {
    const falls = oddsOf((dice) => crash(false, dice)).chances.map(({ outcome, chance }) => ({
      inches: outcome.result === 'scattered' ? outcome.inches : 0,
      chance,
    }));
    const distances = falls.map(({ inches }) => inches);
    expect([Math.min(...distances), Math.max(...distances)]).toEqual([3, 18]);
    expect(falls.reduce((sum, { inches, chance }) => sum + inches * chance, 0)).toBeCloseTo(10.5);
  });

  it('fall on the spot one time in three, under that option', () => {
    expect(chanceThat((dice) => crash(true, dice).result === 'on-target')).toBeCloseTo(1 / 3);
  });
});

describe('damage', () => {
  it('reads both charts', () => {
    const glancing = ['1', '2', '3', '4', '5 3', '5 4', '6'].map((faces) =>
      typed(faces, (dice) => rollChart('glancing', blow(3), dice)),
    );
    const penetrating = [...'123456'].map((face) => typed(face, (dice) => rollChart('penetrating', blow(3), dice)));
    expect(glancing.join(' ')).toBe('evades evades ailerons engine-24 pilot-unhurt pilot-killed engine-destroyed');
    expect(penetrating.join(' ')).toBe('evades-wildly evades-wildly rudder engine-18 pilot-killed engine-destroyed');
  });

  it('keeps the lowest engine limit, and adds up ailerons', () => {
    const effects = ['engine-18', 'engine-24', 'engine-18', 'ailerons', 'ailerons'] as const;
    expect(effects.map(harmOf).reduce(combined)).toEqual({ ailerons: 2, rudder: false, topSpeed: 18, evasion: 'none' });
  });

  it.each([
    [3, '4.2%', '4.2%', ['8.1%', '5.4%', '2.7%']],
    [4, '10.2%', '9.3%', ['18.9%', '12.9%', '6.6%']],
    [5, '16.2%', '15.3%', ['28.7%', '19.9%', '10.4%']],
  ])('at Strength %i kills %s a hit, and %s against a fast target', (strength, perHit, fast, twinGuns) => {
    expect(kills(1, 1, strength)).toBe(perHit);
    expect(kills(1, 1, strength, true)).toBe(fast);
    expect([4, 5, 6].map((needs) => kills(4, needs, strength))).toEqual(twinGuns);
  });

  it.each([
    [3, 1, 0],
    [4, 1, 1],
    [5, 1, 2],
  ])('at Strength %i glances on %i face and penetrates on %i', (strength, glancing, penetrating) => {
    // Each chart has one row, its 3, that the other lacks.
    const faces = (effect: string, fast = false) =>
      36 * chanceThat((dice) => strike(blow(strength, fast), dice) === effect);
    expect(faces('ailerons')).toBeCloseTo(glancing);
    expect(faces('rudder')).toBeCloseTo(penetrating);
    expect(faces('ailerons', true)).toBeCloseTo(glancing + penetrating);
    expect(faces('rudder', true)).toBe(0);
  });

  it('lets ten rifles bring an aircraft down 19% of the time', () => {
    expect(kills(10, 4, 3)).toBe('19.0%');
  });

  it('has exact odds for forty shots', () => {
    expect(
      oddsOf((dice) => fire({ shots: 40, needs: 4, strength: 4 }, aircraft(false), dice)).simulated,
    ).toBeUndefined();
  });
});

describe('shooting', () => {
  it('hits aircraft on 4+ to 6″, 5+ to 12″ and 6 beyond', () => {
    expect([0, 6, 6.01, 12, 12.01, 24].map(airToAirNeeds)).toEqual([4, 4, 5, 5, 6, 6]);
  });

  it('always misses on a 1', () => {
    expect(withBonus(4, 3)).toBe(2);
  });

  it('wounds by the difference between Strength and Toughness', () => {
    expect([8, 7, 6, 5, 4, 3, 2, 1].map((strength) => woundNeeds(strength, 5))).toEqual([2, 2, 3, 4, 5, 6, 6, 7]);
  });

  it('works a blast through partial hits, wounds, saves and pinning', () => {
    const victims = { models: 6, toughness: 3, save: 5 };
    const shell = { strength: 5, under: 2, partly: 2, partlyNeeds: 4 };
    expect(typed('4 3  1 2 6  5 4  4 4', (dice) => explode(shell, { victims, leadership: 7 }, dice))).toEqual({
      hits: 3,
      lost: 1,
      pinned: true,
    });
  });
});
