import { expect, test } from 'vitest';
import { MOST_ITEMS, MOST_ITEMS_EACH, MOST_PENDING, MOST_PENDING_EACH } from '../../src/games/library/catalogue.ts';
import { Library } from '../../src/games/library/library.ts';
import { Holdings } from '../../src/games/storage/holdings.ts';
import { Store } from '../../src/store/store.ts';
import { Club } from '../support/club.ts';
import { attached, bring, fileIn } from './support.ts';

const EVENTS = attached('Club_events.csv', 'Card;Qty;Text\r\nFog;2;Nobody sees\r\nBöe;1;@everyone **duck**\r\n');
const listed = async (club, context) => (await club.run('bob', '/library list', context)).text;

test('an upload is shown back privately, and saved only on confirmation, even after a restart', async () => {
  const club = await Club.open();
  const preview = await club.run('alice', '/deck import', EVENTS);
  expect(preview.private).toBe(true);
  expect(preview.text).toMatch(
    /A deck of 3 cards.*2× Fog: Nobody sees.*1× Böe: @everyone \*\*duck\*\*.*“Club events”/s,
  );
  expect(await listed(club)).toContain('0 items');
  await club.restart();
  const message = preview.messages.at(-1);
  expect((await club.press('alice', 'Confirm', { message })).text).toContain('“Club events” is in the library');
  expect((await club.press('alice', 'Confirm', { message })).text).toContain('already in the library');
  expect(await listed(club)).toMatch(/1 item.*Club events/s);
  expect(await listed(club, { guild: 'other', channel: 'theirs' })).toContain('0 items');
  expect(club.discord.channelMessages('table')).toEqual([]);
});

test('a cancelled upload cannot be confirmed', async () => {
  const club = await Club.open();
  const message = (await club.run('alice', '/deck import', EVENTS)).messages.at(-1);
  await club.press('alice', 'Cancel');
  expect((await club.press('alice', 'Confirm', { message })).text).toContain('no longer waiting');
});

test('a deck can be pasted into a form', async () => {
  const club = await Club.open();
  await club.run('alice', '/deck import');
  await club.press('alice', 'Paste it');
  await expect(club.submit('alice', { cards: 'Holed' })).rejects.toThrow(/Name/);
  const preview = await club.submit('alice', { name: 'Pasted', cards: 'Name\tCount\nHoled\t3\nFire\t1' });
  expect(preview.text).toMatch(/3× Holed\n1× Fire/);
});

test('only its author or a manager may change an item', async () => {
  const club = await Club.open();
  await bring(club, 'alice', '/deck import name:Events', EVENTS);
  expect((await club.run('bob', '/deck import name:events cards:Rain')).text).toContain('somebody else’s');
  expect((await club.run('bob', '/library remove name:Events')).text).toContain('Only its author or a server manager');
  expect(await club.suggest('bob', '/library remove name:')).toEqual([]);
  await bring(club, 'alice', '/deck import name:Events cards:Hail');
  expect((await club.run('bob', '/library show name:Events')).text).toContain('1× Hail');
  club.discord.makeManager('carol');
  await club.script('carol: /library remove name:Events\ncarol: press Remove it');
  expect(await listed(club)).toContain('0 items');
});

test('nothing that a forgotten member brought stays in the database', async () => {
  const rows = new Map();
  const wrapAdapter = (adapter) => ({
    ...adapter,
    setMany: (written) => adapter.setMany(written).then(() => written.map(({ key, value }) => rows.set(key, value))),
    delete: (key) => adapter.delete(key).then(() => rows.delete(key)),
  });
  const club = await Club.open({ wrapAdapter });
  await bring(club, 'alice', '/deck import name:Events cards:Hail');
  await bring(club, 'alice', '/deck import name:Plots cards:Spy secret:true');
  await club.script('alice: /deck import name:Draft cards:Mutiny');
  await bring(club, 'bob', '/deck import name:Weather cards:Fog');
  const traces = ['Events', 'Hail', 'Plots', 'Spy', 'Draft', 'Mutiny', club.discord.userId('alice')];
  const left = () => traces.filter((trace) => [...rows.values()].join().includes(trace));
  expect(left()).toEqual(traces);
  await club.script('alice: /me forget\nalice: press Forget me');
  expect(left()).toEqual([]);
  expect(await listed(club)).toMatch(/1 item.*Weather/s);
});

test('a confirmation never replaces an item that its preview did not mention', async () => {
  const club = await Club.open();
  club.discord.makeManager('carol');
  await club.run('carol', '/deck import name:Events cards:Rain');
  await bring(club, 'alice', '/deck import name:Events cards:Hail');
  expect((await club.press('carol', 'Confirm')).text).toContain('has been saved as “Events” since');
});

test('editing or removing a deck leaves a running game’s copy alone', async () => {
  const club = await Club.open();
  await club.game('free');
  expect((await bring(club, 'umpire', '/deck import name:Events', EVENTS)).text).toContain('New deck: Events, 3 cards');
  const { decks } = (await club.head()).game.board;
  await bring(club, 'umpire', '/deck import name:Events cards:9x Hail');
  await club.script('umpire: /library remove name:Events\numpire: press Remove it');
  expect((await club.head()).game.board.decks).toEqual(decks);
  const file = fileIn(await club.run('alice', '/deck export deck:Events'), '.csv');
  expect(String(file.bytes)).toBe(
    '\ufeffname,count,text,effect\r\nFog,2,Nobody sees,\r\nBöe,1,"\'@everyone **duck**",\r\n',
  );
});

test('the largest deck is shown back within Discord’s limits', async () => {
  const club = await Club.open();
  const rows = Array.from({ length: 500 }, (_, index) => `Card ${index},4,${'word '.repeat(99)}`);
  const preview = await club.run('alice', '/deck import', attached('big.csv', ['name,count,text', ...rows].join('\n')));
  expect(String(fileIn(preview, '.txt').bytes)).toContain('4× Card 499');
  expect((await club.press('alice', 'Confirm')).text).toContain('“big” is in the library');
});

function bareLibrary() {
  const records = new Map();
  const store = new Store({
    get: async (key) => records.get(key),
    setMany: async (rows) => void rows.map(({ key, value }) => records.set(key, value)),
    delete: async (key) => records.delete(key),
  });
  const library = new Library(store, new Holdings(store, undefined));
  let ids = 0;
  async function hold(user, manager = false) {
    const [member, id] = [{ guild: 'club', user, manager }, String(ids++)];
    await library.hold(
      member,
      { id, kind: 'deck', name: `Deck ${id}`, author: user, secret: false },
      { kind: 'deck', cards: [] },
    );
    return () => library.confirm(member, id, undefined);
  }
  return { library, hold, kept: () => [...records.keys()].filter((key) => key.startsWith('library-')).length };
}

test('unconfirmed uploads are bounded, and those that give way are deleted', async () => {
  const { hold, kept } = bareLibrary();
  const [first] = await Promise.all(Array.from({ length: 10 }, () => hold('alice')));
  expect(kept()).toBe(MOST_PENDING_EACH);
  await expect(first()).rejects.toThrow('no longer waiting');
  await Promise.all(Array.from({ length: 50 }, (_, user) => hold(`user ${user}`)));
  expect(kept()).toBe(MOST_PENDING);
});

test('a member’s share and the whole library are bounded, even when confirmations race', async () => {
  const { library, hold } = bareLibrary();
  for (let count = 0; count < MOST_ITEMS_EACH; count++) await (await hold('alice'))();
  await expect(hold('alice')).rejects.toThrow('You have 50 items');
  for (let count = MOST_ITEMS_EACH + 1; count < MOST_ITEMS; count++) await (await hold('carol', true))();
  const racing = [await hold('bob'), await hold('dave')];
  const outcomes = await Promise.allSettled(racing.map((confirm) => confirm()));
  expect(outcomes[1].reason.message).toContain('library is full');
  expect(await library.items('club')).toHaveLength(MOST_ITEMS);
});
