// The whole bot's resident memory, its threads included, while fifty games with maps are played against bots.
import { setTimeout as sleep } from 'node:timers/promises';
import { shippedWith } from '../dist/src/formats/shipped.js';
import { ruleSets } from '../dist/src/rules/index.js';
import { row, scratch, timed } from './measure.mjs';
import { hasGameButtons } from './playthrough.mjs';
import { launch, residentMegabytes, TALLYHO } from './processes.mjs';

const AT_ONCE = 5;
const MOST_TAPS = 300;
const MOST_LOOKS = 500;

const SCENARIOS = ruleSets.flatMap((rules) =>
  shippedWith(rules).scenarios.map(({ name }) => `rules:${rules.name} scenario:${name}`),
);

/** Takes the first suggestion that needs no typing at every decision, to the end. */
async function play(discord, number) {
  const [user, channel] = [`user${number}`, `game${number}`];
  async function live() {
    for (let looks = 0; looks < MOST_LOOKS; looks++) {
      const message = discord.channelMessages(channel).findLast(hasGameButtons);
      if (message) return message;
      await sleep(20);
    }
    throw new Error(`Game ${number} is stuck: ${discord.channelMessages(channel).at(-1)?.text}`);
  }
  const tap = async (label, message) => discord.press(user, label, { channel, message: message ?? (await live()) });
  const offers = async (label) => discord.canPress(user, label, { message: await live() });
  await discord.run(user, `/game new ${SCENARIOS[number % SCENARIOS.length]}`, { channel });
  if (await offers('Join as')) await tap('Join as');
  while (!(await offers('Start'))) await tap('Add a bot');
  await tap('Start');
  let preview;
  for (let taps = 0; taps < MOST_TAPS; taps++) {
    const message = preview ?? (await live());
    if (message.text.includes('The final position')) return;
    let answer = await tap(0, message);
    if (answer.modal) answer = await tap(1, message);
    preview = answer.private ? answer.messages.findLast(hasGameButtons) : undefined;
  }
  throw new Error(`Game ${number} did not end: ${(await live()).text}`);
}

export async function run() {
  const { discord, pid, stop } = await launch(TALLYHO, `sqlite://${scratch}/memory.sqlite`, { strict: true });
  let games = 0;
  const after = [];
  for (const more of [25, 25]) {
    await timed(more, AT_ONCE, () => play(discord, games++));
    after.push(residentMegabytes(pid));
  }
  const [half, all] = after;
  row(
    'Memory after 50 games with maps',
    `${Math.round(all)} MB`,
    `After 25: ${Math.round(half)} MB`,
    all / half,
    'Under 250 MB, and flat',
    all < 250 && all < 1.05 * half,
  );
  await stop();
  await discord.close();
}
