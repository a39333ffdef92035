import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { logBackwards } from '../../src/games/storage/log.ts';
import { channels } from '../../src/games/storage/records.ts';
import { headEntries, readHead } from '../../src/games/storage/stored-games.ts';
import { StandIn } from '../../src/practice/stand-in.ts';
import { openStore } from '../../src/store/open.ts';
import { eventually, tempFolder } from '../store/rig.ts';

const PROGRAM = fileURLToPath(new URL('../../dist/bin/tallyho.js', import.meta.url));

/** A stand-in whose clock is stopped, so that a busy machine never runs out of its three seconds. */
export async function openDiscord(options = {}) {
  const started = Date.now();
  const discord = await StandIn.listen({ now: () => started, ...options });
  onTestFinished(async () => {
    await discord.close();
    expect(discord.faults).toEqual([]);
  });
  return discord;
}

/** The built program, in an empty folder and with only these settings. `fileLimit` is in the shell's blocks. */
export function tallyho(discord, args, settings, { fileLimit } = {}) {
  const script = `${fileLimit ? `ulimit -f ${fileLimit}; ` : ''}exec "$@"`;
  const env = { PATH: process.env.PATH, DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, ...settings };
  const child = spawn('sh', ['-c', script, 'sh', process.execPath, PROGRAM, ...args], { cwd: tempFolder(), env });
  const program = {
    stdout: '',
    stderr: '',
    ended: once(child, 'close').then(([code]) => code),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return program.ended;
    },
    /** Resolves once it has logged these words. */
    says: (words) =>
      Promise.race([
        eventually(() => expect(program.stdout).toContain(words)),
        program.ended.then(() => expect(program.stdout, program.stderr).toContain(words)),
      ]),
  };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => {
      program[stream] += text;
    });
  onTestFinished(() => program.stop('SIGKILL'));
  return program;
}

export async function serve(discord, settings, options) {
  const program = tallyho(discord, ['serve'], settings, options);
  await program.says('Tallyho is running');
  return program;
}

/** The one line with which a program gives up. */
export async function lastWords(program) {
  expect(await program.ended).toBe(1);
  expect(program.stderr).toMatch(/^.+\n$/);
  return program.stderr;
}

export async function say(discord, user, line, place) {
  const { text } = await discord.run(user, line, place);
  expect(text, line).not.toMatch(/^(Not done|Something went wrong|The application did not|The database did not)/);
  return text;
}

/** A game for alice and bob, with a deck called Fate. */
export async function startGame(discord, place, cards = 'Zebra') {
  await say(discord, 'umpire', '/game new rules:free umpire:true', place);
  for (const user of ['alice', 'bob']) await say(discord, user, '/game join', place);
  await say(discord, 'umpire', `/deck new name:Fate cards:${cards}`, place);
  await say(discord, 'umpire', '/game start', place);
}

/** A roll that carries a number, by which it can be found again. */
export const markedRoll = (mark) => `/roll dice:1d6+${mark}`;
export const marksIn = (text) => [...text.matchAll(/Read as 1d6 ?\+ ?(\d+)/g)].map(([, mark]) => Number(mark));

/** A channel's game as the database holds it, with the marks of its rolls in order. The bot must not be running. */
export async function storedGame(database, channel) {
  const store = await openStore(database);
  try {
    const head = await readHead(store, (await store.read(channels, channel)).game);
    const log = [];
    for await (const entry of logBackwards(store, head)) log.push(entry);
    return { head, log, marks: marksIn(JSON.stringify(log.reverse())) };
  } finally {
    await store.close();
  }
}

/** Has these channels' players spend this long, been warned, and not moved. The bot must not be running. */
export async function useUpTime(database, channelIds, spent) {
  const store = await openStore(database);
  for (const channel of channelIds) {
    const head = await readHead(store, (await store.read(channels, channel)).game);
    const waits = head.waits.map((wait) => ({ ...wait, waited: spent, spent, reminders: 1, promised: 0 }));
    await store.write(...headEntries(head, { ...head, waits }));
  }
  await store.close();
}
