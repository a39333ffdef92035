import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { audit, exported, postedHashes } from '../support/exports.ts';

const END = 'umpire: /game end\numpire: press End the game';
const fileOf = (json) => ({ name: 'game.json', bytes: Buffer.from(JSON.stringify(json)) });
const audited = (json, hashes = []) => audit([fileOf(json)], hashes);
const rolling = (json) => json.log.filter(({ rolls }) => rolls?.open);

/** Nine open dice in three commands, and a Spy in Blue's hand. */
async function played() {
  const club = await Club.open();
  await club.game('tgw');
  await club.script(`alice: /tgw add name:<img src=x onerror=alert(1)>
    alice: /roll dice:2d6
    umpire: /deck new name:Plots cards:Spy secret:true
    umpire: /deck deal deck:Plots to:bob
    bob: /roll dice:3d6
    alice: /roll dice:4d20`);
  return club;
}

describe('auditing the dice', () => {
  test('rolls are numbered, and an ended game’s export matches what was posted', async () => {
    const club = await played();
    expect(club.discord.channelMessages().at(-1).text).toContain('Rolls 6–9');
    await club.script(END);
    const { json } = await exported(club, 'alice');
    expect(await audited(json, postedHashes(club))).toMatch(
      /9 open rolls verified.*2 hashes from the channel matched/s,
    );
    await expect(audited(json, ['0'.repeat(64)])).rejects.toThrow('neither');
  });

  test.each([
    [
      'an altered face',
      (json) => rolling(json)[0].rolls.open.dice[0].splice(1, 1, (rolling(json)[0].rolls.open.dice[0][1] % 6) + 1),
      'altered: open roll 1',
    ],
    ['a dropped roll', (json) => json.log.splice(json.log.indexOf(rolling(json)[1]), 1), 'dropped or reordered'],
    ['a dropped last roll', (json) => json.log.splice(json.log.indexOf(rolling(json)[2]), 1), 'dropped or added'],
    ['reordered rolls', (json) => json.log.reverse(), 'dropped or reordered'],
    ['a rewritten report', (json) => Object.assign(rolling(json)[0].facts[0].report, { headline: '99' }), 'seal'],
    ['another key', (json) => Object.assign(json.keys[0].open, { key: 'other' }), 'does not match its hash'],
  ])('%s is caught', async (_what, tamper, message) => {
    const club = await played();
    await club.script(END);
    const { json } = await exported(club, 'alice');
    tamper(json);
    await expect(audited(json)).rejects.toThrow(message);
  });

  test('a reopened game verifies across both of its keys', async () => {
    const club = await played();
    await club.script(`${END}\numpire: /game reopen\nalice: /roll dice:1d6\n${END}`);
    expect(await audited((await exported(club, 'bob')).json)).toContain('10 open rolls verified');
  });

  test('the secret key is published only when the game is opened for good', async () => {
    const club = await played();
    const { key } = (await club.head()).game.dice.secret;
    await club.script(`${END}\nalice: /game audit\nalice: press Open every secret`);
    expect(club.discord.everShownTo('alice') + JSON.stringify((await exported(club, 'umpire')).json)).not.toContain(
      key,
    );
    await club.script('umpire: press Agree');
    expect(await audited((await exported(club, 'carol')).json)).toContain('1 secret draw verified');
    expect((await club.run('umpire', '/game reopen')).text).toContain('cannot be reopened');
  });

  test('/me luck sets a user’s own rolls beside expectation', async () => {
    const club = await played();
    await club.script(END);
    const faces = rolling((await exported(club, 'bob')).json)[1].rolls.open.dice.map(([, face]) => face);
    const { text } = await club.run('bob', '/me luck');
    expect(text).toContain(`d6: 3 rolls averaging ${((faces[0] + faces[1] + faces[2]) / 3).toFixed(2)}, against 3.5`);
    expect(text).not.toContain('d20');
  });
});

describe('exports', () => {
  test('a player’s holds only her view, no key and no user, and shows names as text', async () => {
    const club = await played();
    const { json, html } = await exported(club, 'alice');
    const { open, secret } = (await club.head()).game.dice;
    for (const hidden of ['Spy', open.key, secret.key, club.discord.userId('bob')])
      expect(JSON.stringify(json) + html).not.toContain(hidden);
    expect(html).toContain('&#60;img src=x');
    await expect(audited(json)).rejects.toThrow('had not ended');
    expect(
      (await club.run('alice', '/game import file:x', { channel: 'new', files: { file: fileOf(json) } })).text,
    ).toContain('only one player’s view');
  });

  test('a complete one takes the umpire or everybody, and is announced', async () => {
    const club = await played();
    await club.script('alice: /game export complete:true\nbob: press Agree\numpire: press Agree');
    expect(club.discord.seenBy('bob').flatMap(({ files }) => files)).toEqual([]);
    const taken = await club.press('alice', 'Take the export');
    const json = taken.messages
      .flatMap(({ files }) => files)
      .at(-1)
      .bytes.toString();
    expect([taken.private, json.includes('Spy'), json.includes((await club.head()).game.dice.open.key)]).toEqual([
      true,
      true,
      false,
    ]);
    expect(club.discord.channelMessages().at(-1).text).toContain('Red takes a complete export');
  });

  test('a complete one continues on another bot, with fresh keys and empty seats', async () => {
    const club = await played();
    const { json } = await exported(club, 'umpire');
    const other = await Club.open({ seed: 2 });
    const resaved = {
      name: 'game.json',
      bytes: Buffer.from(`\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`),
    };
    await other.run('dave', '/game import file:x', { files: { file: resaved } });
    const [before, after] = [(await club.head()).game, (await other.head()).game];
    expect(after).toMatchObject({
      board: JSON.parse(JSON.stringify(before.board)),
      imported: true,
      seats: [{ holders: [] }, { holders: [] }],
    });
    expect(after.dice.open.key).not.toBe(before.dice.open.key);
    await other.script(
      'erin: /game join seat:Blue\ndave: press Agree\nerin: /game resume\ndave: /campaign new name:Season',
    );
    expect((await other.run('erin', '/hand')).text).toContain('Spy');
    expect((await other.run('erin', '/game log')).text).toContain('deals 1 card to Blue');
    expect((await other.run('erin', '/game status')).text).toContain('(imported)');
    expect((await other.run('dave', '/campaign add name:Season')).text).toContain('counts in no campaign');
  });

  test.each([
    ['edited', (json) => JSON.stringify({ ...json, game: { ...json.game, status: 'setup' } }), 'changed or damaged'],
    ['cut short', (json) => JSON.stringify(json).slice(0, 200), 'cut short'],
    ['from a newer version', (json) => JSON.stringify({ ...json, tallyho: 99 }), 'newer Tallyho'],
    ['some other JSON', () => '[1, 2]', 'not a Tallyho export'],
    ['deeply nested', () => `{"tallyho":1,"game":${'['.repeat(500)}${']'.repeat(500)}}`, 'nested'],
  ])('a file that is %s is refused', async (_what, spoil, cause) => {
    const club = await played();
    const file = { name: 'game.json', bytes: Buffer.from(spoil((await exported(club, 'umpire')).json)) };
    expect((await club.run('dave', '/game import file:x', { channel: 'new', files: { file } })).text).toContain(cause);
    expect(await club.head('new')).toBeUndefined();
  });
});

describe('campaigns', () => {
  const standings = async (club) => (await club.run('carol', '/campaign show name:Season')).text;
  const WIN = (seat) => `umpire: /game end winner:${seat}\numpire: press End the game`;
  const NEW =
    'umpire: /game new rules:tgw umpire:true\numpire: /campaign add name:season\nalice: /game join\nbob: /game join\numpire: /game start';

  test('a result counts once, is withdrawn on reopening, and units carry over', async () => {
    const club = await Club.open();
    await club.script(`umpire: /campaign new name:Season\n${NEW}\nalice: /tgw add name:Camel\n${WIN('Red')}`);
    expect(await standings(club)).toMatch(/1 game.*@alice: 3 points.*@bob: 0 points.*Camel/s);
    await club.script('umpire: /game reopen');
    expect(await standings(club)).toContain('0 games');
    await club.script(`${WIN('Blue')}\n${NEW}`);
    expect((await club.head()).game.board.state.units).toMatchObject([{ name: 'Camel', seat: 'Red' }]);
    await club.script(WIN('draw'));
    expect(await standings(club)).toMatch(/2 games.*@bob: 4 points.*@alice: 1 point /s);
  });

  test.each([
    ['before', /^campaign:/],
    ['after', /"owesCampaign":false.*"gone"/],
  ])('and once too if the bot dies just %s the campaign hears of it', async (_when, doomed) => {
    let dying = false;
    const fails = ({ key, value }) =>
      dying && (doomed.test(key) || (doomed.test(value) && value.includes('"status":"ended"')));
    const wrapAdapter = (adapter) => ({
      ...adapter,
      setMany: (rows) => (rows.some(fails) ? Promise.reject(new Error('Dead')) : adapter.setMany(rows)),
    });
    const club = await Club.open({ wrapAdapter });
    await club.script(`umpire: /campaign new name:Season\n${NEW}`);
    dying = true;
    await club.script(WIN('Red'));
    await club.stop();
    dying = false;
    await club.start();
    expect(await standings(club)).toMatch(/1 game.*@alice: 3 points/s);
  });

  test('a game cannot join once it has started', async () => {
    const club = await Club.open();
    await club.game('free');
    await club.script('umpire: /campaign new name:Season');
    expect((await club.run('umpire', '/campaign add name:Season')).text).toContain('before it starts');
  });
});
