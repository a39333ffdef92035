// Answers a second through the real discord.js client, with 50 users asking at once.
import { fileURLToPath } from 'node:url';
import { contest, ms, perSecond, row, scratch, timed } from './measure.mjs';
import { launch, TALLYHO } from './processes.mjs';

const LANES = 50;

/** Each lane is one user in one channel, who gives the lines in rotation. Every answer must be a public one. */
function volley({ discord }, count, where, ...lines) {
  const lanes = Array.from({ length: LANES }, (_, lane) => ({
    given: 0,
    shots: lines.map((line) => discord.prepare(`user${lane}`, line, { channel: `${where}${lane}` })),
  }));
  return () =>
    timed(count, LANES, async (index) => {
      const lane = lanes[index];
      const answer = await lane.shots[lane.given++ % lines.length]();
      // A step that edits the live message gets only a word, which is then deleted.
      if (answer.flags && answer.content !== 'Done.')
        throw new Error(`${lines[0]} was refused: ${JSON.stringify(answer.embeds)}`);
    });
}

export async function run() {
  const bare = await launch(fileURLToPath(new URL('bare-bot.mjs', import.meta.url)));
  const ours = await launch(TALLYHO, `sqlite://${scratch}/client.sqlite`);
  for (const line of ['/game new rules:tgw', '/game join', '/tgw add name:Camel count:4'])
    await volley(ours, LANES, 'game', line)();
  for (const line of ['/game new rules:free', '/game join', '/game start']) await volley(ours, LANES, 'free', line)();
  const drop = '/tgw drop weapon:bomb speed:18';
  // Its few hundred diagrams are kept once drawn, as on a bot that has run for a while.
  await volley(ours, 3000, 'hall', drop)();
  const { floor, filed, drawn, stored, goes, ...quick } = await contest(5, {
    floor: volley(bare, 3000, 'hall', '/bare'),
    '`/roll dice:2d6+1`': volley(ours, 3000, 'hall', '/roll dice:2d6+1'),
    '`/awi activate`': volley(ours, 3000, 'hall', '/awi activate quality:3'),
    filed: volley(bare, 500, 'hall', '/file'),
    drawn: volley(ours, 500, 'hall', drop),
    stored: volley(ours, 3000, 'free', '/roll dice:2d6+1', '/game done'),
    goes: volley(ours, 300, 'game', '/tgw speed aircraft:Camel 1 speed:18', '/game done'),
  });
  const shown = ({ rate, p99 }) => `${perSecond(rate)}, p99 ${ms(p99)}`;
  const beside = `Bare discord.js: ${shown(floor)}`;
  const versus = (name, result, goal, peer = floor, words = beside) =>
    row(name, shown(result), words, result.rate / peer.rate, `${goal}×`, result.rate >= goal * peer.rate);
  for (const [name, result] of Object.entries(quick)) versus(`Quick roll: ${name}`, result, 0.9);
  versus('Quick roll: `/tgw drop`, with its diagram', drawn, 1.5, filed, `Bare, sending 48 KB: ${shown(filed)}`);
  for (const [name, result] of [
    ['Stored command, durable, 50 games', stored],
    ['The same, when every other one begins a go', goes],
  ]) {
    const ratio = result.rate / floor.rate;
    row(name, shown(result), beside, ratio, '0.5×, p99 under 50 ms', ratio >= 0.5 && result.p99 < 50);
  }
  for (const bot of [bare, ours]) {
    await bot.stop();
    await bot.discord.close();
  }
}
