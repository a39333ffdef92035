import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { attached, bring, fileIn } from './support.ts';

const CRT = `Die,1:2,1:1,3:2,3:1,Effect
1-2,AE,AR,EX,DR,
3-4,AR,EX,DR,DR,
5-6,EX,DR,DR,DE,Advance

DR = Defender retreats`;

async function clubWith(charts) {
  const club = await Club.open();
  for (const [name, text] of Object.entries(charts))
    await bring(club, 'alice', '/chart import', attached(`${name}.csv`, text));
  return Object.assign(club, { roll: (options) => club.run('bob', `/chart roll chart:${options}`) });
}

test('a column is found by name, odds, difference or number, and then shifted', async () => {
  const club = await clubWith({
    Combat: CRT,
    Melee: 'd6,-2,0,+1 to +2,+5\n1+,A,B,C,D',
    Fire: 'd6,0-6",7-12",13-24"\n1+,A,B,C',
    Falling: 'd6,3-1,2-1,1-1\n1+,A,B,C',
  });
  for (const [options, working] of [
    ['Combat column:3-2', 'column 3:2'],
    ['Combat attack:14 defence:5', '14 against 5 is 2.8 to 1, rounded for the defender: column 3:2'],
    ['Combat attack:0.3 defence:0.1', 'is 3 to 1: column 3:1'],
    ['Combat attack:9 defence:10', 'is 1 to 1.12, rounded for the defender: column 1:2'],
    ['Combat attack:1 defence:5', 'below the lowest column: column 1:2'],
    ['Combat attack:9 defence:1 shift:-2', 'above the highest column: column 3:1\nShifted 2 columns left: column 1:1'],
    ['Combat column:3:2 shift:4', 'Shifted 4 columns right, stopping at the edge: column 3:1'],
    ['Melee attack:4 defence:5', 'is −1, rounded for the defender: column -2'],
    ['Melee column:2', 'column +1 to +2'],
    ['Fire column:6.5', 'column 7-12"'],
    ['Falling attack:5 defence:2 shift:-1', 'column 2-1\nShifted 1 column left: column 3-1'],
  ])
    expect((await club.roll(options)).text, options).toContain(working);
});

test('a roll reads the cell that its dice and column give, and the odds are that column’s', async () => {
  const club = await clubWith({ Combat: CRT });
  for (let roll = 0; roll < 8; roll++) {
    const { text } = await club.roll('Combat column:1:1 modifier:1');
    const total = Number(/makes (\d)/.exec(text)[1]);
    expect(text).toContain(`Combat: ${total < 3 ? 'AR' : total < 5 ? 'EX' : 'DR'}`);
    expect([text.includes('Effect: Advance'), text.includes('Defender retreats')]).toEqual([total > 4, total > 4]);
  }
  const odds = await club.roll('Combat attack:3 defence:2 modifier:-1 odds:true');
  expect(odds.text).toContain('1–2 EX · 50.0%\n3–6 DR · 50.0%');
  expect(odds.private).toBe(true);
  expect((await club.press('bob', 'Roll it')).text).toMatch(/−1 makes.*column 3:2/s);
  expect((await club.run('bob', '/chart show chart:Combat')).text).toContain('5–6 EX | DR | DR | DE · Effect: Advance');
});

test('a missing column is asked for, and no option is dropped', async () => {
  const club = await clubWith({ Combat: CRT, Flak: '1-6 Hit', Fire: 'd6 \\ column,Open,Cover\n1+,Kill,Pin' });
  expect(await club.suggest('bob', '/chart roll chart:Combat column:')).toEqual(['1:2', '1:1', '3:2', '3:1']);
  expect((await club.roll('Combat shift:1 modifier:2 secret:true')).text).toContain('Which column?');
  const rolled = await club.press('bob', '1:1');
  expect(rolled.text).toMatch(/\+2 makes.*Shifted 1 column right: column 3:2/s);
  expect(rolled.private).toBe(true);
  for (const [options, refusal] of [
    ['Flak column:1:1 shift:0', 'Leave out column: shift:'],
    ['Flak attack:1 defence:1 odds:true', 'Leave out attack: defence:'],
    ['Combat attack:3', 'Give defence: as well'],
    ['Combat column:1:1 attack:3 defence:1', 'not both'],
    ['Combat column:3', '“3” is not one column'],
    ['Combat attack:0 defence:0', 'gives no odds'],
    ['Fire attack:3 defence:1', 'are not odds or differences'],
  ])
    expect(await club.roll(options), options).toMatchObject({ text: expect.stringContaining(refusal), private: true });
});

test('odds are exact, and a modifier past either end counts as that end, but may not fall between rows', async () => {
  const club = await clubWith({ Flak: '2-6 Miss; 7 Graze; 8-12 Hit', Events: '11-36 Miss; 41-66 Hit' });
  expect((await club.roll('Flak odds:true')).text).toContain('2–6 Miss · 41.7%\n7 Graze · 16.7%\n8–12 Hit · 41.7%');
  expect((await club.roll('Flak odds:true modifier:2')).text).toContain(
    'Miss · 16.7%\n7 Graze · 11.1%\n8–12 Hit · 72.2%',
  );
  expect((await club.roll('Flak modifier:20')).text).toMatch(/Flak: Hit.*off the chart/s);
  expect((await club.roll('Flak modifier:-20')).text).toContain('Flak: Miss');
  expect((await club.roll('Events modifier:1')).text).toContain('could be 37, which has no row');
});

test('a result rolls the dice in its brackets, and leads to other charts', async () => {
  const club = await clubWith({
    Wound: 'd6 \\ column,Open,Cover\n1+,Grave,Slight',
    Hit: 'd6 \\ column,Open,Cover\n1+,D2 [see note],Lose [2d6+10] men; [roll on the Wound table] and [roll on Panic]',
    Shell: 'd6\n1+ [roll on Wound]',
  });
  const { text } = await club.roll('Hit column:cov');
  const [, men, one, other] = /Lose (\d+) \(2d6\+10\) men.*then 2d6: (\d)\D+(\d)/s.exec(text).map(Number);
  expect(men).toBe(one + other + 10);
  expect(text).toContain('Then Wound, column Cover\nSlight');
  expect((await club.press('bob', 'Roll on Panic')).text).toContain('There is no chart called “Panic”');
  expect((await club.roll('Hit column:Open')).text).toContain('Hit: D2 [see note]');
  await club.roll('Shell');
  expect((await club.press('bob', 'Roll on Wound')).text).toContain('Which column?');
});

test('a loop is refused at import, and one that is made another way stops', async () => {
  const club = await clubWith({ One: '1-6 [roll on Two]', Two: '1-6 [roll on Three]' });
  const importing = async (name, next) =>
    (await club.run('alice', `/chart import name:${name} rows:1-6 [roll on ${next}]`)).text;
  expect(await importing('Three', 'one')).toContain('a loop: Three → One → Two → Three');
  expect(await importing('Self', 'Self')).toContain('a loop: Self → Self');
  expect(await importing('Three', 'Four')).toContain('“Four”, which the library does not have yet');
  await bring(club, 'bob', '/chart import name:Four rows:1-6 [roll on One]');
  await club.script('alice: press Confirm');
  expect((await club.roll('One')).text.match(/Then \w+/g)).toEqual(['Then Two', 'Then Three', 'Then Four']);
});

test('a game keeps a chart’s columns and the charts that it leads to, through its export too', async () => {
  const club = await clubWith({ Wound: '1-6 Old', Combat: 'd6,1:1,2:1,Effect\n1+,AR,DR,[roll on Wound]' });
  await club.game('free');
  await club.roll('Combat column:1:1');
  await club.script('alice: /chart import name:Wound rows:1-6 New\nalice: press Confirm');
  const file = fileIn(await club.run('umpire', '/game export complete:true'), '.json');
  const there = { guild: 'other', channel: 'theirs' };
  await club.script('carol: /game import', { ...there, ...attached('game.json', file.bytes) });
  expect((await club.run('carol', '/chart roll chart:Combat attack:5 defence:2', there)).text).toMatch(
    /Combat: DR.*Then Wound\nOld/s,
  );
});

test('an open roll stops short of a secret chart, whose own roll shows one cell alone', async () => {
  const club = await clubWith({ Patrol: '1-6 [roll on Traps]' });
  await bring(club, 'bob', '/chart import name:Traps secret:true rows:d6,1:1,2:1,4:1; 1+,Wire,Mine,Ambush');
  await bring(club, 'bob', '/chart import name:Plot secret:true rows:1-6 Treachery');
  await bring(club, 'bob', '/chart import name:Spy rows:1-6 [roll on Plot]');
  expect((await club.roll('Spy secret:true')).text).toContain('Treachery');
  await club.roll('Spy');
  await club.run('carol', '/chart roll chart:Spy secret:true');
  expect((await club.press('carol', 'Roll on Plot')).text).toContain('only its author can');
  await club.roll('Traps attack:9 defence:1 shift:-1');
  expect(await club.suggest('carol', '/chart roll chart:Traps column:')).toEqual([]);
  expect(club.discord.everShownTo('carol')).toContain('Mine');
  expect(club.discord.everShownTo('carol')).not.toMatch(/Treachery|Wire|Ambush|4:1|highest/);
});
