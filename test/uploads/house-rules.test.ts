import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readScenario } from '../../src/formats/scenarios/scenario.ts';
import { bomber } from '../../src/rules/bomber/index.ts';
import { Club } from '../support/club.ts';
import { playout } from '../support/playout.ts';
import { decksOf } from '../support/shipped.ts';
import { attached, bring, fileIn } from './support.ts';

async function dogfight() {
  const club = await Club.open();
  await club.game('tgw');
  await club.script('alice: /tgw add name:Camel\nbob: /tgw add name:Fokker');
  return club;
}
const odds = async (club, line) => (await club.script(`umpire: /tgw ${line} odds:true`)).text;

test('our WW1 charts, exported and put back, give the same odds', async () => {
  const club = await dogfight();
  const before = await odds(club, 'dogfight range:5 guns:2');
  for (const role of ['glancing', 'penetrating']) {
    const { bytes } = fileIn(await club.run('umpire', `/chart export chart:tgw ${role}`), '.csv');
    await bring(club, 'umpire', `/chart import name:Our ${role} file:a.csv`, attached('a.csv', bytes));
    expect((await club.script(`umpire: /chart use chart:Our ${role} as:${role}`)).text).toContain('apply themselves');
  }
  expect(await odds(club, 'dogfight range:5 guns:2')).toBe(before);
});

test('a club’s WW1 chart is the one that is rolled, and leaves unknown results to the players', async () => {
  const club = await dogfight();
  const chart = '2d6,Result,Effect\n2-6,Guns jam,\n7-11,Wires cut,rudder damaged\n12,Flamer,engine destroyed';
  await bring(club, 'umpire', '/chart import name:Ours file:a.csv', attached('a.csv', chart));
  expect((await club.run('alice', '/chart use chart:Ours as:glancing')).text).toContain('Only the umpire');
  expect((await club.script('umpire: /chart use chart:Ours as:glancing')).text).toContain('2–6 Guns jam');
  // 20 and 1 in 36.
  expect(await odds(club, 'damage hit:glancing')).toMatch(/^(?=.*55\.6%)(?=.*2\.8%)/s);
  const { text } = await club.script('umpire: /tgw damage hit:glancing aircraft:Fokker speed:18 rolled:3 4');
  expect(text).toMatch(/Fokker: rudder damaged.*Wires cut/s);
  expect((await club.head()).game.board.state.units[1].harm.rudder).toBe(true);
});

test.each([
  ['d6,Result,Effect\n1-6,Ouch,wings off', '“wings off” is not an effect'],
  ['d6,Result\n1-3,Ouch\n4-6,Oof', 'know none of its results'],
  ['d6,1:1,2:1\n1-3,AE,DE\n4-6,EX,DR', 'has columns'],
])('%j cannot be a damage chart', async (chart, why) => {
  const club = await dogfight();
  await bring(club, 'umpire', '/chart import name:Ours file:a.csv', attached('a.csv', chart));
  expect((await club.run('umpire', '/chart use chart:Ours as:glancing')).text).toContain(why);
});

const raidWith = (types) =>
  readScenario(`${readFileSync('scenarios/bomber/solo-raid.yaml', 'utf8')}\n${types}`, [bomber]).scenario;

test('a Bomber scenario’s own types keep to their figures through a whole raid', () => {
  const scenario = raidWith(`
bombers: [{ name: Stirling, top-speed: 8, ceiling: 7, fuel: 300 }]
fighters: [{ name: Bf 110, top-speed: 6, ceiling: 3, fuel: 90 }]`);
  const flown = new Set();
  playout(bomber, {
    scenario,
    decks: decksOf(bomber),
    bots: 'all',
    invariant({ units }) {
      for (const { name, kind, track, log } of units.filter(({ track }) => track.status === 'flying')) {
        const [type, speed, height, fuel] = kind === 'ju88' ? ['Bf 110', 6, 3, 90] : ['Stirling', 8, 7, 300];
        expect(name).toContain(type);
        expect([track.speed <= speed, track.height <= height, log.fuel <= fuel]).toEqual([true, true, true]);
        flown.add(type);
      }
    },
  });
  expect([...flown].sort()).toEqual(['Bf 110', 'Stirling']);
});

test('a Bomber scenario cannot start a type above its ceiling', () => {
  expect(() => raidWith('bombers: [{ name: Anson, ceiling: 1 }]')).toThrow('above the Anson’s');
});
