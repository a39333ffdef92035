import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';

const unitNames = async (club) => (await club.head()).game.board.state.units.map(({ name }) => name);

async function withCamel() {
  const club = await Club.open();
  await club.game('tgw');
  await club.script('alice: /tgw add name:Camel bombs:2\nalice: /tgw speed aircraft:Camel speed:18');
  return club;
}

describe('a game’s life', () => {
  test('a channel has one game, which ends only when asked twice, and is archived', async () => {
    const club = await Club.open();
    await club.script('umpire: /game new rules:free umpire:true');
    const lobby = club.discord.channelMessages().at(-1);
    await club.script('alice: /game join\nbob: /game join\numpire: /game start');
    expect((await club.run('bob', '/game new rules:awi')).text).toContain('already has a game');
    await club.script('bob: /game new rules:awi', { channel: 'other' });
    expect((await club.run('umpire', '/game end')).private).toBe(true);
    expect((await club.head()).game.status).toBe('playing');
    await club.script('umpire: press End the game');
    expect((await club.run('alice', '/game log')).text).toContain('ends the game');
    await club.script('bob: /game new rules:tgw');
    expect((await club.press('carol', 'Join as Red', { message: lobby })).text).toContain('earlier game');
  });

  test('nothing in a DM reaches a game, but quick rolls work there', async () => {
    const club = await withCamel();
    expect((await club.run('alice', '/tgw drop aircraft:Camel weapon:bomb', { channel: 'dm' })).text).toContain(
      'needs a game',
    );
    expect((await club.run('alice', '/tgw drop weapon:bomb speed:18 rolled:hit 4', { channel: 'dm' })).text).toContain(
      'on the mark',
    );
  });

  test('a quick roll says that it leaves the game alone, and does', async () => {
    const club = await withCamel();
    const before = await club.head();
    expect((await club.run('alice', '/tgw drop weapon:bomb speed:18')).text).toContain('quick roll');
    expect((await club.run('alice', '/tgw drop aircraft:Camel weapon:bomb odds:true')).text).toContain('27.8%');
    expect(await club.head()).toEqual(before);
  });

  test('only a unit’s seat acts for it, unless there is one typist', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:tgw\nalice: /game join\nbob: /game join\nbob: /tgw add name:Fokker');
    expect((await club.run('alice', '/tgw speed aircraft:Fokker speed:18')).text).toContain('belongs to Blue');
    await club.script(
      'alice: /game options option:one-typist value:yes\nbob: press Agree\nalice: /tgw speed aircraft:Fokker speed:18',
    );
  });

  test('dice from a real table are the umpire’s alone, unless allowed', async () => {
    const club = await withCamel();
    const drop = '/tgw drop aircraft:Camel weapon:bomb rolled:hit';
    expect((await club.run('alice', `${drop} 4`)).text).toContain('only the umpire');
    await club.script('umpire: /game options option:real-dice value:yes');
    expect((await club.run('alice', `${drop} 4 2`)).text).toContain('Too many dice');
    expect((await club.run('alice', drop)).text).toContain('Now roll the artillery die');
    expect((await club.press('alice', 'misfire')).text).toMatch(/dud.*entered by hand/is);
  });

  test('names match whatever their case, accents and hyphens, and an exact one wins', async () => {
    const club = await withCamel();
    await club.script('alice: /tgw add name:Bü‑181; Camel 2');
    expect(await club.suggest('alice', '/unit remove unit:bu-1')).toEqual(['Bü‑181']);
    expect((await club.run('alice', '/unit remove unit:cam')).text).toContain('could be Camel or Camel 2');
    await club.script('alice: /unit rename unit:bu-181 name:__proto__\nalice: /unit remove unit:CAMEL');
    expect(await unitNames(club)).toEqual(['__proto__', 'Camel 2']);
  });

  test.each([
    ['tgw', '/tgw add name:A rather long name for an aircraft count:200'],
    ['awi', '/awi add name:A rather long name for a battalion quality:3 count:200'],
  ])('the status of 200 %s units shows every one', async (rules, add) => {
    const club = await Club.open();
    await club.game(rules);
    await club.script(`alice: ${add}`);
    const { text } = await club.run('bob', '/game status');
    expect((await unitNames(club)).filter((name) => text.includes(`${name}:`))).toHaveLength(200);
  });

  test('the log pages back through everything, and the head does not grow with it', async () => {
    const club = await Club.open();
    await club.game('free');
    for (let roll = 1; roll <= 40; roll++) await club.run('alice', `/roll dice:1d6 # shot-${roll}-`);
    let text = (await club.run('bob', '/game log')).text;
    for (let page = 2; page <= 3; page++) text = (await club.press('bob', 'Earlier')).text + text;
    expect([...new Set(text.match(/shot-\d+-/g))]).toEqual(
      Array.from({ length: 40 }, (_, index) => `shot-${index + 1}-`),
    );
    expect((await club.head()).log.tail.length).toBeLessThan(8);
  });
});

describe('undo', () => {
  test('is free for one’s own steps until a die is rolled', async () => {
    const club = await withCamel();
    await club.script('alice: /game undo steps:2');
    expect(await unitNames(club)).toEqual([]);
    expect((await club.run('alice', '/game undo')).text).toContain('nothing to undo');
  });

  test.each([
    ['a rule’s dice', 'alice: /tgw drop aircraft:Camel weapon:bomb'],
    ['anybody’s roll', 'bob: /roll dice:1d6'],
    ['the end of a turn', 'alice: /game done'],
    ['another player’s step', 'bob: /tgw add name:Fokker'],
  ])('needs consent after %s', async (_barrier, line) => {
    const club = await withCamel();
    await club.script(line);
    const { board } = (await club.head()).game;
    expect((await club.run('alice', '/game undo')).messages[0].pinged).toEqual(['bob', 'umpire']);
    expect((await club.press('alice', 'Agree')).text).toContain('not put to you');
    await club.script('bob: press Decline');
    expect((await club.head()).game.board).toEqual(board);
  });

  test('with consent restores the bomb, but neither the dice nor the log', async () => {
    const club = await withCamel();
    const before = (await club.head()).game;
    await club.script('alice: /tgw drop aircraft:Camel weapon:bomb\nalice: /game undo');
    await club.restart();
    await club.script('bob: press Agree');
    const after = (await club.head()).game;
    expect(after.board).toEqual(before.board);
    expect(after.dice.open.rolled).toBeGreaterThan(before.dice.open.rolled);
    expect((await club.run('bob', '/game log')).text).toMatch(/Artillery.*rewinds/s);
  });

  test('a request lapses when play goes on', async () => {
    const club = await withCamel();
    await club.script('alice: /game done\nalice: /game undo\nbob: /tgw add name:Fokker');
    expect((await club.press('bob', 'Agree')).text).toContain('closed');
  });

  test('an empty seat never consents, but the umpire needs nobody’s', async () => {
    const club = await withCamel();
    await club.script('alice: /tgw drop aircraft:Camel weapon:bomb\nbob: /game leave');
    expect((await club.run('alice', '/game undo')).text).toContain('It needs Blue’s last player or the umpire');
    await club.script('umpire: /umpire rewind steps:3');
    expect(await unitNames(club)).toEqual([]);
  });

  test('goes back ten steps exactly, however they were interleaved with undoing', async () => {
    const club = await Club.open();
    await club.game('tgw');
    for (let number = 1; number <= 14; number++) {
      await club.script(`alice: /tgw add name:No ${number}`);
      if (number % 4 === 0) await club.script('alice: /tgw add name:Mistake\nalice: /game undo');
    }
    await club.script('alice: /game undo steps:10');
    expect(await unitNames(club)).toEqual(['No 1', 'No 2', 'No 3', 'No 4']);
  });
});

test('on the bot’s table, /game done ends a go that the player has to end', async () => {
  const club = await Club.open();
  await club.script(
    'alice: /game new rules:cdtob scenario:column\nalice: /game join\nbob: /game join\nbob: /game start',
  );
  const { waiting, seats } = (await club.head()).game;
  const [mover, other] = waiting[0].seat === seats[0].name ? ['alice', 'bob'] : ['bob', 'alice'];
  expect((await club.run(other, '/game done')).text).toMatch(/^Not done/);
  await club.script(`${mover}: /game done`);
  expect((await club.head()).game.waiting[0].id).not.toBe(waiting[0].id);
});
