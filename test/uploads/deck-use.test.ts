import { expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { attached, bring, fileIn } from './support.ts';

const deckFile = (row) => attached('ours.csv', `name,count,text,effect\n${row}`);
const decksIn = async (club) => (await club.head()).game.board.decks.map(({ name, role }) => `${name}: ${role}`);

async function raid() {
  const club = await Club.open();
  await club.game('bomber');
  await bring(club, 'alice', '/roster import name:Squadron units:lancaster: Apple');
  return club;
}

test('an umpire’s own damage cards apply themselves as ours do', async () => {
  const club = await raid();
  await bring(club, 'umpire', '/deck import', deckFile('Direct hit,4,Nothing is left,destroy'));
  expect((await club.run('alice', '/deck use deck:ours as:damage')).text).toContain('Only the umpire');
  await club.script('umpire: /deck use deck:ours as:damage');
  expect(await decksIn(club)).toEqual(['Gremlin: gremlin', 'ours: damage']);
  const status = async () => (await club.run('bob', '/game status')).text;
  expect(await status()).not.toMatch(/Apple.*(lost|down|destroyed)/i);
  await club.script('umpire: /deck deal deck:ours unit:Apple');
  expect(await status()).toMatch(/Apple.*(lost|down|destroyed)/i);
});

test('a card with text alone is dealt unseen, and left to the umpire', async () => {
  const club = await raid();
  await bring(club, 'umpire', '/deck import secret:true', deckFile('Thermos spilt,4,Cocoa everywhere,'));
  await club.script('umpire: /deck use deck:ours as:gremlin\numpire: /deck deal deck:ours unit:Apple');
  expect(club.discord.everShownTo('alice')).toContain('Cocoa everywhere');
  expect(club.discord.everShownTo('umpire')).toContain('Thermos spilt: For the umpire to apply');
  expect((await club.run('bob', '/deck export deck:ours')).text).toContain('is secret');
  expect(club.discord.everShownTo('bob')).not.toContain('Thermos');
});

test('an effect outside the vocabulary is named, and a corrected file takes its place', async () => {
  const club = await raid();
  expect((await club.run('umpire', '/deck import', deckFile('Hole,1,Big,strcture'))).text).toContain(
    'No rules know the effect of “Hole”',
  );
  await club.press('umpire', 'Confirm');
  expect((await club.run('umpire', '/deck use deck:ours as:damage')).text).toMatch(
    /The card “Hole”: “strcture” is not the effect/,
  );
  await bring(club, 'umpire', '/deck import', deckFile('Hole,1,Big,structure'));
  await club.script('umpire: /deck use deck:ours as:damage');
  expect(await decksIn(club)).toEqual(['Gremlin: gremlin', 'ours: damage']);
});

test('our own deck can be downloaded, brought back unchanged and used', async () => {
  const club = await raid();
  const [before] = (await club.head()).game.board.decks;
  const { name, bytes } = fileIn(await club.run('umpire', '/deck export deck:Damage'), '.csv');
  await bring(club, 'umpire', '/deck import', attached(name, bytes));
  await club.script('umpire: /deck use deck:damage as:damage');
  expect((await club.head()).game.board.decks.at(-1)).toEqual({ ...before, name: 'damage' });
});

test('with no umpire the other players must agree, and to the very deck that is used', async () => {
  const club = await Club.open();
  await bring(club, 'alice', '/deck import', deckFile('Scratch,4,,none'));
  await club.script('alice: /game new rules:bomber\nalice: /game join\nbob: /game join\nalice: /game start');
  const [message] = (await club.run('alice', '/deck use deck:ours as:damage')).messages;
  await bring(club, 'alice', '/deck import', deckFile('Doom,4,,destroy'));
  expect((await club.press('bob', 'Agree', { message })).text).toContain('has changed since');
  expect(await decksIn(club)).toContain('Damage: damage');
  await club.script('alice: /deck use deck:ours as:damage\nbob: press Agree');
  expect(await decksIn(club)).toEqual(['Gremlin: gremlin', 'ours: damage']);
});

async function withEvents(secret) {
  const club = await Club.open();
  await club.script('alice: /game new rules:free\nalice: /game join\nbob: /game join\nalice: /game start');
  await bring(club, 'bob', `/deck import name:Events secret:${secret} cards:3x Fgo`);
  return club;
}

test('a corrected deck replaces the game’s, once those who hold its cards agree', async () => {
  const club = await withEvents(false);
  await club.script('alice: /deck draw deck:Events');
  await bring(club, 'bob', '/deck import name:Events cards:3x Fog');
  await club.press('bob', 'Add it to the game here');
  await club.press('bob', 'Replace it');
  expect((await club.run('alice', '/hand')).text).toContain('Fgo');
  await club.script('alice: press Agree');
  expect((await club.run('alice', '/deck show deck:Events')).text).toMatch(/3 in the pile.*3× Fog/s);
});

test('the host may remove another’s deck only if it is open, and nobody else holds its cards', async () => {
  const refusal = 'Only Blue, who brought it, or the umpire';
  expect((await (await withEvents(true)).run('alice', '/deck remove deck:Events')).text).toContain(refusal);
  const club = await withEvents(false);
  await club.script('bob: /deck draw deck:Events');
  expect((await club.run('alice', '/deck remove deck:Events')).text).toContain(refusal);
  await club.script('bob: /deck discard card:Fgo');
  expect((await club.run('alice', '/deck remove deck:Events')).text).toContain('removes the deck Events');
  expect((await club.run('bob', '/deck show deck:Events')).text).toContain('no decks yet');
});
