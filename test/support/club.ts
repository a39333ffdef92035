import { hash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { startBot } from '../../bin/bot.ts';
import { readSettings } from '../../bin/settings.ts';
import { seededRandom } from '../../src/dice/random.ts';
import { StandIn } from '../../src/practice/stand-in.ts';

/** Time that passes only when a test says so. */
export class TestClock {
  time = Date.UTC(2027, 0, 4, 12);
  #timers = new Set();

  now = () => this.time;

  after = (milliseconds, then) => {
    const timer = { due: this.time + milliseconds, run: then };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  /** How many timers are due in just so long. */
  dueIn = (milliseconds) => [...this.#timers].filter(({ due }) => due === this.time + milliseconds).length;

  /** Fires each timer at its own time, calling `settle` after each. */
  async pass(milliseconds, settle) {
    const end = this.time + milliseconds;
    for (;;) {
      const [next] = [...this.#timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due);
      if (!next) break;
      this.#timers.delete(next);
      this.time = Math.max(this.time, next.due);
      next.run();
      await settle?.();
    }
    this.time = end;
  }
}

export function temporaryFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'tallyho-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * The real bot, through the real discord.js client, on the stand-in and a real database. All dice follow from the
 * seed. `run`, `press` and `submit` return once the bot has done all that follows: DMs, bots' moves and receipts.
 */
export class Club {
  clock = new TestClock();
  /** What the bot logged as an error. A test that expects some empties it. */
  errors = [];
  /** What it logged as a warning. */
  warnings = [];
  #draws = 0;

  /** Call it inside a test. It closes with the test, and fails it on any logged error or request that Discord refused. */
  static async open({ seed = 1, database, wrapAdapter, standIn, settings, start = true } = {}) {
    const club = Object.assign(new Club(), { seed, wrapAdapter, settings, random: seededRandom(seed) });
    club.database = database ?? `sqlite://${temporaryFolder()}/games.sqlite`;
    club.discord = await StandIn.listen({ seed, now: club.clock.now, ...standIn });
    // Scripts wait on this, since a bot can think for longer than any silence between its requests.
    club.discord.botIdle = async () => club.bot?.idle();
    club.discord.restartBot = () => club.restart();
    onTestFinished(async () => {
      await club.stop();
      await club.discord.close();
      expect(club.discord.faults).toEqual([]);
      expect(club.errors).toEqual([]);
    });
    if (start) await club.start();
    return club;
  }

  async start() {
    const { discord, clock, wrapAdapter } = this;
    const settings = readSettings({
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: this.database,
      ...this.settings,
    });
    const log = pino(
      { level: 'warn' },
      { write: (line) => (JSON.parse(line).level > 40 ? this.errors : this.warnings).push(line) },
    );
    const entropy = (bytes) => hash('sha256', `${this.seed} ${this.#draws++}`).slice(0, bytes * 2);
    this.bot = await startBot(settings, {
      log,
      clock,
      random: this.random,
      entropy,
      wrapAdapter,
      onLost: (error) => this.errors.push(error),
    });
    await discord.ready();
    await this.bot.idle();
  }

  async stop() {
    await this.bot?.stop();
    this.bot = undefined;
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** An order that joins a go may get no reply of its own. Its answer is then the message that tells of it. */
  async #settled(act, user, what, context) {
    const changed = new Map();
    const stop = this.discord.watch((message) => message.where === 'channel' && changed.set(message.id, message));
    const answer = await this.discord[act](user, what, { ...context, followUps: this.bot && false });
    await this.bot?.idle();
    stop();
    if (answer.failed || answer.modal || answer.messages.length > 0) return answer;
    const [newest] = [...changed.values()].sort((a, b) => Number(BigInt(b.id) - BigInt(a.id)));
    return Object.defineProperty(answer, 'messages', { value: newest ? [newest] : [] });
  }

  run = (...request) => this.#settled('run', ...request);
  press = (...request) => this.#settled('press', ...request);
  submit = (...request) => this.#settled('submit', ...request);

  /** The values that autocomplete offers for the last option in the line. */
  suggest = async (...request) => (await this.discord.suggest(...request)).map(({ value }) => value);

  pass = (milliseconds) => this.clock.pass(milliseconds, () => this.bot?.idle());

  /** Runs lines such as `alice: /game join`, none of which may be refused. Returns the last answer. */
  async script(lines, context) {
    const answers = [];
    for (const line of lines.trim().split('\n')) {
      const [, user, command] = /^\s*(\S+): (.*)$/.exec(line);
      const answer = await (command.startsWith('press ')
        ? this.press(user, command.slice(6), context)
        : this.run(user, command, context));
      expect(answer.text, line).not.toMatch(/^(Not done|Something went wrong)/);
      answers.push(answer);
    }
    return answers.at(-1);
  }

  /** A started game with `umpire` as its umpire, and `alice` and `bob` in the first two seats. */
  game(rules, context) {
    return this.script(
      `umpire: /game new rules:${rules} umpire:true\nalice: /game join\nbob: /game join\numpire: /game start`,
      context,
    );
  }

  /** Whoever is waited on takes the first suggestion, as a player on a phone would. */
  async takeTurn(channel = 'table') {
    const game = async () => (await this.head(channel)).game;
    const { waiting, seats } = await game();
    const { holders } = seats.find(({ name }) => name === waiting[0].seat);
    const user = this.discord.names.users.find(({ id }) => id === holders[0]).name;
    const stillWaiting = async () => (await game()).waiting.some(({ id }) => id === waiting[0].id);
    let answer = await this.run(user, '/game turn', { channel });
    for (let taps = 0; taps < 2 && (await stillWaiting()); taps++)
      answer = await this.press(user, 0, { channel, message: answer.messages.at(-1) });
    expect(await stillWaiting(), answer.text).toBe(false);
  }

  /** The stored game in a channel. */
  async head(channel = 'table') {
    return (await this.bot.games.latest(this.discord.channelId(channel)))?.head;
  }
}
