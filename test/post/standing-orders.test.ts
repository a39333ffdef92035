import { copyFileSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { queueOrder } from '../../src/engine/standing-orders/giving.ts';
import { tgw } from '../../src/rules/tgw/index.ts';
import { BLUE, position, RED } from '../rules/bomber/positions.ts';
import { Club, temporaryFolder } from '../support/club.ts';
import { Sandbox } from '../support/sandbox.ts';
import { attached } from '../uploads/support.ts';

const SCENARIOS = { bomber: 'short-raid', tgw: 'trench-raid', epic: 'air-assault', awi: 'skirmish' };
const NONE = 'You have no standing orders or queued moves';

/** Alice has the first seat, and the game waits on her. */
async function started(rules) {
  const club = await Club.open();
  await club.script(`umpire: /game new rules:${rules} scenario:${SCENARIOS[rules]} umpire:true
    alice: /game join\nbob: /game join\numpire: /game start`);
  return club;
}

const said = async (club, line, channel) => (await club.script(line, { channel })).text;

describe.each([
  ['bomber', '/bomber autopilot wake:never', 'Blue Lancaster: Autopilot to'],
  ['bomber', '/bomber pursue', 'Blue JU88: Pursuing the nearest rival'],
  ['bomber', '/bomber standing dodge:left', 'Blue Lancaster: Dodge: left'],
  ['tgw', '/tgw standing flying:auto', 'The autopilot flies your aircraft'],
  ['epic', '/epic standing autopilot:true', 'Autopilot, until you lose a model'],
  ['awi', '/awi standing do:hold unit:Legion', 'Legion: hold'],
])('in %s, %s', (rules, command, line) => {
  test('is listed for its seat alone, and ended by a button or by /orders clear', async () => {
    const club = await started(rules);
    await club.script(`bob: ${command}`);
    for (const view of ['/hand', '/orders show']) {
      expect(await said(club, `alice: ${view}`)).not.toContain(line);
      expect(await said(club, `bob: ${view}`)).toContain(line);
    }
    expect((await club.press('bob', `End: ${line}`)).text).toContain(NONE);
    expect(await said(club, `bob: ${command}\nbob: /orders clear`)).toContain(NONE);
    expect((await club.head()).game.standing).toEqual([]);
  });
});

test('a button ends only its own order, and clearing never leaves more to the bot', async () => {
  const club = await started('epic');
  await club.script(`bob: /epic standing chaos:ask initiative:second
    bob: /orders standing decision:fire answer:bot
    bob: /orders queue move:epic pass\nbob: /orders queue move:epic pass`);
  const { text } = await club.press('bob', 'End: /epic pass');
  expect(text).toMatch(/Initiative: second.*Each fire decision/s);
  expect((await club.head()).game.queued).toHaveLength(1);
  await club.script('bob: /orders clear');
  expect((await club.head()).game).toMatchObject({ queued: [], standing: [{ policy: 'chaos', value: 'ask' }] });
});

test('what the bot does with no order is listed too', async () => {
  expect(await said(await started('tgw'), 'bob: /orders show')).toContain('Troops fire at the best target');
});

test.each(['/tgw standing flying:auto', '/orders standing decision:fly answer:bot'])(
  'a move made by %s is marked, and one made by hand is not',
  async (command) => {
    const club = await started('tgw');
    await club.takeTurn();
    expect(club.discord.everShownTo('bob')).not.toContain('The bot played');
    await club.script(`bob: ${command}\nalice: /orders standing decision:any answer:default`);
    expect(club.discord.everShownTo('alice')).toContain('The bot played for German');
  },
);

test('a substitute is sent the orders that come with the seat, and the table is not', async () => {
  const club = await started('awi');
  await club.script(`bob: /awi standing do:withdraw unit:Legion
    bob: /game handover role:Crown to:carol\ncarol: press Agree`);
  expect(club.discord.everShownTo('carol')).toMatch(/The bot still plays for Crown.*Legion: withdraw/s);
  expect(club.discord.everShownTo('alice')).not.toMatch(/still plays|Legion: withdraw/);
});

test('undo takes back a standing order, and does not revive one that was cleared', async () => {
  const club = await started('bomber');
  await club.script('bob: /bomber standing dodge:left\nbob: /bomber standing dodge:right\nbob: /game undo');
  expect(await said(club, 'bob: /orders show')).toContain('Dodge: left');
  await club.script('bob: /bomber standing dodge:right\nbob: /orders clear\nbob: /game undo');
  expect(await said(club, 'bob: /orders show')).toContain(NONE);
});

test('the bot of a seat that has conceded cannot be cleared', async () => {
  const club = await Club.open();
  await club.script(`alice: /game new rules:bomber scenario:short-raid
    alice: /game join\nbob: /game join\ncarol: /game join\nalice: /game start\ncarol: /game concede`);
  if (club.discord.canPress('carol', 'Concede')) await club.press('carol', 'Concede');
  expect(await said(club, 'carol: /orders show')).toContain('Every decision: a bot decides');
  expect(club.discord.canPress('carol', 'End:')).toBe(false);
  expect((await club.run('carol', '/orders clear')).text).toContain('has conceded');
});

describe('queued moves', () => {
  function queued() {
    const game = new Sandbox(tgw, { seats: ['Red', 'Blue'] });
    game.do('Red', 'add', { name: 'Camel' });
    game.do('Blue', 'add', { name: 'Camel Killer' });
    game.do('Red', 'speed', { aircraft: 'Camel', speed: 18 });
    game.done('Red');
    game.change({ user: 'Red' }, (session) => queueOrder(session, 'tgw speed aircraft:Camel speed:20', 'involved'));
    game.do('Blue', 'speed', { aircraft: 'Camel Killer', speed: 18 });
    return game;
  }

  test('stay when a unit with a like name moves', () => expect(queued().game.queued).toHaveLength(1));

  test('are cancelled by a shot at the unit, even one that misses', () => {
    const game = queued();
    const before = game.unit('Camel');
    game.do('Blue', 'dogfight', { aircraft: 'Camel Killer', target: 'Camel', range: 4, rolled: '1 1 1 1' });
    expect([game.unit('Camel'), game.game.queued]).toEqual([before, []]);
  });

  test('are not cancelled by a secret order against the unit, which that would give away', () => {
    const game = position({ [BLUE]: ['C5 E'], [RED]: ['K5 E'] });
    game.change({ user: 'Red' }, (session) => queueOrder(session, 'bomber fly path:3', 'involved'));
    game.do('Blue', 'pursue', { target: RED });
    expect(game.game.queued).toHaveLength(1);
  });
});

// The folder was written by the first release, and is never remade.
describe.each([
  [
    'bomber',
    /Red Lancaster: Next move: 2 R/,
    /Autopilot to Eisenfeld, speed 7, height 7; wakes you for damage.*Blue JU88: Pursuing/s,
  ],
  ['tgw', /waits for your troops.*tgw done/s, /autopilot flies your aircraft.*Aircrew make their best attacks/s],
  ['epic', /Each fire decision: a bot decides/, /Initiative: second.*Cards: ask.*Autopilot.*Flak: snap fire hold/s],
  ['awi', /You have no standing orders/, /33rd Foot: advance, fire, to B4.*Legion: advance, fire, to B4/s],
])('the orders in a game of %s stored in format 1', (rules, alices, bobs) => {
  const stored = (name) => new URL(`format-1-orders/${name}`, import.meta.url);

  async function checkAndPlay(club, channel) {
    expect(await said(club, 'alice: /orders show', channel)).toMatch(alices);
    expect(await said(club, 'bob: /orders show', channel)).toMatch(bobs);
    await club.script('alice: /orders standing decision:any answer:bot', { channel });
    const { seats } = (await club.head(channel)).game;
    expect(club.discord.everShownTo('alice')).toContain(`The bot played for ${seats[1].name}`);
  }

  async function reopened() {
    const database = `${temporaryFolder()}/games.sqlite`;
    copyFileSync(stored('games.sqlite'), database);
    const club = await Club.open({ database: `sqlite://${database}`, standIn: { seed: undefined }, start: false });
    for (const user of ['umpire', 'alice', 'bob']) club.discord.userId(user);
    club.discord.channelId(rules);
    await club.start();
    return club;
  }

  test('play on from the database', async () => checkAndPlay(await reopened(), rules));

  test('can be cleared, and stay so after a rewind to an old board', async () => {
    const club = await reopened();
    await club.script('bob: /orders clear\numpire: /umpire rewind', { channel: rules });
    await club.restart();
    expect(await said(club, 'bob: /orders show', rules)).not.toMatch(/Autopilot|autopilot|Pursuing|snap fire hold|B4/);
    expect(JSON.stringify((await club.head(rules)).game.board)).not.toMatch(/autopilot|ranks|"flying":/);
  });

  test('play on from an export', async () => {
    const club = await Club.open();
    await club.script('umpire: /game import', attached('game.json', readFileSync(stored(`${rules}.json`))));
    const [first, second] = (await club.head()).game.seats.map(({ name }) => name);
    await club.script(`alice: /game join seat:${first}\numpire: press Agree
      bob: /game join seat:${second}\numpire: press Agree\nalice: /game resume`);
    await checkAndPlay(club, 'table');
  });
});
