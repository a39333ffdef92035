import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { exported } from '../support/exports.ts';
import { attached } from '../uploads/support.ts';

/** A started game that alice hosts, as Red. bob is Blue, and holds the Spy. */
async function hosted(...more) {
  const club = await Club.open();
  await club.script('alice: /game new rules:free');
  for (const user of ['alice', 'bob', ...more]) await club.script(`${user}: /game join`);
  await club.script('bob: /deck new name:Plots cards:3x Spy secret:true\nbob: /deck draw deck:Plots');
  return club;
}

const gameOf = async (club, channel) => (await club.head(channel)).game;
const holders = async (club, channel) =>
  (await gameOf(club, channel)).seats.map(
    ({ holders: [holder] }) => club.discord.names.users.find(({ id }) => id === holder)?.name,
  );
const last = (club) => club.discord.channelMessages().at(-1);

describe('sealed orders', () => {
  test('go to the umpire if there is one, whoever writes first, until the umpire says otherwise', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('alice: /orders secret text:Flank left\nbob: /orders secret text:Dig in');
    expect(club.discord.everShownTo('umpire')).toMatch(/Flank left.*Dig in/s);
    expect((await club.run('bob', '/orders call to:everyone')).text).toContain('It needs the umpire');
    expect(club.discord.everShownTo('bob')).not.toContain('Flank');
    await club.script(
      'alice: /orders secret text:Charge\numpire: /orders call to:everyone\nbob: /orders secret text:Run',
    );
    expect(last(club).text).toContain('Charge');
  });

  test('stay sealed from a host who leaves, reveals and comes back', async () => {
    const club = await hosted();
    await club.script('bob: /orders secret text:Ambush\nalice: /game leave\nalice: /orders reveal\nalice: /game join');
    expect(club.discord.everShownTo('alice')).not.toContain('Ambush');
    expect(await holders(club)).toEqual(['alice', 'bob']);
  });

  test('wait for an empty seat, until all who have written agree to go on', async () => {
    const club = await hosted('carol');
    await club.script('alice: /orders secret text:Attack\ncarol: /game leave\nbob: /orders secret text:Hold');
    expect((await gameOf(club)).waiting.map(({ seat }) => seat)).toEqual(['Green']);
    expect(club.discord.everShownTo('carol')).not.toMatch(/Attack|Hold/);
    expect((await club.script('bob: /orders reveal\nalice: press Agree')).text).toMatch(/Attack.*Hold/s);
  });
});

describe('seats', () => {
  test('a friend who arrives late is named to the host, and is in with one tap', async () => {
    const club = await hosted();
    const asked = (await club.run('carol', '/game join')).messages[0];
    expect(asked).toMatchObject({ pinged: ['alice'], text: expect.stringMatching(/A newcomer asks.*@carol/s) });
    expect((await club.press('carol', 'Agree')).text).toContain('not put to you');
    expect((await club.run('carol', '/deck draw deck:Plots')).text).toContain('Take a seat');
    expect((await club.run('carol', '/deck shuffle deck:Plots hands:true')).text).toContain('Only the host');
    await club.script('alice: press Agree', { message: asked });
    expect(await holders(club)).toEqual(['alice', 'bob', 'carol']);
  });

  test.each(['/game handover role:Blue', '/game handover role:Blue to:carol', '/umpire seat role:Blue'])(
    'a host who plays, and manages the server, has to ask before %s',
    async (line) => {
      const club = await hosted();
      club.discord.makeManager('alice');
      const message = (await club.run('alice', line)).messages[0];
      expect(message.pinged).toContain('bob');
      await club.press('carol', 'Agree', { message });
      await club.script('bob: press Decline', { message });
      expect(await holders(club)).toEqual(['alice', 'bob']);
      expect((await gameOf(club)).requests).toEqual([]);
    },
  );

  test('and before a bot flies another’s aircraft', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join');
    await club.script('alice: /game start\nalice: /game bot seat:German');
    expect(await holders(club)).toEqual(['alice', 'bob']);
    await club.script('bob: press Agree');
    expect((await gameOf(club)).seats[1].bot).toBe(true);
  });

  test('somebody neutral replaces a vanished player, but cannot take the seat unasked', async () => {
    const club = await hosted();
    club.discord.makeManager('mod');
    expect((await club.run('mod', '/game handover role:Blue to:mod')).text).toContain('It needs Blue');
    await club.script('alice: /game handover role:Blue to:carol\ncarol: press Agree\nmod: press Agree');
    expect((await club.run('carol', '/hand')).text).toContain('Spy');
  });

  test('a seat that has had a player needs more than the host’s tap, and its player can come back', async () => {
    const club = await hosted('carol');
    await club.script('bob: /game leave\ndave: /game join\nalice: press Agree');
    expect(last(club).text).toContain('It still needs Blue’s last player or Green');
    await club.script('bob: /game join');
    expect((await club.press('carol', 'Agree')).text).toContain('Blue is taken');
    expect(await holders(club)).toEqual(['alice', 'bob', 'carol']);
  });

  test('whoever imports a game gives out its seats', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('alice: /orders secret text:Flank left');
    const there = { channel: 'there' };
    const file = attached('game.json', JSON.stringify((await exported(club, 'umpire')).json));
    await club.script('umpire: /game import', { ...there, ...file });
    expect((await club.run('bob', '/game join', there)).text).toContain('Which is yours?');
    await club.script('bob: press Join as Blue', there);
    expect(await holders(club, 'there')).toEqual([undefined, undefined]);
    await club.script('umpire: press Agree\nbob: /hand', there);
    expect(await holders(club, 'there')).toEqual([undefined, 'bob']);
    expect(club.discord.everShownTo('bob')).not.toContain('Flank');
  });

  test('Red and Blue give way to the names that players choose', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:free\nalice: /game join seat:French\nbob: /game join seat:Prussian');
    expect((await club.run('bob', '/game status')).text).not.toMatch(/Red|Blue|empty/);
  });
});

describe('consent', () => {
  test('is still needed from a player who has since left, or been removed', async () => {
    const club = await hosted('carol');
    club.discord.makeManager('mod');
    const message = (await club.run('alice', '/game export complete:true')).messages[0];
    await club.script('mod: /game handover role:Blue');
    expect((await club.press('carol', 'Agree', { message })).text).toContain('It still needs Blue');
    expect((await gameOf(club)).mayExport).toEqual([]);
  });

  test('to a result is not escaped by handing the host’s role to a friend', async () => {
    const club = await hosted();
    await club.script(`alice: /game handover role:host to:dave\ndave: press Agree
      dave: /game end winner:Red\ndave: press End the game\nalice: press Agree`);
    expect(last(club).text).toContain('It still needs Blue');
    expect((await gameOf(club)).status).toBe('playing');
  });

  test.each(['/game end confirm', '/game handover role:umpire to:dave'])(
    'a losing host needs it for %s',
    async (line) => {
      const club = await hosted();
      await club.script(line.endsWith('confirm') ? 'alice: /game end\nalice: press End the game' : `alice: ${line}`);
      expect(last(club).pinged).toContain('bob');
      expect(await gameOf(club)).toMatchObject({ status: 'playing', umpires: [] });
    },
  );

  test.each(['one-typist value:yes', 'real-dice value:yes', 'deadline value:0.1'])(
    'of those already seated is needed for %s, even before the start',
    async (option) => {
      const club = await Club.open();
      await club.script(`alice: /game new rules:free\nalice: /game join\nbob: /game join`);
      expect((await club.run('alice', `/game options option:${option}`)).text).toContain('It needs Blue to agree');
    },
  );
});

describe('decks', () => {
  test.each(['draw deck:Plots', 'deal deck:Plots to:alice', 'shuffle deck:Plots'])(
    'a secret one’s owner is asked before /deck %s',
    async (line) => {
      const club = await hosted();
      const { board } = await gameOf(club);
      expect((await club.run('alice', `/deck ${line}`)).text).toContain('It needs Blue to agree');
      expect((await gameOf(club)).board).toEqual(board);
    },
  );

  test('and a card that the umpire lets a player draw goes to that player alone', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('umpire: /deck new name:Fate cards:Zebra secret:true\nalice: /deck draw deck:Fate');
    expect(club.discord.everShownTo('alice')).not.toContain('Zebra');
    await club.script('umpire: press Agree');
    expect(club.discord.dmsOf('alice').at(-1).text).toMatch(/Zebra.*#table/s);
    expect(club.discord.everShownTo('bob')).not.toContain('Zebra');
  });

  test('taking back another’s hand needs its holder', async () => {
    const club = await hosted();
    await club.script('alice: /deck new name:Open cards:Ace\nbob: /deck draw deck:Open');
    await club.script('alice: /deck shuffle deck:Open hands:true');
    expect((await club.run('bob', '/hand')).text).toContain('Ace');
    await club.script('bob: press Agree');
    expect((await club.run('bob', '/hand')).text).not.toContain('Ace');
  });
});

describe('the end', () => {
  test('a lone player has no result', async () => {
    const club = await Club.open();
    await club.script('alice: /game new rules:free\nalice: /game join\nalice: /game start');
    for (const winner of ['draw', 'Red'])
      expect((await club.run('alice', `/game end winner:${winner}`)).text).toContain('needs an opponent');
  });

  test('a campaign’s game warns that it records nothing without a winner', async () => {
    const club = await Club.open();
    await club.script(`alice: /campaign new name:Season\nalice: /game new rules:free\nalice: /campaign add name:Season
      alice: /game join\nalice: /game start`);
    expect((await club.run('alice', '/game end')).text).toContain('Season records nothing');
  });

  test('a game that has lost its channel is taken up in a free one, by its players alone', async () => {
    const club = await hosted();
    await club.script('alice: /game end\nalice: press End the game\nbob: press Agree\ncarol: /game new rules:awi');
    const there = { channel: 'there' };
    expect((await club.run('alice', '/game reopen')).text).toContain('in a free channel');
    expect((await club.run('carol', '/game reopen game:Free', there)).text).toContain('There are none');
    await club.run('alice', '/game reopen', there);
    await club.script('alice: press Free play\nbob: press Agree', there);
    await club.restart();
    expect((await club.run('bob', '/hand', there)).text).toContain('Spy');
    expect([(await gameOf(club, 'there')).status, (await gameOf(club)).rules]).toEqual(['playing', 'awi']);
  });
});

describe('what a seat has been told', () => {
  test('a whisper tells the channel nothing, and the umpire if it could not be delivered', async () => {
    const club = await Club.open();
    await club.game('free');
    club.discord.setDms('bob', 'closed');
    const before = club.discord.channelMessages().length;
    await club.script('umpire: /umpire whisper seat:Blue text:Smoke to the north');
    expect(club.discord.channelMessages()).toHaveLength(before);
    expect(club.discord.dmsOf('umpire').at(-1).text).toContain('Blue has something secret to read');
  });

  test('stays in /hand, for a substitute too', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script(`umpire: /umpire whisper seat:Blue text:Smoke to the north
      bob: /roll dice:1d6 # search secret:true
      bob: /orders secret text:Dig in
      alice: /orders secret text:Flank left
      bob: /game handover role:Blue to:dave
      dave: press Agree`);
    const { text } = await club.run('dave', '/hand');
    expect(text).toMatch(/Smoke to the north.*search.*Dig in/s);
    expect(text).not.toContain('Flank');
  });

  test.each(['/game log', '/game recap'])('%s says whose orders and rolls they were', async (line) => {
    const club = await hosted('carol');
    await club.script(`carol: /orders secret text:Wait\nalice: /orders secret text:Attack
      bob: /orders secret text:Hold\nalice: /roll dice:2d6`);
    expect((await club.run('carol', line)).text).toMatch(/Green: Wait · Red: Attack · Blue: Hold.*Red’s roll/s);
  });
});

describe('alone against a bot', () => {
  const SOLO = 'alice: /game join\nalice: /game bot\nalice: /game start';

  test('a move has an Undo button, and the log and the result say that it was used', async () => {
    const club = await Club.open();
    await club.script(`alice: /game new rules:tgw scenario:dogfight\n${SOLO}`);
    const { board } = await gameOf(club);
    await club.takeTurn();
    const message = last(club);
    await club.script('alice: /roll dice:1d6');
    await club.script('alice: press Undo', { message });
    expect((await gameOf(club)).board).toEqual(board);
    expect((await club.press('alice', 'Undo', { message })).text).toContain('out of date');
    expect((await club.run('alice', '/game log')).text).toContain('rewinds 1 step');
    await club.script('alice: /orders standing decision:any answer:bot');
    expect(last(club).text).toContain('1 step taken back');
  });

  test('but not in a campaign', async () => {
    const club = await Club.open();
    await club.script(`alice: /campaign new name:Tour\nalice: /game new rules:tgw scenario:dogfight
      alice: /campaign add name:Tour\n${SOLO}`);
    await club.takeTurn();
    expect(last(club).buttons).not.toContain('Undo');
    await club.script('alice: /roll dice:1d6');
    expect((await club.run('alice', '/game undo')).text).toContain('never consent');
  });
});
