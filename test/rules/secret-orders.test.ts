// In a sequence of play too, a secret order leaves no sign for a side that is told nothing.
import { describe, expect, test } from 'vitest';
import { Club } from '../support/club.ts';
import { expectNoSign } from '../support/leaks.ts';

const EPIC = `alice: /game new rules:epic scenario:air-assault
  alice: /game join seat:Red
  bob: /game join seat:Blue
  alice: /game start`;
const BOMBER = `alice: /game new rules:bomber scenario:short-raid
  alice: /game join
  bob: /game join
  alice: /game start`;

const gameOf = async (club) => (await club.head()).game;
const bluesOrders = async (club) =>
  (await gameOf(club)).board.state.plans
    .filter(({ seat }) => seat === 'Blue')
    .flatMap(({ orders }) => Object.values(orders));
const policies = async (club) => (await gameOf(club)).standing.map(({ seat, policy, value }) => [seat, policy, value]);

describe('in NetEpic', { timeout: 60_000 }, () => {
  test('a secret order leaves the other side’s undo free, and outlasts it', async () => {
    const club = await expectNoSign(
      `${EPIC}
      ?bob: /epic order unit:Ox order:advance
      alice: /epic ready confirm:true
      ?bob: /epic order unit:Mule order:charge
      ?bob: /epic standing initiative:second
      alice: /game status
      alice: /game undo
      alice: /game log`,
      ['alice'],
    );
    expect(club.discord.everShownTo('alice')).toContain('Red takes back 1 step');
    expect(await bluesOrders(club)).toEqual(['advance', 'charge']);
    expect(await policies(club)).toEqual([['Blue', 'initiative', 'second']]);
  });

  test('it is taken back in secret, step by step', async () => {
    const club = await expectNoSign(
      `${EPIC}
      ?bob: /epic standing initiative:second
      ?bob: /epic order unit:Ox order:advance
      ?bob: /epic order unit:Ox order:charge
      ?bob: /epic standing initiative:ask
      ?bob: /game undo steps:2
      alice: /game log`,
      ['alice'],
    );
    expect(await bluesOrders(club)).toEqual(['advance']);
    expect(await policies(club)).toEqual([['Blue', 'initiative', 'second']]);
  });

  test('it cannot be taken back freely once the bot has played on', async () => {
    const club = await Club.open();
    await club.script(`${EPIC}
      bob: /epic ready confirm:true
      bob: /epic order unit:Ox order:charge
      alice: /orders standing decision:any answer:bot`);
    expect((await gameOf(club)).board.state.agenda[0].kind).not.toBe('orders');
    expect((await club.run('bob', '/game undo')).text).toContain('That takes consent');
  });

  test('it goes with an undo that changes its seat’s units', async () => {
    const club = await expectNoSign(
      `${EPIC}
      bob: /epic ready confirm:true
      ?bob: /epic order unit:Ox order:charge
      alice: /game undo
      bob: press Agree`,
      ['alice'],
    );
    expect(await bluesOrders(club)).toEqual([]);
  });

  test('alone against a bot, undoing the autopilot takes back the moves that it made', async () => {
    const club = await Club.open();
    await club.script(EPIC.replace('bob: /game join seat:Blue', 'alice: /game bot'));
    const { board } = await gameOf(club);
    await club.script('alice: /epic standing autopilot:true');
    expect((await gameOf(club)).board).not.toEqual(board);
    await club.script('alice: /game undo');
    expect((await gameOf(club)).board).toEqual(board);
  });
});

describe('in Bomber', { timeout: 60_000 }, () => {
  test('a request to undo outlasts secret orders, which stand', async () => {
    const club = await expectNoSign(
      `${BOMBER}
      alice: /bomber standing grounded:true
      bob: /game undo
      ?bob: /bomber standing hold-fire:true
      ?bob: /bomber fly to:target confirm:true
      alice: /game status
      alice: press Agree
      alice: /game log`,
      ['alice'],
    );
    expect(club.discord.everShownTo('alice')).toContain('Blue rewinds 1 step');
    expect((await policies(club)).map(([seat, policy]) => `${seat} ${policy}`)).toEqual([
      'Blue holdFire',
      'Blue queued',
    ]);
  });

  test('undo does not bring back a secret order that was cleared', async () => {
    const club = await Club.open();
    await club.script(`${BOMBER}
      alice: /bomber standing grounded:true
      bob: /bomber autopilot to:target
      bob: /orders clear
      alice: /game undo`);
    expect(await policies(club)).toEqual([]);
  });
});
