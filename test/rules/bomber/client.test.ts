import { readFileSync } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../../support/club.ts';
import { expectNoLeak } from '../../support/leaks.ts';

const SLOW = { timeout: 120_000 };

async function play(script) {
  const club = await Club.open();
  const [input, output] = [Readable.from([]), new PassThrough().resume()];
  expect(await runTerminal(club.discord, { script, picturesFolder: temporaryFolder(), input, output })).toBe(0);
  return club;
}

test('flak and gunfire need only their two options', SLOW, async () => {
  const club = await Club.open();
  const said = async (line) => (await club.run('alice', `/bomber ${line}`)).text;
  expect(await said('flak range:2 height:6 rolled:5 6')).toContain('3 damage cards');
  expect(await said('flak range:1 height:6 odds:true')).toContain('41.7% Any damage');
  expect(await said('fire gun:cannon ability:4 rolled:1 5')).toContain('3 hits: 6 damage cards');
  expect(await said('fire gun:tail ability:5 rolled:3')).toContain('2 hits: 4 damage cards');
  await said('bomb distance:6 height:7');
  expect((await club.press('alice', 'Place them')).messages.at(-1).files).toHaveLength(1);
});

test('examples/bomber.txt flies a solo raid to its end', SLOW, async () => {
  const { game } = await (await play('examples/bomber.txt')).head();
  expect(game.ending.result.scores.map(({ seat }) => seat).sort()).toEqual(['Defence', 'Red']);
  expect(game.board.state.units[0].track.bombs).toBe('gone');
});

test('examples/bomber-own-table.txt flies a round of six aircraft in 13 inputs', SLOW, async () => {
  const script = 'examples/bomber-own-table.txt';
  const club = await play(script);
  const { board } = (await club.head()).game;
  expect(board.turn).toBe(2);
  expect(board.state.units.map(({ kind, log }) => log.fuel < (kind === 'ju88' ? 200 : 215))).toEqual(
    Array(6).fill(true),
  );
  // A form counts once, when it is submitted.
  const round = readFileSync(script, 'utf8').split('# The round')[1];
  expect(round.match(/^\w+: (submit|\/|press .*[^…\n]$)/gm)).toHaveLength(13);
});

test('flak given with a move sends its damage to the aircraft’s seat alone', SLOW, async () => {
  const club = await Club.open();
  await club.game('bomber');
  await club.script('alice: /bomber add lancaster name:George speed:7 height:1\nalice: /bomber move flak:0');
  expect(club.discord.dmsOf('alice').some(({ text }) => text.includes('Damage to George'))).toBe(true);
  expect(club.discord.everShownTo('bob')).toContain('Flak hits George');
  expect(club.discord.everShownTo('bob')).not.toContain('Damage to George');
});

test('a card that the umpire does not look at is dealt after two minutes', SLOW, async () => {
  const club = await Club.open();
  await club.game('bomber');
  await club.script(`
    umpire: /game options option:umpire-look value:yes
    alice: /bomber add lancaster name:George speed:7 height:6
    alice: /bomber move
    umpire: /bomber flak aircraft:George range:3 rolled:5 5`);
  expect((await club.press('umpire', 'Your move')).text).toContain('Deal it:');
  await club.pass(119_000);
  expect(club.discord.everShownTo('alice')).not.toContain('Damage to George');
  await club.pass(2_000);
  expect(club.discord.everShownTo('alice')).toContain('Damage to George');
});

test('crews, fuel, damage and standing orders show nothing to a rival', SLOW, async () => {
  await expectNoLeak({
    viewers: ['alice'],
    // Once alice has given her orders, the round is rightly flown by bob's own crew.
    except: /^\/(bomber (fly|autopilot)|game (join|bot))$/,
    async build(club, variant) {
      await club.script(`
        umpire: /game new rules:bomber scenario:short-raid umpire:true
        alice: /game join
        bob: /game join
        umpire: /game options option:orders-at-once value:yes
        umpire: /game start
        umpire: /umpire set unit:Blue Lancaster what:pilot value:${variant ? 3 : 5}
        umpire: /umpire set unit:Blue Lancaster what:fuel value:${variant ? 90 : 120}
        umpire: /umpire deal deck:Damage card:${variant ? 'Fuel leak' : 'Fuselage torn'} unit:Blue Lancaster
        bob: /bomber standing dodge:${variant ? 'left' : 'never'}
        bob: /bomber fly aircraft:Blue Lancaster path:${variant ? '3 L 1 R' : '5'} confirm:true`);
    },
  });
});

test('crews, fuel and damage show nothing to a rival on the players’ own table', SLOW, async () => {
  await expectNoLeak({
    viewers: ['alice'],
    build: (club, variant) =>
      club.script(`
        umpire: /game new rules:bomber umpire:true
        alice: /game join
        bob: /game join
        alice: /bomber add ju88 name:Owl speed:8 height:6
        bob: /bomber add lancaster name:George speed:7 height:6 crew:${variant ? '5 2 3 3 4 4 5' : '3 5 5 4 4 3 2'} fuel:${variant ? 90 : 120}
        umpire: /umpire set unit:George what:${variant ? 'port-inner' : 'port-outer'} value:stopped
        umpire: /umpire set unit:George what:${variant ? 'starboard-inner value:stopped' : 'controls value:yes'}
        umpire: /bomber chit rolled:2
        bob: /bomber move flak:none`),
  });
});

test('the first preview of a raid keeps Autopilot in reach, and the log counts rounds', SLOW, async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:bomber scenario:solo-raid\nalice: press Join as Red\nalice: press Start');
  const { text } = await club.press('alice', 'Your move');
  expect(text).toContain('Suggested: To Kesselbruck');
  expect(text).toContain('Autopilot');
  expect((await club.run('alice', '/game log')).text).toMatch(/round 1, /);
});
