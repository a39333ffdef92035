import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';

const shown = async (club) => (await club.run('erin', '/campaign show name:Season')).text;
const said = async (club, user, command) => (await club.run(user, command)).text;

/** Made and started by a neutral host, who is not the founder but manages the server. */
const lobby = (rules = 'free', blue = 'bob: /game join') =>
  `host: /game new rules:${rules}\nhost: /campaign add name:Season\nalice: /game join\n${blue}`;
const game = (...how) => `${lobby(...how)}\nhost: /game start`;
const RED_WINS = 'host: /game end winner:Red\nhost: press End the game';
const ADMIT_BOB = 'alice: /campaign admit name:Season player:bob';

async function season(script = '') {
  const club = await Club.open();
  for (const user of ['mod', 'host']) club.discord.makeManager(user);
  await club.script(`alice: /campaign new name:Season\n${script}`);
  return club;
}

describe('admission', () => {
  test('an outsider is told on sitting down and at the start, and is in with the founder’s one tap', async () => {
    const club = await season();
    expect((await club.script(lobby())).text).toContain('Blue’s player is not in Season yet');
    expect(await said(club, 'host', '/game start')).toContain('Blue’s player is not in Season yet');
    expect((await club.press('bob', 'Admit Blue')).text).toContain('Only the campaign’s founder or a server manager');
    await club.script(`alice: press Admit Blue\n${RED_WINS}`);
    expect(await shown(club)).toMatch(/@alice: 3 points.*@bob: 0 points/s);
  });

  test('a request pings the founder, and a manager can grant it', async () => {
    const club = await season('bob: /campaign join name:Season');
    expect(club.discord.channelMessages().at(-1).body.content).toContain(club.discord.userId('alice'));
    await club.script('mod: press Admit');
    expect(await said(club, 'bob', '/campaign join name:Season')).toContain('already in Season');
  });

  test('a win over an outsider counts for nobody, even once they are admitted', async () => {
    const club = await season(game());
    expect((await club.script(RED_WINS)).text).toContain('does not count in Season');
    await club.script(ADMIT_BOB);
    expect(await shown(club)).toContain('0 games');
  });

  test('an outsider beside two members gets no points and no veterans', async () => {
    const club = await season(`${ADMIT_BOB}\n${game('awi', 'bob: /game join\ncarol: /game join')}
      carol: /awi add name:Rifles quality:3\nhost: /game end winner:draw\nhost: press End the game`);
    expect(await shown(club)).toContain('@bob: 1 point');
    expect(await shown(club)).not.toMatch(/@carol|Rifles/);
  });

  test.each([
    ['handing the seat to an outsider', 'bob: /game handover role:Blue to:carol\ncarol: press Agree'],
    ['asking to be forgotten', 'bob: /me forget\nbob: press Forget me'],
  ])('a loser does not spoil a win by %s', async (_how, trick) => {
    const club = await season(`${ADMIT_BOB}\n${game()}\n${trick}\n${RED_WINS}`);
    expect(await shown(club)).toContain('@alice: 3 points');
  });
});

describe('against bots', () => {
  const SOLO = game('tgw scenario:dogfight', 'host: /game bot');

  test('a declared win gets no points', async () => {
    const club = await season(`${SOLO}\nhost: /game end winner:draw\nhost: press End the game`);
    expect(await shown(club)).toContain('0 games');
  });

  test('a game that is played out counts', async () => {
    const club = await season(`${SOLO}\nalice: /orders standing decision:any answer:bot`);
    expect((await club.head()).game.ending.playedOut).toBe(true);
    expect(await shown(club)).toMatch(/1 game.*@alice: \d/s);
  });

  test('a lone player is told at the start', async () => {
    const club = await season();
    expect((await club.script(game('free', 'alice: /game status'))).text).toContain('A result needs an opponent');
  });
});

describe('striking out', () => {
  const played = () => season(`${ADMIT_BOB}\n${game('tgw')}\nbob: /tgw add name:Voss\n${RED_WINS}`);

  test('is announced, stays listed through a reopening, and can be taken back', async () => {
    const club = await played();
    expect(await said(club, 'bob', '/campaign strike name:Season result:1')).toContain('Only the campaign’s founder');
    expect(await said(club, 'alice', '/campaign strike name:Season result:2')).toContain('no such result');
    await club.script('alice: /campaign strike name:Season result:1');
    const announcement = club.discord.channelMessages().at(-1);
    expect(announcement.text).toMatch(/struck out.*By order of @alice/s);
    expect(announcement.body.content).toContain(club.discord.userId('bob'));

    await club.script(`alice: /game reopen\nbob: press Agree\n${RED_WINS}`);
    expect(await shown(club)).toMatch(/0 games, and 1 struck out.*#1 Struck out: .*@alice won/s);
    expect(await shown(club)).not.toMatch(/points \(|Voss/);
    await club.script('mod: /campaign strike name:Season result:1 restore:true');
    expect(await shown(club)).toMatch(/@alice: 3 points.*Voss/s);
  });

  test('offers a menu of results', async () => {
    const club = await played();
    await club.script('mod: /campaign strike name:Season\nmod: press #1 2027-01-04: Red won, WW1 aircraft');
    expect(await shown(club)).toContain('1 struck out');
  });
});

describe('a finished campaign’s standings', () => {
  test.each([
    ['ends', game(), RED_WINS],
    ['is reopened', 'alice: /game status', 'alice: /game reopen\nbob: press Agree'],
  ])('stand when a game %s', async (_what, before, after) => {
    const club = await season(
      `${ADMIT_BOB}\n${game()}\n${RED_WINS}\n${before}\nmod: /campaign finish name:Season\nmod: press Finish the campaign`,
    );
    const final = await shown(club);
    await club.script(after);
    expect(club.discord.everShownTo('bob')).toContain('Season is over');
    expect(await shown(club)).toBe(final);
    expect(await said(club, 'alice', '/campaign strike name:Season result:1')).toContain('standings are final');
  });
});

describe('deleting', () => {
  test('a member has a share of ten, and makes room by deleting one', async () => {
    const club = await season(Array.from({ length: 9 }, (_, n) => `alice: /campaign new name:Cup ${n}`).join('\n'));
    expect(await said(club, 'alice', '/campaign new name:More')).toContain('A member can keep 10');
    await club.script('bob: /campaign new name:League');
    expect(await said(club, 'alice', '/campaign delete name:League')).toContain('Only the campaign’s founder');
    await club.script(
      'alice: /campaign delete name:Cup 3\nalice: press Delete the campaign\nalice: /campaign new name:Cup 3',
    );
    expect((await club.press('alice', 'Delete the campaign')).text).toContain('has been deleted');
  });

  test('others’ results take a manager, and running games play on', async () => {
    const club = await season(`${ADMIT_BOB}\n${game()}\n${RED_WINS}`);
    expect(await said(club, 'alice', '/campaign delete name:Season')).toContain('only a server manager');
    await club.script(`${game()}\nmod: /campaign delete name:Season`);
    expect(await shown(club)).toContain('1 game');
    await club.script(
      `mod: press Delete the campaign\nbob: /campaign new name:Season\nbob: /roll dice:d6\n${RED_WINS}`,
    );
    expect(await shown(club)).toContain('0 games');
  });

  test('being forgotten ends membership, and takes away a campaign that nobody else was in', async () => {
    const club = await season(`${ADMIT_BOB}\nbob: /campaign new name:Solo\nbob: /me forget\nbob: press Forget me`);
    expect(await shown(club)).not.toContain('@bob');
    expect(await said(club, 'bob', '/campaign list')).not.toContain('Solo');
  });
});
