import { expect, test } from 'vitest';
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
