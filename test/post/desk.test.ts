import { PassThrough, Readable } from 'node:stream';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { readLength, readTime } from '../../src/engine/secrets/clock.ts';
import { keepReportPicture } from '../../src/games/storage/pictures.ts';
import { runTerminal } from '../../src/practice/terminal.ts';
import { Club, temporaryFolder } from '../support/club.ts';
import { exported } from '../support/exports.ts';
import { expectNoLeak } from '../support/leaks.ts';

const HOUR = 60 * 60 * 1000;
const SEATED = 'umpire: /game new rules:free umpire:true\nalice: /game join\nbob: /game join\ncarol: /game join';
const ORDERS = ['alice', 'bob', 'carol'].map((user) => `${user}: /orders secret text:Plan of ${user}`).join('\n');

/** alice is Red, bob Blue and carol Green. */
async function umpired(lines = '') {
  const club = await Club.open();
  await club.script(`${SEATED}\numpire: /game start\n${lines}`);
  return club;
}

const dms = (club, user) =>
  club.discord
    .dmsOf(user)
    .map(({ text }) => text)
    .join('\n');
const filesIn = (messages) => messages.flatMap(({ files }) => files);

async function sketch(background = 'red') {
  const bytes = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
  return { files: { file: { name: 'sketch.png', bytes } } };
}

test('examples/umpired.txt runs three turns for two teams of two', { timeout: 120_000 }, async () => {
  const club = await Club.open();
  const output = new PassThrough();
  let said = '';
  output.on('data', (text) => (said += text));
  const settings = { script: 'examples/umpired.txt', picturesFolder: temporaryFolder(), input: Readable.from([]) };
  expect(await runTerminal(club.discord, { ...settings, output }), said.slice(-2000)).toBe(0);
  expect(said).not.toContain('Not done');
  expect((await club.head()).game.ending.result.winners).toEqual(['Red']);
  expect(
    club.discord
      .channelMessages('red-room')
      .map(({ text }) => text)
      .join(),
  ).toMatch(/mill.*light guns.*Intercepted/s);
  expect(dms(club, 'dave')).toMatch(/three battalions.*grenadiers/s);
  expect(dms(club, 'dave')).not.toMatch(/mill|Intercepted/);
  expect(dms(club, 'erin')).not.toContain('Blow the bridge');
});

describe('the inbox', () => {
  test('is the umpire’s alone, and says who is missing and when they are due', async () => {
    const club = await umpired('umpire: /game options option:deadline value:48');
    const due = `<t:${(club.clock.now() + 48 * HOUR) / 1000}:F>`;
    expect(JSON.stringify((await club.script('umpire: /orders call')).messages[0].body)).toContain(due);
    await club.pass(HOUR);
    const { text, messages } = await club.script('alice: /orders secret text:Charge\numpire: /umpire inbox');
    expect(text).toMatch(/Red’s orders, round 1\nCharge.*Blue: due.*Green: due/s);
    expect(JSON.stringify(messages[0].body)).toContain(due);
    expect((await club.run('bob', '/umpire inbox')).text).toContain('Only the umpire');
  });

  test('makes the game wait on the umpire, who is pinged and reminded but never timed out', async () => {
    const club = await umpired(`umpire: /game options option:deadline value:2\n${ORDERS}`);
    const pings = () => club.discord.channelMessages().filter(({ pinged }) => pinged.includes('umpire')).length;
    expect(pings()).toBe(1);
    await club.pass(25 * HOUR);
    expect(pings()).toBe(2);
    expect((await club.run('umpire', '/game list')).text).toMatch(/1 game waits.*answer the orders/s);
    await club.script('umpire: /umpire send');
    expect((await club.head()).game.waiting).toEqual([]);
  });
});

describe('reports', () => {
  test('to several seats do not say who else had them', async () => {
    const club = await umpired('umpire: /umpire whisper seat:red, green text:Fog lifts');
    expect(dms(club, 'alice')).toContain('Fog lifts');
    expect(dms(club, 'carol')).toContain('Fog lifts');
    expect(dms(club, 'alice')).not.toContain('Green');
    expect(dms(club, 'bob')).toBe('');
  });

  test('can be changed as drafts, and no player can hurry them', async () => {
    const club = await umpired(`${ORDERS}\numpire: /umpire whisper seat:Red text:Rain draft:true
      umpire: /umpire whisper seat:Red text:Hail draft:true
      umpire: /umpire inbox\numpire: press Draft to Red: Hail\numpire: press Discard it
      umpire: press Draft to Red: Rain\numpire: press Change it`);
    await club.submit('umpire', { text: 'Snow' });
    await club.script('alice: /game done\nalice: /game done\nbob: /game done\ncarol: /game done');
    expect(dms(club, 'alice')).toBe('');
    await club.script('umpire: /game done');
    expect(dms(club, 'alice')).toContain('Snow');
    expect(dms(club, 'alice')).not.toMatch(/Rain|Hail/);
  });

  test('keep their pictures, once each, through a restart, an export and an import', async () => {
    const club = await umpired('umpire: /umpire clock time:31 Dec 1941, 22:00 turn:four hours');
    await club.run('umpire', '/umpire whisper seat:Red text:The ford file:sketch.png', await sketch());
    await club.run('umpire', '/umpire whisper seat:Blue text:Later file:sketch.png draft:true', await sketch());
    await club.script('bob: /dispatch to:Red text:Parley');
    await club.restart();
    const [sent] = filesIn(club.discord.dmsOf('alice'));
    expect(filesIn((await club.run('alice', '/hand')).messages)[0].bytes).toEqual(sent.bytes);
    expect((await exported(club, 'alice')).html).toContain(Buffer.from(sent.bytes).toString('base64'));
    expect((await exported(club, 'bob')).html).not.toContain('image/jpeg');

    const { json } = await exported(club, 'umpire');
    expect(json.pictures).toHaveLength(1);
    const there = { channel: 'north' };
    const files = { file: { name: 'game.json', bytes: Buffer.from(JSON.stringify(json)) } };
    await club.run('umpire', '/game import file:game.json umpire:true', { ...there, files });
    await club.script(
      'dave: /game join seat:Blue\numpire: press Agree\numpire: /game resume\numpire: /umpire next',
      there,
    );
    expect(dms(club, 'dave')).toMatch(/1 January 1942, 02:00.*Later/s);
    expect(filesIn(club.discord.dmsOf('dave'))[0].bytes).toEqual(sent.bytes);
    expect((await club.run('umpire', '/umpire inbox', there)).text).toContain('Parley');
  });

  test('take a picture from the form, which a change of words keeps', async () => {
    const club = await umpired(`${ORDERS}\numpire: press Open the inbox\numpire: press Answer Blue`);
    await club.submit('umpire', { text: 'A hill', file: 'sketch.png' }, await sketch());
    await club.script('umpire: press Draft to Blue\numpire: press Change it');
    await club.submit('umpire', { text: 'A ridge' });
    await club.script('umpire: press Send the reports');
    expect(dms(club, 'bob')).toContain('A ridge');
    expect(filesIn(club.discord.dmsOf('bob'))).toHaveLength(1);
  });

  test('have 50 MB for pictures, in which one that is sent again takes no more', () => {
    const [game, commit] = [{}, { open: { head: { id: '1' } }, head: {}, named: [] }];
    game.desk = { pictures: [{ key: 'earlier', size: 50 * 1024 * 1024 - 4 }] };
    for (const same of ['abcd', 'abcd']) keepReportPicture(commit, game, Buffer.from(same));
    expect(() => keepReportPicture(commit, game, Buffer.from('e'))).toThrow('at most 50 MB');
  });

  test('refuse a file that is no picture', async () => {
    const club = await umpired();
    const files = { file: { name: 'a.png', bytes: Buffer.from('<svg/>') } };
    const { text } = await club.run('umpire', '/umpire whisper seat:Red text:Hi file:a.png', { files });
    expect(text).toContain('PNG, JPEG or WebP');
  });

  test('before the start still bind those who had them to their seats', async () => {
    const club = await Club.open();
    await club.script(`${SEATED}\numpire: /umpire whisper seat:Red text:Briefing\ncarol: /game leave`);
    expect((await club.run('alice', '/game join seat:Green')).text).toContain('It needs');
  });
});

describe('a dispatch', () => {
  test('just arrives when there is no umpire', async () => {
    const club = await Club.open();
    await club.script(
      'alice: /game new rules:free\nalice: /game join\nbob: /game join\nalice: /dispatch to:Blue text:Truce?',
    );
    expect(dms(club, 'bob')).toMatch(/A dispatch from Red to Blue\nTruce/);
    expect((await club.run('alice', '/dispatch to:umpire text:Hi')).text).toContain('There is no seat');
  });

  test('takes the usual delay, which a player cannot shorten by ending turns alone', async () => {
    const club = await umpired(
      'umpire: /umpire delay turns:2\nalice: /dispatch to:Blue text:Truce?\numpire: /game done',
    );
    expect(dms(club, 'umpire') + dms(club, 'bob')).toBe('');
    await club.script('alice: /game done\nalice: /game done');
    expect(dms(club, 'bob')).toBe('');
    await club.script('umpire: /game done');
    expect(dms(club, 'bob')).toContain('Truce?');
  });

  test('shows in the umpire’s /game list until it is dealt with, and names no user', async () => {
    const club = await umpired('alice: /dispatch to:Blue text:Truce?\nalice: /me forget\nalice: press Forget me');
    expect(JSON.stringify(await club.head())).not.toContain(club.discord.userId('alice'));
    expect((await club.run('umpire', '/game list')).text).toContain('1 dispatch in your inbox');
    await club.script('umpire: /umpire inbox\numpire: press Red to Blue\numpire: press Later');
    expect((await club.submit('umpire', { turns: '3' })).text).toContain('arrives as turn 4 begins');
    expect((await club.run('umpire', '/game list')).text).toContain('0 games wait');
  });

  test('shows its writer nothing of its fate', { timeout: 120_000 }, async () => {
    await expectNoLeak({
      viewers: ['alice'],
      async build(club, variant) {
        await club.script(`${SEATED}\numpire: /game start\nalice: /dispatch to:Blue text:Truce?
          umpire: /umpire inbox\numpire: press Red to Blue\numpire: press ${variant ? 'Hand it to Green' : 'Next turn'}
          umpire: /umpire next\nalice: /dispatch to:Blue text:Well?
          umpire: /umpire inbox\numpire: press Red to Blue\numpire: press ${variant ? 'Lose it' : 'Next turn'}`);
      },
    });
  });
});

describe('a side that is told nothing sees no difference', () => {
  /** The twins take as many commands, so that Discord's ids and the dice that follow from them are alike. */
  const either = (club, variant, lines, where) =>
    club.script(variant ? lines : lines.replace(/^(\s*\w+): .*$/gm, '$1: /game turn'), where);
  const TRAFFIC = `umpire: /umpire whisper seat:Red, Green text:Cavalry
    umpire: /umpire whisper seat:Red text:Guns draft:true
    alice: /dispatch to:Green text:Join me
    carol: /dispatch to:umpire text:Is it raining?
    umpire: /umpire delay turns:0
    carol: /dispatch to:Red text:Coming`;

  test('in play, with a request open', { timeout: 120_000 }, async () => {
    await expectNoLeak({
      viewers: ['bob'],
      async build(club, variant) {
        await club.script(`${SEATED}\numpire: /game start\n${ORDERS}`);
        await either(club, variant, TRAFFIC);
        await club.script(
          'umpire: /umpire next\nbob: /roll dice:2d6\nalice: /orders secret text:Hold\nbob: /orders reveal',
        );
        await either(club, variant, `${TRAFFIC}\nalice: /orders secret text:Hold`);
        expect((await club.run('bob', '/game status')).text).toContain('Blue asks to open round 2');
      },
    });
  });

  test('when the others work from their rooms', { timeout: 120_000 }, async () => {
    await expectNoLeak({
      viewers: ['bob'],
      async build(club, variant) {
        await club.script(`${SEATED}\numpire: /game start`);
        for (const user of ['alice', 'bob', 'carol']) {
          await club.discord.setChannel(`${user}-room`, { parent: 'table', members: [user, 'umpire', 'Tallyho'] });
          await club.script(`${user}: /room link\n${user}: press Link this room`, { channel: `${user}-room` });
        }
        for (const line of TRAFFIC.split(/\n\s*/)) {
          const [user] = line.split(':');
          await either(club, variant, line, user === 'umpire' ? {} : { channel: `${user}-room` });
        }
        await club.script('umpire: /umpire next');
        const posted = (room) =>
          club.discord
            .channelMessages(room)
            .map(({ text }) => text)
            .join();
        expect(/Cavalry.*Coming.*Guns/s.test(posted('alice-room'))).toBe(variant === 1);
      },
    });
  });

  test('before the start', { timeout: 120_000 }, async () => {
    await expectNoLeak({
      viewers: ['bob'],
      async build(club, variant) {
        await club.script(SEATED);
        await either(club, variant, TRAFFIC);
        await club.script('bob: /game join seat:Gold\nbob: /game handover role:umpire to:dave');
      },
    });
  });

  test('and an export that it was allowed holds none of what came later', async () => {
    const club = await umpired(`umpire: /umpire whisper seat:Red text:Earlier\nbob: /game export complete:true
      alice: press Agree\ncarol: press Agree\numpire: press Agree\n${TRAFFIC}`);
    const files = filesIn((await club.press('bob', 'Take the export')).messages);
    const all = files.map(({ bytes }) => bytes.toString()).join();
    expect(all).toContain('Earlier');
    expect(all).not.toMatch(/Cavalry|Guns|Join me|raining|Coming/);
  });
});

describe('the clock', () => {
  test.each([
    ['24 May, 06:00', Date.UTC(2001, 4, 24, 6)],
    ['May 24th 1941 at 6.30pm', Date.UTC(1941, 4, 24, 18, 30)],
    ['18 jun 1815', Date.UTC(1815, 5, 18)],
    ['12am', 0],
  ])('reads %s', (typed, time) => expect(readTime(typed).time).toBe(time));

  test.each(['31 June', '24 May 0600', '25:00', 'dawn', '5/6/1941'])('refuses %s', (typed) =>
    expect(() => readTime(typed)).toThrow('not a time'),
  );

  test('reads the length of a turn', () => {
    expect(['4 hours', '4h', '1.5 hrs', 'a day', '30 mins', 'four hours a turn'].map(readLength)).toEqual([
      240, 240, 90, 1440, 30, 240,
    ]);
    for (const typed of ['4', '0 hours', '2 months', 'many days']) expect(() => readLength(typed)).toThrow('must be');
  });
});
