import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { openStore } from '../../src/store/open.ts';
import { recordKind } from '../../src/store/store.ts';
import { Club, temporaryFolder } from '../support/club.ts';

const [channels, heads, pulses] = ['channel', 'game', 'pulse'].map((name) => recordKind({ name, migrations: [] }));

/** The format 1 fixture, whose free game waits on alice, 20 hours later and with `edit` made in that format. */
async function upgraded(edit) {
  const file = `${temporaryFolder()}/games.sqlite`;
  copyFileSync(new URL('../fixtures/format-1/games.sqlite', import.meta.url), file);
  const club = await Club.open({ database: `sqlite://${file}`, standIn: { seed: undefined }, start: false });
  const [, alice] = ['umpire', 'alice', 'bob'].map((user) => club.discord.userId(user));
  const store = await openStore(club.database);
  const { game: id } = await store.read(channels, club.discord.channelId());
  const head = await store.read(heads, id);
  const pulse = await store.read(pulses, 'all/any');
  head.outbox = [];
  edit(head, pulse, alice);
  club.clock.time += 20 * HOUR;
  await store.write(heads.entry(id, head), pulses.entry('all/any', { ...pulse, at: club.clock.now() }));
  await store.close();
  await club.start();
  return club;
}

const said = (club) => club.discord.channelMessages().map(({ text }) => text);

test.each([
  ['runs on', 0, 4],
  // Format 1 announced ten hours from the end of this outage.
  ['is not brought forward by forgetting an outage', 19, 23],
])('a stored deadline %s', async (_how, outageEnded, hoursLeft) => {
  const club = await upgraded((head, pulse) => {
    head.game.options.deadline = 24;
    for (const wait of head.waits) Object.assign(wait, { reminders: 1, remindedAt: wait.since + 12 * HOUR });
    if (outageEnded) pulse.outage = { ended: head.waits[0].since + outageEnded * HOUR, length: 10 * HOUR };
  });
  await club.pass(hoursLeft * HOUR - MINUTE);
  expect(said(club).join()).not.toContain('Deadline: ');
  await club.pass(MINUTE);
  expect(said(club).join()).toContain('Deadline: the default is played for Red');
});

test('a stored request is pinged and reminded, and can be agreed to', async () => {
  const club = await upgraded(({ game }, _pulse, by) => {
    const order = { command: 'game options', input: { option: 'pace', value: 'live' } };
    const summary = 'Red asks to set pace to live';
    const id = String(++game.serial.requests);
    game.requests = [
      { id, by, order, summary, byManager: false, invitee: null, agreed: [], players: true, fleeting: false },
    ];
  });
  await club.pass(DAY);
  const asked = club.discord.channelMessages().filter(({ text }) => text.includes('set pace to live'));
  expect(asked.map(({ pinged }) => pinged)).toEqual([['bob'], ['bob']]);
  await club.press('bob', 'Agree', { message: asked[1] });
  expect((await club.head()).game.options.pace).toBe('live');
});
