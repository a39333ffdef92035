import { expect, test } from 'vitest';
import { seededRandom } from '../../src/dice/random.ts';
import { DAY, HOUR, MINUTE } from '../../src/games/timers/durations.ts';
import { Club } from '../support/club.ts';

const DEADLINE = 8 * HOUR;
const STEP = 30 * MINUTE;
const TROUBLED_STEPS = 70;

/** What can befall a game. The test keeps its own account of each. */
function troubles(club, roll) {
  const now = { down: false, blocked: false, paused: false, quiet: undefined, awayUntil: 0 };
  const changes = [
    async () => {
      now.down = !now.down;
      await (now.down ? club.stop() : club.start());
    },
    async () => {
      now.blocked = !now.blocked;
      club.discord.setChannel('table', { denied: now.blocked ? ['SendMessages'] : [] });
    },
    async () => {
      if (now.down) return;
      now.paused = !now.paused;
      await club.script(`${roll(2) ? 'alice' : 'bob'}: /game ${now.paused ? 'pause' : 'resume'}`);
    },
    async () => {
      if (now.down) return;
      now.quiet = { from: roll(24), hours: roll(12) };
      await club.script(`bob: /me quiet from:${now.quiet.from} to:${(now.quiet.from + now.quiet.hours) % 24} zone:UTC`);
    },
    async () => {
      if (now.down) return;
      const days = now.awayUntil > club.clock.now() ? 0 : 1;
      now.awayUntil = club.clock.now() + days * DAY;
      await club.script(`bob: /me away days:${days}`);
    },
  ];
  const resting = (time) =>
    time < now.awayUntil || (now.quiet && (new Date(time).getUTCHours() - now.quiet.from + 24) % 24 < now.quiet.hours);
  async function mend() {
    for (const [index, trouble] of ['down', 'blocked', 'paused'].entries()) if (now[trouble]) await changes[index]();
  }
  return { now, changes, resting, mend };
}

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 8) }, (_, index) => index + 1);

test.each(seeds)('a player has the whole deadline to act in, and what was announced: seed %i', async (seed) => {
  const random = seededRandom(seed);
  const roll = (sides) => random(sides) - 1;
  const club = await Club.open({ seed });
  const { now, changes, resting, mend } = troubles(club, roll);
  await club.game('free');
  await club.script(`umpire: /game options option:turn-order value:yes
    umpire: /game options option:deadline value:${DEADLINE / HOUR}`);
  // The turn passes by itself, so that its ping has to be posted.
  await changes[1 + 2 * roll(2)]();
  await club.script('alice: /orders standing decision:any answer:default');
  const posted = () => club.discord.channelMessages().map((message) => ({ ...message, ...message.earlier[0] }));
  const before = posted().findLastIndex(({ text }) => text.includes('Red to play turn 1'));
  const said = () => posted().slice(before + 1);
  const timedOut = async () => club.bot && (await club.head()).game.board.turn > 1;

  const chances = [];
  let [unhindered, stops] = [0, 0];
  for (let step = 0; !(await timedOut()); step++) {
    expect(step, 'the deadline never came').toBeLessThan(400);
    if (step >= TROUBLED_STEPS) await mend();
    else if (roll(4) === 0) {
      stops++;
      await changes[roll(changes.length)]();
    }
    const from = club.clock.now();
    await club.pass(STEP);
    if (now.down || now.paused || resting(from)) continue;
    chances.push(from);
    if (!now.blocked) unhindered += STEP;
  }

  const [{ since: at }] = (await club.head()).waits;
  const couldActSince = (time) =>
    chances.reduce((sum, from) => sum + Math.max(0, Math.min(at, from + STEP) - Math.max(time, from)), 0);
  const pings = said().filter(({ pinged, time }) => pinged.includes('bob') && time < at);
  const announced = pings.flatMap(({ body }) => [...JSON.stringify(body).matchAll(/default is played <t:(\d+)/g)]);
  const turned = said().find(({ text }) => text.includes('Blue to play turn 1'));
  const warning = pings.find(({ text }) => text.includes('Reminder'));

  expect(couldActSince(turned.time)).toBeGreaterThanOrEqual(DEADLINE);
  expect(couldActSince(warning.time)).toBeGreaterThanOrEqual(DEADLINE / 2);
  expect(announced).not.toEqual([]);
  for (const [, seconds] of announced) expect(at).toBeGreaterThanOrEqual(seconds * 1000);
  expect([Boolean(resting(at)), now.paused]).toEqual([false, false]);
  // A stop can cost a retry and an hour's notice; only an absence can earn more.
  expect(unhindered).toBeLessThanOrEqual((now.awayUntil > 0 ? 3 : 1) * DEADLINE + STEP + stops * HOUR);
});
