import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../../support/club.ts';

test('the author’s worked example, die for die', async () => {
  const club = await Club.open();
  const say = async (line) => (await club.run('alice', line)).text;
  expect(await say('/cdtob redirect distance:20 rolled:7')).toContain('primary point');
  expect(await say('/cdtob flak aircraft:Hs-129 (30mm) guns:quad mg at 6, 37mm at 10 rolled:4 2 1')).toContain(
    '−3 to hit',
  );
  expect(await say('/cdtob attack aircraft:Hs-129 (30mm) penalty:3 targets:6 rolled:1 6')).toMatch(
    /1 hit.*Closest: \W*1.*Needs 2/s,
  );
});

test('the worked example on named units, by buttons', async () => {
  const club = await Club.open();
  await club.game('cdtob');
  await club.script(`
    alice: /cdtob add aircraft name:Hs-129 type:hs-129 30mm
    bob: /cdtob add stand name:T-34 count:6 armour:5
    bob: /cdtob add flak name:Quad Maxim; 37mm M1939
    umpire: /cdtob strike aircraft:Hs-129 rolled:7
    umpire: press Flak`);
  await club.submit('umpire', { guns: 'Quad Maxim at 6, 37mm at 10', rolled: '4 2 1' });
  await club.press('umpire', 'Attack with');
  expect((await club.submit('umpire', { stands: 'T-34', near: 'none', rolled: '1 6 4' })).text).toMatch(
    /1 hit: T-34 1 eliminated/,
  );
  expect((await club.press('alice', 'Details')).text).toContain('Needs 2');
  expect((await club.run('alice', '/game status')).text).toMatch(/Quad Maxim.*has fired flak/);
});

test('a strike’s buttons carry the penalty across a restart, with no game', async () => {
  const club = await Club.open();
  await club.script('alice: /cdtob strike aircraft:Fw-190F (Panzerblitz II) rolled:8\nbob: press Flak');
  await club.submit('bob', { guns: '37mm at 10', rolled: '2' });
  await club.restart();
  expect((await club.press('alice', 'Attack at −2')).text).toMatch(/Needs 3.*penetration 12/s);
});

test('the author’s two Fw-190s against one Spitfire', async () => {
  const club = await Club.open();
  const ask = async (own, enemy) =>
    (await club.run('alice', `/cdtob eligible own-fighters:${own} enemy-fighters:${enemy}`)).text;
  // The Germans under both their circles, under one, and under neither; then the British under all three.
  expect(await ask(2, 1)).toContain('can be attacked');
  expect(await ask(1, 1)).toContain('can be attacked');
  expect(await ask(0, 1)).toContain('cannot be attacked');
  expect(await ask(1, 2)).toContain('cannot be attacked');
});

test.each([
  ['cdtob', /wins by|A draw/],
  ['cdtob-strike', /Result: \d+ \(\+3 for penetration against armour/],
])(
  'examples/%s.txt plays to its end',
  async (name, ending) => {
    const { discord } = await Club.open();
    const [input, output] = [new PassThrough(), new PassThrough()];
    let shown = '';
    output.on('data', (chunk) => {
      shown += chunk;
    });
    const code = await runTerminal(discord, {
      script: `examples/${name}.txt`,
      picturesFolder: temporaryFolder(),
      input,
      output,
    });
    expect(shown).toMatch(ending);
    expect(code).toBe(0);
  },
  60_000,
);

test.each([
  ['is waited for', 'alice: /game status', true],
  [
    'gets the default at a deadline that was asked for',
    'alice: /game options option:deadline value:12\nbob: press Agree',
    false,
  ],
])('a defender who stays away %s', async (_what, options, stillWaiting) => {
  const club = await Club.open();
  await club.script(`
    alice: /game new rules:cdtob scenario:column
    alice: /game join seat:British
    bob: /game join seat:German
    ${options}
    alice: /game start
    alice: /orders standing decision:any answer:default
    bob: /orders standing decision:move answer:default
    bob: /orders standing decision:fighters answer:default
    bob: /orders standing decision:attack answer:default`);
  const waitingOn = async () => (await club.head()).game.waiting[0];
  const asked = await waitingOn();
  expect(asked).toMatchObject({ seat: 'German', kind: 'divert' });
  for (let hour = 0; hour < 14; hour++) await club.pass(3_600_000);
  expect((await waitingOn())?.id === asked.id).toBe(stillWaiting);
});
