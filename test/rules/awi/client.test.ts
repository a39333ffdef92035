import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../../support/club.ts';
import { expectNoLeak } from '../../support/leaks.ts';

test('the quick roll needs only a quality, and takes odds and real dice', async () => {
  const club = await Club.open();
  expect((await club.run('alice', '/awi activate quality:3')).text).toMatch(/Pool: (\d ){6}/);
  expect((await club.run('alice', '/awi activate quality:5 odds:true')).text).toMatch(/60\.3%\W+2 actions/);
  const typed = await club.run(
    'alice',
    '/awi activate quality:2 disruption:3 leader:true enemy-close:true rolled:1 6 6',
  );
  expect(typed.text).toMatch(/The unit retires.*rally or reform/s);
});

test('a brigade is worked through by button, across a restart', async () => {
  const club = await Club.open();
  await club.game('awi');
  await club.script(`
    alice: /awi add name:Line; Militia quality:3
    bob: /awi add name:Guards quality:4
    alice: /awi disrupt unit:Line points:2 disorder:true
    umpire: /awi activate unit:Line rolled:1 2 3 6`);
  expect((await club.press('bob', 'Reform')).text).toMatch(/Red/);
  await club.restart();
  expect((await club.press('alice', 'Reform')).text).toContain('Line reforms');
  expect((await club.press('alice', 'Rally')).text).toContain('Line rallies to 1 DP');
  expect((await club.press('alice', 'Roll for Militia')).text).toMatch(/Militia.*Pool: (\d ){6}/s);
  expect((await club.run('bob', '/game status')).text).toContain('quality 3 foot · 1 DP · has acted');
});

test('examples/awi.txt plays a skirmish to its end', async () => {
  const club = await Club.open();
  const [input, output] = [Readable.from([]), new PassThrough().resume()];
  const script = 'examples/awi.txt';
  expect(await runTerminal(club.discord, { script, picturesFolder: temporaryFolder(), input, output })).toBe(0);
  expect((await club.head()).game.ending.result.scores).toHaveLength(2);
});

test('a side of eight units takes one input to roll, and then only what changes the record', async () => {
  const club = await Club.open();
  const [input, output] = [Readable.from([]), new PassThrough().resume()];
  const script = 'examples/awi-own-table.txt';
  expect(await runTerminal(club.discord, { script, picturesFolder: temporaryFolder(), input, output })).toBe(0);
  const { board, undo } = (await club.head()).game;
  expect([board.turn, board.state.agenda[0]]).toEqual([1, { kind: 'activate', seat: 'Blue' }]);
  // Each tap, form or command that changes the game is one input, and one undo step.
  const inputs = undo.slice(undo.findIndex(({ label }) => label.startsWith('Maryland 1'))).map(({ label }) => label);
  const retirements = inputs.filter((label) => label.includes('no enemy close'));
  expect(inputs).toHaveLength(2 + retirements.length);
  expect(inputs.at(-1)).toBe('Red is done');
});

test('standing orders show nothing to the other side', async () => {
  await expectNoLeak({
    viewers: ['alice'],
    async build(club, variant) {
      await club.script(`
        alice: /game new rules:awi scenario:skirmish
        alice: /game join
        bob: /game join
        bob: /game start
        bob: /awi standing ${variant ? 'do:advance, charge to:Mill unit:23rd Foot' : 'do:hold unit:Von Bose wake:false'}`);
    },
  });
});
