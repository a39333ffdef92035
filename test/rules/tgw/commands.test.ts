import { readFileSync } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { runTerminal } from '../../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../../support/club.ts';

async function play(script) {
  const club = await Club.open();
  const output = new PassThrough();
  let transcript = '';
  output.on('data', (chunk) => {
    transcript += chunk;
  });
  const code = await runTerminal(club.discord, {
    script,
    picturesFolder: temporaryFolder(),
    input: Readable.from([]),
    output,
  });
  expect(code, transcript.slice(-500)).toBe(0);
  return { club, transcript };
}

describe('/tgw through the real client', { timeout: 120_000 }, () => {
  it('answers each quick roll from its required options, with the dice in order', async () => {
    const club = await Club.open();
    for (const [command, outcome] of [
      ['drop weapon:grenade speed:18 rolled:60 6', 'Grenade lands 3″ from the mark, at 2 o’clock'],
      ['damage hit:glancing rolled:5 6', 'pilot killed'],
      ['crash rolled:270 6 6 6', 'crashes 18″ from where it was, at 9 o’clock'],
      ['strafe speed:30 rolled:5 6', 'scores 1 hit'],
      ['dogfight range:12 rolled:4 5 5 3', 'Ailerons damaged'],
      ['ground-fire weapon:lmg range:12 target-speed:24 rolled:3 4 6 6', 'shoots down the aircraft'],
    ])
      expect((await club.run('alice', `/tgw ${command}`)).text).toContain(outcome);
  });

  it('goes from a new aircraft to a blast by buttons, with the scatter diagram', async () => {
    const club = await Club.open();
    await club.game('tgw');
    await club.script('bob: /tgw troops name:Rifles\nalice: /tgw add name:Camel bombs:1\nalice: press Move Camel');
    await club.submit('alice', { speed: '18' });
    const drop = await club.run('umpire', '/tgw drop aircraft:Camel weapon:bomb rolled:hit 2');
    expect(drop.messages[0].files).toHaveLength(1);
    await club.press('alice', 'Blast on Rifles');
    expect((await club.submit('alice', { under: '3' })).text).toContain('3 hits on Rifles');
  });

  it('counts a first move, which starts the game, and a take-off, though neither names the only aircraft', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:tgw\nalice: /game join\nbob: /game join\nalice: /tgw add name:Camel');
    expect((await club.run('alice', '/tgw land speed:18')).text).toContain('Camel flies 18″ (slow) and lands');
    await club.script('alice: /game done\nbob: /game done');
    expect((await club.run('alice', '/tgw take-off speed:18')).text).toContain('Camel takes off');
  });

  it('plays the example on the players’ own table', async () => {
    const { transcript } = await play('examples/tgw-own-table.txt');
    expect(transcript).toMatch(/Bristol: 24″ \(medium\).*1 bomb left.*rudder damaged/);
    // Each press and each form that is submitted is one input.
    const [, work] = readFileSync('examples/tgw-own-table.txt', 'utf8')
      .split(/^# .*$/m)
      .filter((part) => part.trim());
    const inputs = work.match(/(?<=^alice: ).*/gm);
    expect(inputs.map((input) => input.split(' ')[0])).toEqual(['press', 'submit', 'press', 'submit']);
    expect(inputs.join().match(/\d+/g)).toEqual(['18', '5']);
  });

  it('plays the example raid to a result', async () => {
    const { club } = await play('examples/tgw.txt');
    expect((await club.head()).game).toMatchObject({ status: 'ended', scenario: 'Trench raid' });
  });
});
