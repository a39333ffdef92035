import { describe, expect, test } from 'vitest';
import { Club } from '../../support/club.ts';
import { expectNoSign } from '../../support/leaks.ts';

const HOUR = 60 * 60 * 1000;
const SEATED = 'umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join';
const BOTH_DONE = 'alice: /game done\nbob: /game done';
const FLEETS = `umpire: /map new grid:squares columns:8 rows:8 sighting:1
  umpire: /unit add name:Cruiser seat:Red at:A1 tracks:fuel 9 -1 a turn
  umpire: /unit add name:Raider seat:Blue at:H8
  umpire: /game start`;
const BLIND = `${SEATED}\n${FLEETS}`;

async function play(lines) {
  const club = await Club.open();
  await club.script(lines);
  return club;
}

const turn = async (club) => (await club.head()).game.board.turn;
const awaited = async (club) => (await club.head()).game.waiting.map(({ seat }) => seat);
const pinged = (club) => club.discord.channelMessages().at(-1).pinged.toSorted();
const text = async (club, user, line) => (await club.run(user, line)).text;

describe('one turn passes', { timeout: 60_000 }, () => {
  test.for([
    ['the players end it, and then the umpire', `${SEATED}\n${BOTH_DONE}\numpire: /umpire next`],
    ['the umpire ends it, and then the players', `${SEATED}\numpire: /umpire next\n${BOTH_DONE}`],
    ['one player ends it, and then the umpire', `${SEATED}\nalice: /game done\numpire: /umpire next`],
    [
      'the umpire has called for orders',
      `${SEATED}\numpire: /orders call\n${BOTH_DONE}\n${BOTH_DONE}\numpire: /umpire next`,
    ],
    [
      'a quick player has written for the next',
      `${SEATED}\n${BOTH_DONE}\nalice: /orders secret text:Go\numpire: /umpire next`,
    ],
    [
      'seats play in order',
      `${SEATED}\numpire: /game options option:turn-order value:yes\n${BOTH_DONE}\numpire: /umpire next`,
    ],
    [
      'the rules lead the turn',
      `${SEATED.replace('free', 'tgw')}\numpire: /game start\n${BOTH_DONE}\numpire: /umpire next`,
    ],
    ['the game is blind', `${BLIND}\n${BOTH_DONE}\numpire: /umpire next`],
    ['the game is blind, and the players are late', `${BLIND}\numpire: /game done\n${BOTH_DONE}`],
    ['there is no umpire', `alice: /game new rules:free\nalice: /game join\nbob: /game join\n${BOTH_DONE}`],
  ])('when %s', async ([, lines]) => expect(await turn(await play(lines))).toBe(2));

  test('and the umpire who follows the players still calls for orders, and can end the next', async () => {
    const club = await play(`${SEATED}\n${BOTH_DONE}\numpire: /umpire next`);
    expect(await awaited(club)).toEqual(['Red', 'Blue']);
    await club.script('umpire: /umpire next');
    expect(await turn(club)).toBe(3);
  });
});

describe('a blind game', { timeout: 60_000 }, () => {
  test('is run turn after turn from the inbox', async () => {
    const club = await play(BLIND);
    for (const [from, to] of [
      ['A1', 'C3'],
      ['C3', 'E5'],
      ['E5', 'G7'],
    ]) {
      expect(pinged(club)).toEqual(['alice', 'bob']);
      await club.script('alice: press Your move\nalice: press Plot Cruiser');
      await club.submit('alice', { to });
      expect(await text(club, 'umpire', '/umpire inbox')).toContain(`Red’s plots so far\nCruiser: ${from} → ${to}`);
      await club.script('alice: press Done plotting\nbob: press Your move\nbob: press Hold still');
      expect(pinged(club)).toEqual(['umpire']);
      expect((await club.script('umpire: press Open the inbox')).text).toMatch(
        /Red’s orders.*Cruiser:.*Blue’s orders.*Holds still/s,
      );
      const moved = await club.script('umpire: press Make the moves');
      expect(moved.text.includes('Sees Raider at H8')).toBe(to === 'G7');
      await club.script('umpire: press Answer Red');
      await club.submit('umpire', { text: `Calm at ${to}` });
      await club.script('umpire: press Send, and begin the next turn');
      expect(club.discord.dmsOf('alice').at(-1).text).toContain(`Calm at ${to}`);
    }
    expect(await turn(club)).toBe(4);
    expect(await text(club, 'alice', '/hand')).toContain('fuel 6/9, at G7');
  });

  test('makes each turn’s moves once, whatever the umpire forgets or repeats', async () => {
    const club = await play(`${BLIND}\nalice: /unit plot unit:Cruiser to:B2\n${BOTH_DONE}\numpire: /umpire next`);
    expect(await text(club, 'alice', '/hand')).toContain('at B2');
    expect(await text(club, 'umpire', '/umpire next')).toContain('Nothing has come from Red and Blue for turn 2');
    await club.script('alice: /unit plot unit:Cruiser to:C3\numpire: /umpire whisper seat:Red text:Rain draft:true');
    await club.run('umpire', '/map go');
    await club.script('umpire: press Go on without Blue\numpire: /umpire send');
    expect(await awaited(club)).toEqual(['umpire']);
    expect(await text(club, 'alice', '/unit plot unit:Cruiser to:D4')).toContain('this is for the next');
    expect(await text(club, 'umpire', '/map go')).toContain('The moves of turn 2 have been made');
    await club.script('umpire: /umpire next');
    expect(await text(club, 'alice', '/hand')).toMatch(/at C3.*C3 → D4/s);
  });

  test('waits for a latecomer, and tells the umpire of a plot that is changed late', async () => {
    const club = await play(`${BLIND.replace('\nbob: /game join', '')}
      alice: /unit plot unit:Cruiser to:B2\nalice: /game done\nbob: /game join\numpire: press Agree`);
    expect([await awaited(club), pinged(club)]).toEqual([['Blue'], ['bob']]);
    await club.script('bob: /game done\nalice: /unit plot unit:Cruiser to:A3');
    expect(club.discord.dmsOf('umpire').at(-1).text).toMatch(/Red has changed its plots.*A1 → A3/s);
  });

  test('takes a late seat’s plots as they stand at its deadline', async () => {
    const club = await play(`${SEATED}\numpire: /game options option:deadline value:2\n${FLEETS}
      alice: /unit plot unit:Cruiser to:B2`);
    await club.pass(5 * HOUR);
    expect(await awaited(club)).toEqual(['umpire']);
    expect(await text(club, 'umpire', '/umpire inbox')).toMatch(/A1 → B2.*Holds still/s);
  });

  test('with no umpire pings the seats each turn, and can go on past one that has left', async () => {
    const club = await play(`alice: /game new rules:free\nalice: /game join\nbob: /game join
      alice: /map new grid:squares\nalice: /unit add name:Cruiser at:A1\nbob: /unit add name:Scow at:H8
      alice: /map sighting range:1\nbob: press Agree\nalice: /game start
      alice: /unit move unit:Cruiser to:B2\nalice: press Done plotting`);
    expect(await text(club, 'alice', '/game done')).toContain('It waits for Blue');
    await club.script('bob: press Your move\nbob: press Hold still');
    expect([await turn(club), await awaited(club), pinged(club)]).toEqual([2, ['Red', 'Blue'], ['alice']]);
    await club.script('bob: /game leave\nalice: /game done');
    await club.run('alice', '/game done');
    await club.script('alice: press End Blue’s turn');
    expect(await turn(club)).toBe(3);
  });

  test('does not show whether a seat plotted or held still', async () => {
    await expectNoSign(
      `${BLIND}
      ?bob: /unit plot unit:Raider to:H7
      bob: /game done
      ?bob: /unit plot unit:Raider to:H6
      alice: /unit plot unit:Cruiser to:B2
      alice: /game done
      ?bob: /unit plot unit:Raider to:H5
      umpire: /map go
      ?bob: /unit plot unit:Raider to:H4
      umpire: /umpire next
      alice: /game done
      bob: /game done
      umpire: /umpire next
      alice: /game recap`,
      ['alice'],
    );
  });

  test('sends a sighting with the seat’s own map, and a key to its tags', async () => {
    const club = await play(
      `${BLIND}\numpire: /unit add name:Wolf seat:Blue at:H1\numpire: /unit move unit:Raider to:B2`,
    );
    const dm = club.discord.dmsOf('alice').at(-1);
    expect(dm.text).toMatch(/Red sights Raider at B2.*Key: \(CRU\) Cruiser A1 · \(RAI\) Raider B2$/ms);
    expect(dm.files[0].bytes).toEqual((await club.run('alice', '/game map')).messages[0].files[0].bytes);
  });
});

test('several units are moved or plotted in one order, or none is', { timeout: 60_000 }, async () => {
  const club = await play(`${SEATED}\numpire: /map new grid:none columns:24 rows:24
    alice: /unit add name:Destroyer count:2 at:1,1\nalice: /unit add name:Hood at:1,5
    alice: /unit add name:Sub at:1,1 hidden:true\nbob: /unit add name:Raider at:9,9`);
  expect(await club.suggest('alice', '/unit move unit:Hood, all')).toEqual(['Hood, all at 1,1']);
  await club.script('alice: /unit move unit:all at 1,1 to:4,5');
  expect(club.discord.everShownTo('bob')).toContain('Destroyer 1 and Destroyer 2 move 1,1 → 4,5, 5″');
  expect(club.discord.everShownTo('bob')).not.toContain('Sub');
  expect(await text(club, 'alice', '/unit move unit:Hood, Raider to:2,2')).toContain('Raider belongs to Blue');
  expect(await text(club, 'umpire', '/unit move unit:all to:2,2')).toContain('Red and Blue’s units');
  await club.script('alice: /unit plot unit:all destroyers, Hood to:4,9');
  expect(await text(club, 'alice', '/hand')).toMatch(
    /Sub: Red’s, in play, at 4,5.*1: 4,5 → 4,9.*2: 4,5 → 4,9.*Hood: 1,5 → 4,9/s,
  );
  await club.script('alice: press Cancel it');
  expect(await text(club, 'alice', '/hand')).not.toContain('Plotted');
});

test('a track is taken off a card, and a secret one in secret', async () => {
  const club = await play(`${SEATED}\nalice: /unit add name:Hood tracks:guns 8, fuel 9 secret-tracks:hull 5`);
  expect(await text(club, 'alice', '/unit set unit:Hood remove-tracks:fuel, mast')).toContain('no track called “mast”');
  await club.script('alice: /unit set unit:Hood remove-tracks:fuel, hull');
  expect((await club.head()).game.board.state.units[0].tracks.map(({ name }) => name)).toEqual(['guns']);
  expect(club.discord.everShownTo('bob')).toContain('fuel is taken off its card');
  expect(club.discord.everShownTo('bob')).not.toContain('hull');
});

test('a whole game’s units can be plotted in one order, read in the inbox and cancelled', async () => {
  const club = await play(`${SEATED}\numpire: /map new grid:squares\nalice: /unit add name:Boat count:300 at:A1
    alice: /unit plot unit:all to:B2`);
  const inbox = await club.run('umpire', '/umpire inbox');
  expect(inbox.text).toContain('Boat 300: A1 → B2');
  await club.script('alice: press Cancel it');
  expect((await club.head()).game.board.state.units.filter(({ plot }) => plot)).toEqual([]);
}, 60_000);
