import { expect, test } from 'vitest';
import { withTags } from '../../src/engine/tags.ts';
import { Club } from '../support/club.ts';

async function againstBot(scenario) {
  const club = await Club.open();
  await club.script('alice: /help\nalice: press Play against a bot');
  await club.submit('alice', { scenario });
  await club.press('alice', 'Start');
  return club;
}

const buttonsOf = ({ messages }) =>
  messages
    .at(-1)
    .body.components.flatMap(({ components }) => components)
    .filter(({ label }) => label);

test('a nudge that is not allowed is greyed, so the others stay under the thumb', async () => {
  const club = await againstBot('Trench raid');
  const slowest = buttonsOf(await club.press('alice', 'Steer'));
  const greyed = (buttons) => buttons.filter(({ disabled }) => disabled).map(({ label }) => label);
  expect(greyed(slowest)).toEqual(['Shorter 3″', 'Shorter 0.5″']);
  // From 12″ to 30″.
  for (let taps = 0; taps < 5; taps++) await club.press('alice', 'Further 3″');
  const fastest = buttonsOf(await club.press('alice', 'Further 3″'));
  expect(greyed(fastest)).toEqual(['Further 3″', 'Further 0.5″']);
  expect(fastest.map(({ label }) => label)).toEqual(slowest.map(({ label }) => label));
  expect(club.discord.faults).toEqual([]);
});

test('a button gives the map’s tag for a unit whose name does not begin with it', async () => {
  const club = await againstBot('Trench raid');
  const offered = club.discord.channelMessages().at(-1).buttons;
  expect(offered).toEqual(expect.arrayContaining(['Head for Shell dump (SD)', 'Head for Riflemen']));
  expect(offered.join()).toContain('Strafe North gun (NG): hits on');
  expect((await club.press('alice', 'Steer')).text).toContain('[Head for Fuel dump (FD)]');
});

test('a name is tagged whole, whatever it is made of', () => {
  const names = ['Old Guard', 'Old Guard Lancers', 'Guns (heavy) +1'];
  const units = names.map((name, index) => ({ id: `~${index}`, name, tag: `X${index}X` }));
  const labels = ['Old Guard: charge Old Guard Lancers', 'Fire at Guns (heavy) +1', 'Old Guardhouse'];
  expect(
    withTags(
      labels.map((label) => ({ label })),
      units,
    ).map(({ label }) => label),
  ).toEqual(['Old Guard (X0X): charge Old Guard Lancers (X1X)', 'Fire at Guns (heavy) +1 (X2X)', 'Old Guardhouse']);
});

test('/game status leads to the moves without copying their buttons', async () => {
  const club = await againstBot('Trench raid');
  const status = await club.run('alice', '/game status');
  expect(status.text).toContain('Next: British to fly Bristol');
  expect(buttonsOf(status).map(({ label }) => label)).toEqual(['Your move']);
  await club.press('alice', 'Your move');
  await club.press('alice', 'Confirm');
  expect(club.discord.channelMessages().at(-1).text).toContain('Next: British to fly RE8');
});

test('NetEpic says that orders are final when the other side has already sealed', async () => {
  const club = await againstBot('Interception');
  expect((await club.press('alice', 'Review and seal')).text).toContain('these are final');
});

test('after a game against a bot, no button asks for its consent, and one form makes the next', async () => {
  const club = await againstBot('Trench raid');
  await club.script('alice: /game concede\nalice: press Concede');
  const { text } = await club.press('alice', 'Battle report');
  expect(text).toContain('Export: Trench raid');
  expect(text).not.toContain('Ask for a complete export');
  await club.press('alice', 'Another game');
  await club.submit('alice', { scenario: 'Skirmish' });
  expect((await club.press('alice', 'Start')).text).toContain('Skirmish at Tanner’s Mill begins');
});

test('a player with an opponent can ask for a complete export', async () => {
  const club = await Club.open();
  await club.game('free');
  expect((await club.run('alice', '/game export')).text).toContain('[Ask for a complete export]');
});
