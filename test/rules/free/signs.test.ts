// Not even the existence of a secret may show to a side that is told nothing.
import { describe, expect, test } from 'vitest';
import { Club } from '../../support/club.ts';
import { expectNoSign } from '../../support/leaks.ts';

const SEATED = 'umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join';
const PLAIN = `${SEATED}\numpire: /game start`;
const MAPPED = `${PLAIN}
  umpire: /map new grid:squares columns:6 rows:6
  bob: /unit add name:Raider at:F6 hidden:true tracks:hull 9
  bob: /unit add name:Scow at:E5 tracks:crew 5
  alice: /unit add name:Scout at:A1`;

const hand = async (club, user) => (await club.run(user, '/hand')).text;

describe('undo', { timeout: 60_000 }, () => {
  test('that has been asked for outlasts secret orders, and leaves them standing', async () => {
    const club = await expectNoSign(
      `${MAPPED}
      alice: /unit move unit:Scout to:A2
      ?bob: /unit move unit:Raider to:F5
      alice: /game undo
      ?bob: /unit plot unit:Scow to:E4
      ?bob: /unit add name:Wolf at:F1 hidden:true
      alice: /game status
      umpire: press Agree
      alice: /game undo steps:2
      umpire: press Agree
      alice: /game log`,
      ['alice'],
    );
    // Scow has been taken back, and its plot with it.
    expect(await hand(club, 'bob')).toMatch(/Raider: Blue’s, hull 9, at F5\nWolf/);
    expect(club.discord.dmsOf('bob').at(-1).text).toMatch(/taken back too.*Scow plots E5 → E4/s);
    expect((await club.head()).game.board.state.units.map(({ name }) => name)).toEqual(['Raider', 'Wolf']);
  });

  test('takes back the step that was asked for, whatever its asker has done in secret since', async () => {
    const club = await expectNoSign(
      `${MAPPED}
      bob: /unit set unit:Scow change:crew -2
      bob: /game undo
      ?bob: /unit plot unit:Scow to:E4
      alice: press Agree`,
      ['alice'],
    );
    expect((await club.run('bob', '/unit show unit:Scow')).text).toMatch(/crew 5\n/);
    expect(await hand(club, 'bob')).toContain('E5 → E4');
  });

  test('by the umpire passes over the players’ secret orders, and does not count the umpire’s own', async () => {
    const club = await expectNoSign(
      `${MAPPED}
      umpire: /map mark name:Reef at:C3
      ?bob: /unit set unit:Raider change:hull -2
      ?umpire: /unit move unit:Raider to:D6
      ?umpire: /game undo
      umpire: /game undo`,
      ['alice'],
    );
    expect(await hand(club, 'bob')).toContain('hull 7/9, at F6');
    expect((await club.head()).game.board.state.map.marks).toEqual([]);
  });

  test('of one’s own secret order is a secret too, and leaves another’s alone', async () => {
    const club = await expectNoSign(
      `${MAPPED}
      ?bob: /unit plot unit:Raider to:F4
      ?bob: /unit plot unit:Raider to:F1
      alice: /unit plot unit:Scout to:A3
      ?bob: /game undo
      ?umpire: /umpire whisper seat:Blue text:Fog
      ?bob: /unit set unit:Raider change:hull -d6
      alice: /hand
      alice: /game undo`,
      ['alice'],
    );
    expect(await hand(club, 'bob')).toContain('F6 → F4');
    expect(await hand(club, 'alice')).not.toContain('A3');
  });

  test('of a plot stays free once the seat has said that it is done', async () => {
    const club = await Club.open();
    await club.script(`${MAPPED}\nbob: /unit plot unit:Raider to:F4\nbob: /game done\nbob: /game undo`);
    expect(await hand(club, 'bob')).not.toContain('Plotted');
  });

  test('of a secret roll needs consent, and warns that asking would tell the table', async () => {
    const club = await Club.open();
    await club.script(`${MAPPED}\nbob: /unit set unit:Raider change:hull -d6`);
    expect((await club.run('bob', '/game undo')).text).toMatch(/^Not done.*tell the table/s);
    await club.script('bob: press Ask anyway\numpire: press Agree');
    expect(await hand(club, 'bob')).toContain('hull 9, at F6');
    expect(club.discord.everShownTo('alice')).not.toContain('Raider');
  });

  test('stays free after another seat’s secret move, in a game with no map', async () => {
    const club = await expectNoSign(
      `${PLAIN}
      alice: /unit add name:Scout
      ?bob: /unit add name:Raider hidden:true tracks:hull 9
      ?bob: /unit set unit:Raider change:hull -d6
      ?umpire: /umpire set unit:Raider what:hull value:4
      alice: /game undo`,
      ['alice'],
    );
    expect(club.discord.everShownTo('alice')).toContain('Red takes back 1 step');
    expect(await hand(club, 'bob')).toContain('hull 4/9');
  });
});

describe('a request', { timeout: 60_000 }, () => {
  test('for a complete export outlasts secret orders, which the export leaves out', async () => {
    const club = await expectNoSign(
      `${MAPPED}
      alice: /game export complete:true
      ?bob: /unit add name:Wolf at:F1 hidden:true
      bob: press Agree
      umpire: press Agree
      ?bob: /unit add name:Shark at:F2 hidden:true
      ?bob: /orders standing decision:any answer:default
      alice: press Take the export`,
      ['alice'],
    );
    const files = club.discord.seenBy('alice').flatMap(({ files }) => files);
    expect(files.map(({ bytes }) => bytes.toString()).join()).toContain('Raider');
  });

  test('for a complete export leaves out later dispatches and secret dice, after a restart too', async () => {
    const club = await Club.open();
    await club.script(`${MAPPED}\nalice: /game export complete:true\nbob: press Agree\numpire: press Agree
      bob: /dispatch to:umpire text:Parley\nbob: /unit set unit:Raider change:hull -d6`);
    await club.restart();
    const [, json] = (await club.press('alice', 'Take the export')).messages.flatMap(({ files }) => files);
    expect(json.bytes.toString()).not.toContain('Parley');
    expect(JSON.parse(json.bytes).keys[0].secret.rolled).toBe(0);
  });

  test('for a complete export covers what there was when it was made, whoever asked before', async () => {
    const club = await Club.open();
    const taken = async (user) =>
      (await club.run(user, '/game export complete:true')).messages.flatMap(({ files }) => files)[1].bytes.toString();
    await club.script(`${MAPPED}\nalice: /game export complete:true\nbob: press Agree\numpire: press Agree
      bob: /unit add name:Wolf at:F1 hidden:true
      bob: /game export complete:true\nalice: press Agree\numpire: press Agree`);
    expect(await taken('bob')).toContain('Wolf');
    expect(await taken('alice')).not.toContain('Wolf');
  });

  test('that silence can grant takes no account of dispatches or plots', async () => {
    await expectNoSign(
      `${MAPPED}
      alice: /game handover role:Blue
      ?bob: /dispatch to:umpire text:Is it raining?
      ?bob: /unit plot unit:Raider to:F4
      hours: 80`,
      ['alice'],
    );
  });
});

describe('a hidden unit’s damage', { timeout: 60_000 }, () => {
  const DECK = `${MAPPED}\numpire: /deck new name:Damage cards:Holed | hull -2; Fire | hull -3; Dud`;

  test('from the umpire’s deck shows in no message, count or request', async () => {
    const club = await expectNoSign(
      `${DECK}
      alice: /unit move unit:Scout to:A2
      alice: /game undo
      ?umpire: /umpire deal deck:Damage card:Holed unit:Raider
      umpire: press Agree
      alice: /deck show
      alice: /game status
      alice: /game log`,
      ['alice'],
    );
    expect(await hand(club, 'bob')).toMatch(/hull 7\/9.*Raider gets 1 card from Damage.*Holed/s);
    expect((await club.run('umpire', '/deck show')).text).toMatch(/Dealt to hidden units.*\n1× Holed/);
  });

  test('uses each card once, until the pile has no other', async () => {
    const club = await Club.open();
    await club.script(`${DECK}${'\numpire: /deck deal deck:Damage unit:Raider'.repeat(3)}`);
    expect(await hand(club, 'bob')).toContain('hull 4/9');
    await club.script('alice: /deck draw deck:Damage count:3');
    for (const card of ['Holed', 'Fire', 'Dud']) expect(await hand(club, 'alice')).toContain(card);
  });

  test('from a chart is as quiet, and neither starts the game', async () => {
    const club = await expectNoSign(
      `${DECK.replace('umpire: /game start', 'umpire: /game status')}
      umpire: /chart import name:Shell roll:d6 rows:1-6 hull -1
      umpire: press Confirm
      ?umpire: /chart roll chart:Shell unit:Raider
      ?umpire: /deck deal deck:Damage unit:Raider count:3
      alice: /game status
      alice: /game log`,
      ['alice'],
    );
    expect(await hand(club, 'bob')).toContain('hull 3/9');
  });
});

describe('before the start', { timeout: 60_000 }, () => {
  test('a briefing does not show in who may take a seat, or is awaited', async () => {
    await expectNoSign(
      `${SEATED}
      carol: /game join
      dave: /game join
      ?umpire: /umpire whisper seat:Red, Green, Gold text:Briefing
      bob: /team add user:dave
      alice: /game leave
      carol: /game leave
      bob: /game handover role:Blue to:carol
      erin: /game join seat:Red
      umpire: /game start
      umpire: /orders call`,
      ['bob'],
    );
  });

  test.each([
    ['a player who moves to its seat', 'bob: /game join seat:Red', 'bob'],
    ['a player who hands the seat to themselves', 'bob: /game handover role:Red to:bob', 'bob'],
    ['a newcomer to a seat that was left', 'erin: /game join seat:Red', 'erin'],
  ])('it is kept from %s, until the umpire agrees', async (_, line, user) => {
    const club = await expectNoSign(
      `${SEATED}
      ?umpire: /umpire whisper seat:Red text:Ambush
      alice: /game leave
      ${line}
      ${user}: /hand
      ${user}: /game log`,
      [user],
    );
    await club.script('umpire: press Agree');
    expect(await hand(club, user)).toContain('Ambush');
  });

  test('its own reader comes back without asking', async () => {
    const club = await Club.open();
    await club.script(`${SEATED}\numpire: /umpire whisper seat:Red text:Ambush
      alice: /game leave\nalice: /game join seat:Red`);
    expect(await hand(club, 'alice')).toContain('Ambush');
  });

  test('a hidden unit does not show in who may take a seat', async () => {
    await expectNoSign(
      `${SEATED}
      ?bob: /unit add name:Raider hidden:true
      alice: /game join seat:Gold`,
      ['alice'],
    );
  });

  test('but whoever has read a briefing still needs consent to accept another seat', async () => {
    const club = await Club.open();
    await club.script(`${SEATED}\ncarol: /game join\numpire: /umpire whisper seat:Red text:Briefing
      alice: /game leave\nbob: /game handover role:Blue to:alice`);
    expect((await club.script('alice: press Agree')).text).toContain('It needs Green');
  });
});
