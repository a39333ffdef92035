import { describe, expect, it } from 'vitest';
import type { Dice } from '../../../src/dice/dice.ts';
import { chanceThat, oddsOf } from '../../../src/dice/odds.ts';
import { stickMisses } from '../../../src/rules/bomber/resolvers/bombs.ts';
import { abilityTest, dealCrew, JU88_ROLES, LANCASTER_ROLES } from '../../../src/rules/bomber/resolvers/crew.ts';
import { flak } from '../../../src/rules/bomber/resolvers/flak.ts';
import {
  type AircraftType,
  attemptChange,
  deploy,
  fuelBurnt,
  pullOut,
  touchDown,
} from '../../../src/rules/bomber/resolvers/flying.ts';
import { BEARINGS, fire, GUN_NAMES, GUNS, spotFighter } from '../../../src/rules/bomber/resolvers/guns.ts';

function mean(rule: (dice: Dice) => number) {
  const odds = oddsOf(rule);
  expect(odds.simulated).toBeUndefined();
  return odds.chances.reduce((sum, { outcome, chance }) => sum + outcome * chance, 0);
}
const rounded = (value: number, places = 2) => Number(value.toFixed(places));
const percentOf = (rule: (dice: Dice) => boolean) => Math.round(100 * chanceThat(rule));
const byAbility = <T>(value: (ability: number) => T) => [1, 2, 3, 4, 5, 6].map(value);

function highest(type: AircraftType, pilot: number, limit: number) {
  let current = 5;
  while (current < limit && chanceThat((dice) => attemptChange({ type, change: 'faster', current, pilot }, dice)) > 0)
    current++;
  return current;
}

describe('odds by ability', () => {
  it('passes a test only below the ability', () => {
    expect(byAbility((ability) => percentOf((dice) => abilityTest(ability, '', dice)))).toEqual([
      0, 17, 33, 50, 67, 83,
    ]);
  });

  it('reaches 11 only with a pilot of 5, and 8 + ability in a JU88', () => {
    expect(byAbility((pilot) => highest('lancaster', pilot, 11))).toEqual([7, 8, 9, 10, 11, 11]);
    expect(byAbility((pilot) => highest('ju88', pilot, 13))).toEqual([9, 10, 11, 12, 13, 13]);
    expect(
      percentOf((dice) => attemptChange({ type: 'lancaster', change: 'climb', current: 10, pilot: 5 }, dice)),
    ).toBe(17);
  });

  it('slows to 4 easily and touches down with difficulty', () => {
    const slows = (pilot: number) =>
      percentOf((dice) => attemptChange({ type: 'lancaster', change: 'slower', current: 5, pilot }, dice));
    expect(byAbility(slows)).toEqual([83, 100, 100, 100, 100, 100]);
    expect(byAbility((pilot) => percentOf((dice) => touchDown(pilot, dice)))).toEqual([17, 33, 50, 67, 83, 100]);
  });

  it('scores hits and cards', () => {
    expect(byAbility((ability) => rounded(mean((dice) => fire('front', ability, dice).hits)))).toEqual([
      0, 0.17, 0.5, 1, 1.67, 2.5,
    ]);
    expect(byAbility((ability) => rounded(mean((dice) => fire('cannon', ability, dice).cards)))).toEqual([
      0, 0.67, 2, 4, 6.67, 10,
    ]);
    const atFour = GUN_NAMES.map((gun) => rounded(mean((dice) => fire(gun, 4, dice).cards)));
    expect(atFour).toEqual([1, 1, 2, 4, 2, 0.33]);
    expect(mean((dice) => fire('rear-mg', 2, dice).cards)).toBe(0);
  });

  it('gives one pilot test however many gunners see the fighter', () => {
    const lookouts = [
      { role: 'tail', ability: 4 },
      { role: 'mid-upper', ability: 4 },
    ] as const;
    expect(chanceThat((dice) => spotFighter(lookouts, 3, dice) === 'may-dodge')).toBeCloseTo(0.75 / 3);
    expect(chanceThat((dice) => spotFighter([], 6, dice) === 'unseen')).toBe(1);
  });

  it('crashes a dive that reaches the ground', () => {
    const crashes = (height: number) =>
      percentOf((dice) => pullOut({ pilot: 4, height, drop: 2 }, dice).result === 'crashed');
    expect([2, 3].map(crashes)).toEqual([50, 0]);
  });
});

describe('fuel', () => {
  it('costs 209 to reach speed 7 and height 8 and come down again, if every roll succeeds', () => {
    const up = [
      ...[4, 5, 6, 7].map((speed) => fuelBurnt(speed, 1)),
      ...[2, 3, 4, 5, 6, 7].map((height) => fuelBurnt(7, height)),
    ];
    const eachWay = up.reduce((sum, fuel) => sum + fuel);
    expect(2 * eachWay + fuelBurnt(7, 8) + fuelBurnt(4, 0)).toBe(209);
  });
});

describe('flak', () => {
  const barrage = { friendly: false, cover: 0, cap: 0 };
  const sums = [1, 4, 6, 7, 8, 9, 10, 11, 12];

  it('matches the table for one battery', () => {
    const shot = (height: number) => (dice: Dice) => flak({ ...barrage, ranges: [0], height }, dice).cards;
    expect(sums.map((sum) => percentOf((dice) => shot(sum)(dice) > 0))).toEqual([100, 83, 58, 42, 28, 17, 8, 3, 0]);
    expect(sums.map((sum) => rounded(mean(shot(sum))))).toEqual([6, 3.11, 1.56, 0.97, 0.56, 0.28, 0.11, 0.03, 0]);
  });

  it('is survivable at cruising height and ruinous low down', () => {
    const passage = (height: number) => 2 * mean((dice) => flak({ ...barrage, ranges: [1, 2, 3], height }, dice).cards);
    expect([8, 7, 6, 4].map((height) => rounded(passage(height), 1))).toEqual([0.8, 1.9, 3.6, 9.6]);
    expect(Math.round(passage(1))).toBe(24);
  });

  it('reaches three hexes and no further, and can be capped', () => {
    expect(mean((dice) => flak({ ...barrage, ranges: [4], height: 1 }, dice).cards)).toBe(0);
    const capped = oddsOf((dice) => flak({ ...barrage, cap: 3, ranges: [0], height: 1 }, dice).cards);
    expect(capped.chances.map(({ outcome }) => outcome).sort()).toEqual([1, 2, 3]);
  });

  it('hurts a JU88 only after a failed identification and a second roll', () => {
    const hurt = chanceThat((dice) => flak({ ...barrage, friendly: true, ranges: [2], height: 5 }, dice).cards > 0);
    expect(hurt).toBeCloseTo((15 / 36) ** 2);
  });
});

describe('night fighters', () => {
  it('deploy on 206 tries in 288, mostly at speed 5, at a mean height of 4.5', () => {
    const arrivals = oddsOf(deploy).chances.flatMap(({ outcome, chance }) =>
      outcome.deployed ? [{ ...outcome, chance }] : [],
    );
    const share = (value: (arrival: (typeof arrivals)[number]) => number) =>
      arrivals.reduce((sum, arrival) => sum + arrival.chance * value(arrival), 0);
    const deployed = share(() => 1);
    expect(deployed).toBeCloseTo(206 / 288, 9);
    expect(share(({ speed }) => Number(speed === 5)) / deployed).toBeCloseTo(0.625);
    expect(share(({ height }) => height) / deployed).toBeCloseTo(4.5);
  });
});

describe('arcs', () => {
  // Each row is a height, from two below to two above; each mark a bearing, clockwise from the nose.
  it.each([
    ['front', '...... xx...x xx...x xx...x ......'],
    ['mid-upper', '...... ...... xxx.xx xxxxxx ......'],
    ['tail', '...... ..xxx. ..xxx. ..xxx. ......'],
    ['cannon', '...... ...... x..... ...... ......'],
    ['upward-cannon', '...... ...... ...... x..... ......'],
    ['rear-mg', '...... ...... ...... ...x.. ......'],
  ] as const)('%s', (gun, arc) => {
    const rows = [-2, -1, 0, 1, 2].map((above) =>
      BEARINGS.map((bearing) => (GUNS[gun].bears({ bearing, above }) ? 'x' : '.')).join(''),
    );
    expect(rows.join(' ')).toBe(arc);
  });
});

describe('crews', () => {
  it.each([
    [LANCASTER_ROLES, [2, 3, 3, 4, 4, 5, 5]],
    [JU88_ROLES, [2, 3, 4]],
  ])('always share the same ratings, and the pilot never has the lowest', (roles, ratings) => {
    const crews = oddsOf((dice) => dealCrew(roles, ratings, dice)).chances.map(({ outcome }) => outcome);
    expect(new Set(crews.map((crew) => Object.values(crew).sort().join()))).toEqual(new Set([ratings.join()]));
    expect(new Set(crews.map(({ pilot }) => pilot))).toEqual(new Set(ratings.slice(1)));
  });
});

describe('the fall of bombs', () => {
  it('puts most sticks in a seven-hex town from low down, and a third from height 8', () => {
    const inTown = (flick: number) => mean((dice) => stickMisses(flick, 12, dice).filter((miss) => miss <= 1).length);
    expect([4, 6, 7, 8].map((flick) => Math.round((100 * inTown(flick)) / 7))).toEqual([83, 50, 50, 33]);
  });
});
