import { readFileSync } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../../support/club.ts';
import { expectNoLeak } from '../../support/leaks.ts';

test('the author’s six examples of special attacks', async () => {
  const club = await Club.open();
  const special = async (options) => (await club.run('alice', `/epic special hit:4 reach:75 attack:${options}`)).text;

  expect(await special('Eldritch Storm at:low floater rolled:4 135')).toMatch(/off course.*heads 135°.*move goes on/s);

  expect(await special('Psychic Lock at:low thruster range:25 rolled:4')).toContain('forced into the ground');
  expect(await special('Psychic Lock at:low thruster range:26 rolled:4')).toContain('reaches 25 cm');
  expect(await special('Psychic Lock at:low floater range:75 rolled:4')).toContain('forced into the ground');

  for (const [attack, fate] of [
    ['Magna-Kannon save:1', 'forced into the ground'],
    ['Weirdboy', 'destroyed'],
  ]) {
    expect(await special(`${attack} at:low thruster range:25 rolled:4`)).toContain('missed');
    expect(await special(`${attack} at:low thruster range:25 rolled:5`)).toContain(fate);
    expect(await special(`${attack} at:low thruster range:26 rolled:5`)).toContain('reaches 25 cm');
    expect(await special(`${attack} at:low floater range:75 rolled:4`)).toContain(fate);
  }

  expect(await special('Mind Blast at:low thruster range:25 rolled:4')).toMatch(/destroyed.*hits on 4\+/s);
  expect(await special('Wave Serpent at:low floater rolled:6')).toContain('a flyer is not affected');
});

test('a dogfight takes the attacker’s dice and then the defender’s', async () => {
  const club = await Club.open();
  const roll = async (rest) => (await club.run('alice', `/epic dogfight attacker-caf:4 defender-caf:1 ${rest}`)).text;
  expect(await roll('rolled:1 2 3 4 5')).toContain('A draw');
  expect(await roll('defender-charging:true rolled:1 2 3 4 5 1')).toContain('The defender wins');
  expect(await roll('attacker-charging:false rolled:3 4 4 5')).toContain('Only a Thruster on Charge');
});

test('a turn on the players’ own table, by buttons and forms alone', async () => {
  const club = await Club.open();
  await club.game('epic');
  await club.script(`
    alice: /epic add name:Viper profile:Interceptor
    bob: /epic add name:Hawk profile:Strike fighter
    alice: press Red’s orders`);
  await club.submit('alice', { orders: 'Viper = charge' });
  const sealed = /Viper: Charge(?! \()/;
  expect(club.discord.everShownTo('alice')).toMatch(sealed);
  expect(club.discord.everShownTo('bob')).not.toMatch(sealed);
  await club.press('bob', 'Blue uses counters');
  const [{ seat }] = (await club.head()).game.waiting;
  await (seat === 'Red' ? club.press('alice', 'Move first') : club.press('bob', 'Move second'));
  await club.press('alice', 'Move Viper');
  await club.submit('alice', { path: '35', charge: 'Hawk' });
  await club.press('bob', 'Charge (dogfight)');
  expect((await club.press('alice', 'Dogfight')).text).toMatch(/Viper dogfights Hawk.*Defender: \d \d \d /s);
});

test('examples/epic-own-table.txt plays a turn of eight units in 14 inputs', async () => {
  const script = 'examples/epic-own-table.txt';
  const club = await Club.open();
  const streams = { input: Readable.from([]), output: new PassThrough().resume() };
  expect(await runTerminal(club.discord, { script, picturesFolder: temporaryFolder(), ...streams })).toBe(0);
  const { turn, state } = (await club.head()).game.board;
  expect([turn, state.units.length]).toEqual([2, 8]);
  // Each line after the set-up is one input. The `repeat` is one tap, by whichever side has won the initiative.
  const [, play] = readFileSync(script, 'utf8').split('# The turn');
  expect(play.match(/^(alice|bob|repeat)\b/gm).length).toBeLessThanOrEqual(14);
});

test('examples/epic.txt plays an air assault to its end', { timeout: 120_000 }, async () => {
  const club = await Club.open();
  const streams = { input: Readable.from([]), output: new PassThrough().resume() };
  const settings = { script: 'examples/epic.txt', picturesFolder: temporaryFolder(), ...streams };
  expect(await runTerminal(club.discord, settings)).toBe(0);
  expect((await club.head()).game.status).toBe('ended');
});

test('hidden orders and snap-fire policies show nothing to the other side', { timeout: 120_000 }, async () => {
  await expectNoLeak({
    viewers: ['alice'],
    // Finishing the Movement phase rightly reveals every order.
    except: /^\/(epic (pass|standing)|game (join|bot))$/,
    async build(club, variant) {
      await club.script(`
        alice: /game new rules:epic scenario:interception
        alice: /game join seat:Blue
        bob: /game join seat:Red
        bob: /game start
        bob: /epic standing initiative:second snap:${variant ? 'hold' : 'best-chance'}
        bob: /epic order unit:Flak order:${variant ? 'advance' : 'first-fire'}
        bob: /epic ready orders:Viper = ${variant ? 'charge' : 'advance'} confirm:true
        alice: /epic ready confirm:true`);
    },
  });
});

test('nor do sealed orders on the players’ own table', { timeout: 120_000 }, async () => {
  await expectNoLeak({
    viewers: ['alice'],
    except: /^\/game (join|bot)$/,
    async build(club, variant) {
      await club.script(`
        alice: /game new rules:epic
        alice: /game join seat:Blue
        bob: /game join seat:Red
        alice: /epic add name:Hawk profile:Strike fighter
        bob: /epic add name:Flak profile:Flak battery
        bob: /epic ready orders:Flak = ${variant ? 'advance' : 'first fire'} confirm:true
        alice: /epic ready orders:Hawk = advance confirm:true`);
      const [{ seat }] = (await club.head()).game.waiting;
      if (seat === 'Red') await club.press('bob', 'Move second');
      await club.run('alice', '/epic move unit:Hawk path:40');
      expect((await club.head()).game.waiting).toMatchObject([{ kind: 'snap' }]);
    },
  });
});
