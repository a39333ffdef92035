import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { TooMuchWork } from '../../src/dice/notation/distribution.ts';
import { oddsOfAll } from '../../src/dice/notation/odds.ts';
import { parseRolls } from '../../src/dice/notation/parse.ts';
import { TooManyLeaves } from '../../src/dice/odds.ts';
import { consult } from '../../src/engine/orders/acting.ts';
import { tgw } from '../../src/rules/tgw/index.ts';
import { inTurns } from '../../src/threads/steps.ts';
import { Club } from '../support/club.ts';

test('other work is let in between steps', async () => {
  const done = [];
  function* steps() {
    yield done.push('first');
    yield done.push('second');
  }
  await Promise.all([nextTurn().then(() => done.push('other')), inTurns(steps())]);
  expect(done).toEqual(['first', 'other', 'second']);
});

test('the odds of dice that are too many for the main thread are still exact', async () => {
  expect(oddsOfAll(parseRolls('100d6'), true)).toEqual(oddsOfAll(parseRolls('100d6')));
  expect(() => oddsOfAll(parseRolls('10000d6'), true)).toThrow(TooMuchWork);
  const club = await Club.open();
  const { text } = await club.run('alice', '/odds dice:10000d6');
  expect(text).toMatch(/Average 35000\.0, from 10000 to 60000.*Roll it/s);
});

test('odds too long for the main thread are still exact, in a game or out of one', async () => {
  const input = { weapon: 'LMG', range: 6, 'target-speed': 18, shots: 60, odds: true };
  const asking = (brief) => consult({ command: 'tgw ground-fire', input }, { rules: tgw, user: '1', brief });
  expect(() => asking(true)).toThrow(TooManyLeaves);
  const chances = (text) => text.match(/[\d.]+%/g);
  const expected = chances(
    asking(false)
      .report.sections.flatMap(({ lines }) => lines)
      .join(),
  );

  const club = await Club.open();
  await club.game('tgw');
  await club.script(`
    alice: /tgw add name:Camel
    alice: /tgw speed aircraft:Camel speed:18
    bob: /tgw troops name:Gunners weapon:LMG models:30 weapons:30`);
  for (const named of ['weapon:LMG target-speed:18', 'unit:Gunners target:Camel']) {
    const { text } = await club.run('bob', `/tgw ground-fire ${named} range:6 shots:60 odds:true`);
    expect(text).toMatch(/Exact.*Roll it/s);
    expect(chances(text)).toEqual(expected);
  }
});
