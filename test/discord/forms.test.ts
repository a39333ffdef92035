import { ComponentType } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { ButtonIds } from '../../src/discord/button-ids.ts';
import { rowsOf } from '../../src/discord/components.ts';
import { Club } from '../support/club.ts';

/** Posts a message with one choice, as any report might. */
async function offer(club, choice) {
  const components = await rowsOf([{ label: 'Try…', input: {}, ...choice }], undefined, new ButtonIds(undefined));
  const { id } = club.discord.names.channels.find(({ name }) => name === 'table');
  await fetch(`${club.discord.apiUrl}/v10/channels/${id}/messages`, {
    method: 'POST',
    headers: {
      authorization: `Bot ${club.discord.token}`,
      'content-type': 'application/json',
      'user-agent': 'DiscordBot (test, 1)',
    },
    body: JSON.stringify({ content: 'Choose', components }),
  });
}

async function open(club, user, choice) {
  await offer(club, choice);
  return controls(await club.press(user, 'Try…'));
}

const controls = ({ modal }) => modal.components.map(({ component }) => component);
const labels = ({ options }) => options.map(({ label }) => label);

async function patrol() {
  const club = await Club.open();
  await club.game('tgw');
  await club.script(`
    alice: /tgw add profile:scout name:Camel
    bob: /tgw add profile:scout name:Albatros
    bob: /tgw add profile:scout name:Pfalz`);
  return club;
}

test('a unit is a menu of those that fit, and text once there are more than a menu holds', async () => {
  const club = await patrol();
  const choice = { command: 'tgw dogfight', form: ['aircraft', 'target', 'range'] };
  const [mine, theirs, range] = await open(club, 'alice', choice);
  expect([labels(mine), labels(theirs)]).toEqual([['Camel'], ['Albatros', 'Pfalz']]);
  expect(range.type).toBe(ComponentType.TextInput);

  await club.script(
    'bob: /tgw add profile:scout name:Fokker count:12\nbob: /tgw add profile:scout name:Roland count:12',
  );
  expect((await open(club, 'alice', choice))[1].type).toBe(ComponentType.TextInput);
});

test('a mistake reopens the form with all that was entered, even after a restart', async () => {
  const club = await patrol();
  await open(club, 'alice', { command: 'tgw dogfight', form: ['target', 'range', 'odds'] });
  const refusal = await club.submit('alice', { target: 'Pfalz', range: 'sux', odds: 'yes' });
  expect(refusal.text).toContain('must be a number');
  await club.restart();
  const [target, range, odds] = controls(await club.press('alice', 'Correct it'));
  expect(target.options.filter((option) => option.default)).toMatchObject([{ label: 'Pfalz' }]);
  expect([range.value, odds.default]).toEqual(['sux', true]);
});

test('fixed choices are radio buttons, and a box left unticked means no', async () => {
  const club = await Club.open();
  const choice = {
    command: 'game new',
    input: { rules: 'free', pace: 'live', umpire: true },
    form: ['pace', 'umpire'],
  };
  const [pace, umpire] = await open(club, 'alice', choice);
  expect([pace.type, umpire.type]).toEqual([ComponentType.RadioGroup, ComponentType.Checkbox]);
  await club.submit('alice', { umpire: 'no' });
  expect((await club.head()).game).toMatchObject({ umpires: [], options: { pace: 'live' } });
});

test('a user is picked, and a file is uploaded', async () => {
  const club = await Club.open();
  await club.game('free');
  await open(club, 'alice', { command: 'game handover', input: { role: 'Red' }, form: ['to'] });
  await club.submit('alice', { to: 'carol' });
  expect(JSON.stringify((await club.head()).game)).toContain(club.discord.userId('carol'));

  await club.run('bob', '/deck import');
  await club.press('bob', 'Upload it');
  const file = { name: 'Weather.csv', bytes: Buffer.from('Name,Count\nFog,3\nRain,1') };
  expect((await club.submit('bob', {}, { files: { file } })).text).toContain('Save this deck as “Weather”?');
});

test('a menu’s entry clears the menu and gives a button, so its form can be cancelled and opened again', async () => {
  const club = await Club.open();
  await offer(club, { command: 'roll', form: ['dice'], menu: 'More…' });
  const menu = club.discord.seenBy('alice').at(-1);
  const [opener] = (await club.press('alice', 'Try…')).messages;
  expect(club.discord.pickedIn('alice', menu)).toBeUndefined();
  expect(club.discord.messageFor('alice', menu.id).text).toBe('Choose\n[Try…]');
  for (const _ of ['cancelled', 'sent'])
    expect((await club.press('alice', 0, { message: opener })).modal).toBeDefined();
  expect((await club.submit('alice', { dice: '2d6' })).text).toContain('2d6');
});
