import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';

async function withDeck(cards = 'Engine fire') {
  const club = await Club.open();
  await club.game('free');
  await club.script(`umpire: /deck new name:Damage cards:${cards}`);
  return club;
}

describe('dealing', () => {
  test('the channel sees how many, and the player and the umpire see which', async () => {
    const club = await withDeck();
    const dealt = await club.run('umpire', '/deck deal deck:damage to:bob');
    expect(dealt.messages.map(({ where }) => where)).toEqual(['channel', 'private']);
    expect(dealt.messages[0].text).toContain('deals 1 card to Blue');
    expect(dealt.messages[1].text).toContain('Engine fire');
    expect(club.discord.dmsOf('bob').map(({ text }) => text)).toEqual([expect.stringContaining('Engine fire')]);
    expect(club.discord.everShownTo('alice')).not.toContain('Engine fire');
  });

  test('with DMs closed the card is held, and the player is sent to /hand', async () => {
    const club = await withDeck();
    club.discord.setDms('bob', 'closed');
    await club.run('umpire', '/deck deal deck:Damage to:bob');
    expect(club.discord.channelMessages().at(-1)).toMatchObject({
      pinged: ['bob'],
      text: expect.stringContaining('/hand'),
    });
    const hand = await club.run('bob', '/hand');
    expect([hand.private, hand.text]).toEqual([true, expect.stringContaining('Engine fire')]);
    expect(club.discord.everShownTo('alice')).not.toContain('Engine fire');
    expect((await club.head()).outbox).toEqual([]);
  });

  test('a player who has turned DMs off gets none', async () => {
    const club = await withDeck();
    await club.script('bob: /me dms on:false\numpire: /deck deal deck:Damage to:bob');
    expect(club.discord.dmsOf('bob')).toEqual([]);
    expect((await club.run('bob', '/hand')).text).toContain('Engine fire');
  });

  test('fifty simultaneous deals from fifty cards deal each card once', async () => {
    const names = Array.from({ length: 50 }, (_, index) => `Card-${index}-`);
    const club = await withDeck(names.join('; '));
    await Promise.all(
      names.map((_, index) => club.discord.run('umpire', `/deck deal deck:Damage to:${index % 2 ? 'alice' : 'bob'}`)),
    );
    await club.bot.idle();
    const cardsIn = (texts) =>
      texts
        .join()
        .match(/Card-\d+-/g)
        .sort();
    expect(cardsIn([(await club.run('alice', '/hand')).text, (await club.run('bob', '/hand')).text])).toEqual(
      names.toSorted(),
    );
    expect(cardsIn([...club.discord.dmsOf('alice'), ...club.discord.dmsOf('bob')].map(({ text }) => text))).toEqual(
      names.toSorted(),
    );
    expect((await club.run('umpire', '/deck deal deck:Damage to:bob')).text).toContain('0 cards left');
  });

  test.each([
    ['alice', '/deck deal deck:Damage to:bob', 'Only the umpire'],
    ['umpire', '/deck deal deck:Damage to:carol', 'no seat'],
    ['umpire', '/deck deal deck:Damage', 'Say who'],
    ['umpire', '/deck deal deck:Damage to:bob count:2', '1 card left'],
    ['umpire', '/deck new name:damage cards:A', 'already a deck'],
    ['umpire', '/deck new name:Big cards:2001x A', '2000'],
    ['alice', '/umpire deal deck:Damage card:Engine fire to:alice', 'Only the umpire'],
    ['carol', '/deck draw deck:Damage', 'Take a seat'],
    ['alice', '/deck reveal card:Engine fire', 'no card in your hand'],
  ])('%s: %s is refused privately, and changes nothing', async (user, line, cause) => {
    const club = await withDeck();
    const before = await club.head();
    const answer = await club.run(user, line);
    expect([answer.private, answer.text]).toEqual([true, expect.stringContaining(cause)]);
    expect(await club.head()).toEqual(before);
  });
});

test('a card is drawn, revealed, discarded and shuffled back, across a restart', async () => {
  const club = await withDeck('2x Holed');
  await club.script('alice: /deck draw deck:Damage count:2');
  await club.restart();
  expect((await club.run('alice', '/deck reveal card:holed')).messages[0]).toMatchObject({
    where: 'channel',
    text: expect.stringContaining('Holed'),
  });
  await club.script('alice: /deck discard card:Holed');
  expect((await club.run('bob', '/deck show')).text).toContain('0 in the pile, 1 discarded, Red holds 1');
  expect((await club.run('umpire', '/deck shuffle deck:Damage')).text).toContain('1 in the pile');
  expect((await club.run('umpire', '/deck shuffle deck:Damage hands:true')).text).toContain('2 in the pile');
});

test('a command that names a hidden card is never the cause of a public message', async () => {
  const club = await withDeck();
  await club.script('umpire: /umpire deal deck:Damage card:Engine fire to:bob\nbob: /deck discard card:Engine fire');
  const [dealt, discarded] = club.discord.channelMessages().slice(-2);
  expect([dealt.text, discarded.text]).toEqual([
    expect.stringContaining('1 chosen card'),
    expect.stringContaining('face down'),
  ]);
  expect([dealt.cause, discarded.cause]).toEqual([undefined, undefined]);
});

test('each card is as likely as any other to be drawn', async () => {
  const club = await withDeck('1500x Common; 500x Rare');
  for (let draws = 0; draws < 6; draws++) await club.run('alice', '/deck draw deck:Damage count:100');
  const { dealt } = (await club.head()).game.board.decks[0];
  // 600 draws at one in four: 150, give or take 9.
  expect(Math.abs(dealt.filter(({ card }) => card === 1).length - 150)).toBeLessThan(30);
});
