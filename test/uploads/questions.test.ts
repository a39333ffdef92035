import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { attached, bring, fileIn } from './support.ts';

const NUMBERED = attached('Orders.csv', 'Number,Name\n2,Advance\n3,Hold\n6,Retire');

test('a question is answered from a menu, after a restart too, and the preview redraws', async () => {
  const club = await Club.open();
  const asked = await club.run('alice', '/deck import', NUMBERED);
  expect(asked.private).toBe(true);
  expect(asked.text).toContain('Is “Number” a count?');
  await club.restart();
  expect((await club.press('alice', 'No count')).text).toMatch(/A deck of 3 cards.*1× Advance · Number: 2/s);
  await club.press('alice', 'Answer again');
  const preview = await club.press('alice', 'Number: 2, 3, 6');
  expect(preview.text).toContain('A deck of 11 cards');
  expect(preview.messages.map(({ id }) => id)).toEqual(asked.messages.map(({ id }) => id));
  await club.press('alice', 'Confirm');
  expect((await club.run('bob', '/library show name:Orders')).text).toContain('6× Retire');
});

test('a card is shown as it was previewed, wherever it is shown', async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:free\nalice: /game join\nalice: /game start');
  const file =
    'Name,Count,Description,Effect,Cost\nEngine hit,1,Oil sprays,Max speed -2,1\nEngine hit,1,Oil sprays,Max speed -2,4';
  const card = 'Engine hit: Oil sprays [Max speed -2] · Cost: 4';
  await bring(club, 'alice', '/deck import', attached('Hits.csv', file));
  for (const line of ['/library show name:Hits', '/deck show deck:Hits', '/deck draw deck:Hits count:2', '/hand'])
    expect((await club.run('alice', line)).text, line).toContain(card);
  expect((await club.run('alice', '/deck reveal card:Engine hit')).text).toContain('could be');
  expect((await club.run('alice', '/deck discard card:Cost: 4 open:true')).text).toContain(card);
  expect((await club.run('bob', '/deck show deck:Hits')).text).toContain(card);
});

test('a roster’s own columns stay with its units', async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:tgw\nalice: /game join');
  await bring(club, 'alice', '/roster import', attached('Flight.csv', 'Name,Qty,Points\nCamel,2,45'));
  expect((await club.run('bob', '/game status')).text).toMatch(/Camel 2: .* · Points: 45/);
  expect(String(Buffer.from(fileIn(await club.run('alice', '/roster export'), '.csv').bytes))).toMatch(
    /\[Points\].*,45/s,
  );
});

test('in a game of free play, no other rules are assumed', async () => {
  const club = await Club.open();
  await club.script('alice: /game new rules:free');
  const asked = await club.run('alice', '/roster import', attached('Fleet.csv', 'Name,Speed\nFrigate,30'));
  expect(asked.text).toMatch(/A roster of 1 row for Free play/);
});

test('a scenario can be started by its title', async () => {
  const club = await Club.open();
  const ours = fileIn(await club.run('alice', '/scenario export scenario:tgw dogfight'), '.yaml');
  const text = String(Buffer.from(ours.bytes)).replace(/^title: .*/m, 'title: Essen two');
  await bring(club, 'alice', '/scenario import', attached('v2.yaml', text));
  expect((await club.run('alice', '/game new rules:tgw scenario:essen two')).text).toMatch(/New game: .*Essen two/);
});
