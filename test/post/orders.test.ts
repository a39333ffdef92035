import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { expectNoLeak } from '../support/leaks.ts';

/** A dogfight, with the player who flies first and the one who has to wait. */
async function dogfight(club) {
  await club.script(
    'host: /game new rules:tgw scenario:dogfight\nalice: /game join\nbob: /game join\nhost: /game start',
  );
  const { waiting, seats, board } = (await club.head()).game;
  const [first, second] = waiting[0].seat === seats[0].name ? ['alice', 'bob'] : ['bob', 'alice'];
  const theirs = board.state.units.find(({ seat }) => seat !== waiting[0].seat);
  return { first, second, theirs };
}

/** Plays one side's defaults until the game waits on the other. */
const playGo = (club, user) => club.script(`${user}: /orders standing decision:any answer:default`);

describe('secret orders', () => {
  test('are changeable until the last is in, and then revealed together', async () => {
    const club = await Club.open();
    await club.game('free');
    expect((await club.script('umpire: /orders call to:everyone')).messages[0].pinged).toEqual(['alice', 'bob']);
    await club.script('alice: /orders secret text:Hold\nalice: /orders secret text:Attack at dawn');
    expect(club.discord.everShownTo('bob')).not.toMatch(/Hold|dawn/);
    await club.script('bob: press Your move\nbob: press Write my orders');
    await club.submit('bob', { text: 'Retreat' });
    expect(club.discord.channelMessages().at(-1).text).toMatch(/Red\nAttack at dawn.*Blue\nRetreat/s);
  });

  test('can go to the umpire alone, who need not wait for everybody', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('umpire: /orders call to:umpire\nalice: /orders secret text:Attack at dawn');
    expect((await club.run('bob', '/orders reveal')).text).toContain('It needs Red or the umpire');
    expect((await club.run('umpire', '/orders reveal')).text).toContain('Attack at dawn');
    await club.script('bob: /game log');
    expect(club.discord.everShownTo('bob')).not.toContain('dawn');
  });
});

describe('standing orders and queued moves', () => {
  test.each(['default', 'bot'])('with %s for every decision on both sides, a game plays to its end', async (answer) => {
    const club = await Club.open();
    const { first, second } = await dogfight(club);
    await club.script(
      `${second}: /orders standing decision:any answer:${answer}\n${first}: /orders standing decision:any answer:${answer}`,
    );
    expect((await club.head()).game.ending.playedOut).toBe(true);
  });

  test('a standing order covers only its kind of decision', async () => {
    const club = await Club.open();
    const { first } = await dogfight(club);
    await club.script(`${first}: /orders standing decision:fly answer:default`);
    const { waiting, seats } = (await club.head()).game;
    const own = seats.find(({ holders: [holder] }) => holder === club.discord.userId(first)).name;
    expect(waiting.filter(({ seat, kind }) => seat === own && kind === 'fly')).toEqual([]);
    expect(waiting).toHaveLength(1);
  });

  test('turns do not spin when every seat passes', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script(
      'umpire: /game options option:turn-order value:yes\nalice: /orders standing decision:turn answer:default',
    );
    expect((await club.head()).game.waiting[0].seat).toBe('Blue');
    await club.script('bob: /orders standing decision:turn answer:default');
    expect((await club.head()).game.board.turn).toBe(1);
  });

  test('rules that lead their own turns refuse a standing order that would never be used', async () => {
    const club = await Club.open();
    await club.game('tgw');
    const { text } = await club.run('alice', '/orders standing decision:turn answer:default');
    expect(text).toContain('no decision called “turn”');
  });

  test('a queued move is played when its turn comes', async () => {
    const club = await Club.open();
    const { first, second, theirs } = await dogfight(club);
    await club.script(`${second}: /orders queue wake:never move:/tgw fly aircraft:${theirs.name} path:13`);
    await playGo(club, first);
    expect((await club.head()).game.queued).toEqual([]);
    expect(club.discord.everShownTo(first)).toContain(`${theirs.name} flies 13″`);
  });

  test.each([
    ['has become illegal', 'wake:never', 'path:99'],
    ['was to wait on any move', 'wake:any-move', 'path:13'],
  ])('one that %s wakes its player instead', async (_why, wake, path) => {
    const club = await Club.open();
    const { first, second, theirs } = await dogfight(club);
    await club.script(`${second}: /orders queue ${wake} move:tgw fly aircraft:${theirs.name} ${path}`);
    await playGo(club, first);
    expect((await club.head()).game.waiting[0]).toMatchObject({ kind: 'fly', unit: theirs.id });
    expect(club.discord.dmsOf(second).at(-1).text).toContain('queued moves are cancelled');
    expect(club.discord.everShownTo(first)).not.toContain('queued moves are cancelled');
  });
});

test('sealed orders, standing orders and queued moves show nothing to the other side', async () => {
  await expectNoLeak({
    viewers: ['alice'],
    // Her own orders would complete the round.
    except: /^\/orders (secret|standing)$/,
    async build(club, variant) {
      // It is Green's go, so nothing of Alice's can set Bob's orders off.
      await club.script(`
        umpire: /game new rules:tgw umpire:true
        alice: /game join
        bob: /game join
        carol: /game join
        carol: /tgw add name:Camel
        carol: /tgw speed aircraft:Camel speed:18
        bob: /tgw add name:Fokker
        bob: /orders secret text:${variant ? 'Attack' : 'Hold the line'}
        bob: /orders standing decision:attack answer:${variant ? 'default' : 'ask'}
        bob: /orders queue wake:never move:tgw speed aircraft:Fokker speed:${variant ? 12 : 30}`);
    },
  });
});
