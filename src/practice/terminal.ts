import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { CompleterResult } from 'node:readline';
import { createInterface, type Interface } from 'node:readline/promises';
import { CannotDo } from './errors.ts';
import { DM } from './server/world.ts';
import type { StandIn } from './stand-in.ts';
import { complete, runnableCommands } from './typed/completion.ts';
import { HELP, WELCOME } from './typed/help.ts';
import { FIRST_USERS, ScriptRunner, splitSpeaker } from './typed/script.ts';
import { transcribe, transcribeChange } from './typed/transcript.ts';

const LOOK_BACK = 10;
const LAST_WORDS_MS = 150;

export interface TerminalOptions {
  /** The path of a script to run in place of reading `input`. */
  script?: string;
  picturesFolder: string;
  input: NodeJS.ReadableStream & { isTTY?: boolean };
  output: NodeJS.WritableStream;
  /** Ends the conversation. With it, the end of piped input does not: `quit` still does. */
  until?: Promise<unknown>;
}

class Terminal {
  readonly #discord: StandIn;
  readonly #options: TerminalOptions;
  readonly #runner: ScriptRunner;
  /** False until the first line, so that somebody who plays in the browser is not shown every secret here. */
  inUse = false;
  /** Set while a person is at the prompt. */
  #waitingAt?: Interface;
  readonly #views = new Map<string, () => string>([
    ['help', () => HELP],
    ['look', () => this.#look()],
    [
      'commands',
      () =>
        runnableCommands(this.#discord)
          .map((it) => `${it.title.padEnd(24)} ${it.description}`)
          .join('\n'),
    ],
  ]);

  constructor(discord: StandIn, options: TerminalOptions) {
    this.#discord = discord;
    this.#options = options;
    const folder = options.script ? dirname(options.script) : '.';
    this.#runner = new ScriptRunner(discord, { folder, say: (text) => this.say(text) });
  }

  /** Control characters are dropped, so that users' text cannot drive the terminal. */
  say(text: string): void {
    this.#options.output.write(`${this.#waitingAt ? '\r\x1b[K' : ''}${text.replace(/[^\P{Cc}\n]/gu, '')}\n\n`);
    this.#waitingAt?.prompt(true);
  }

  async runScript(path: string): Promise<number> {
    const text = await readFile(path, 'utf8').catch(() => undefined);
    if (text === undefined) {
      this.say(`Cannot read the script ${path}.`);
      return 1;
    }
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      const outcome = await this.#do(line, true);
      if (outcome === 'quit') break;
      if (outcome === 'done') continue;
      this.say(`${path}, line ${index + 1}: ${outcome.message}`);
      return 1;
    }
    return 0;
  }

  async converse(): Promise<number> {
    const { input, output, until } = this.#options;
    const terminal = input.isTTY === true;
    this.say(WELCOME);
    const reader = createInterface({ input, output, terminal, completer: (line) => this.#complete(line) });
    let closed = false;
    reader.once('close', () => {
      closed = true;
      this.#waitingAt = undefined;
    });
    const prompt = (): void => {
      if (!terminal || closed) return;
      const { user, channel } = this.#runner;
      reader.setPrompt(`${user} in ${channel === DM ? 'DMs' : `#${channel}`}> `);
      reader.prompt();
      this.#waitingAt = reader;
    };
    void until?.then(() => reader.close());
    let lingers = !terminal;
    prompt();
    for await (const line of reader) {
      this.#waitingAt = undefined;
      const outcome = await this.#do(line, !terminal);
      if (outcome === 'quit') {
        lingers = false;
        break;
      }
      if (outcome !== 'done') this.say(outcome.message);
      prompt();
    }
    reader.close();
    if (lingers) await until;
    return 0;
  }

  async #do(typed: string, echo: boolean): Promise<'done' | 'quit' | CannotDo> {
    const line = typed.trim();
    this.inUse = true;
    if (echo && line) this.say(line.startsWith('#') ? line : `> ${line}`);
    const [speaker, action] = splitSpeaker(line);
    if (action === 'quit' || action === 'exit') return 'quit';
    const view = this.#views.get(action);
    try {
      await this.#runner.do(view ? `${speaker ?? this.#runner.user}:` : line);
    } catch (error) {
      if (error instanceof CannotDo) return error;
      throw error;
    }
    if (view) this.say(view());
    return 'done';
  }

  #look(): string {
    const messages = this.#discord.seenBy(this.#runner.user).slice(-LOOK_BACK);
    return messages.map((it) => transcribe(it, this.#options.picturesFolder)).join('\n\n') || 'Nothing yet.';
  }

  async #complete(line: string): Promise<CompleterResult> {
    const [user = this.#runner.user, action] = splitSpeaker(line);
    const { channel, verbs } = this.#runner;
    if (action.startsWith('/')) {
      const lines = (await complete(this.#discord, user, channel, action)).items.map((it) => it.line);
      const head = action.replace(/\S*$/, '');
      const from = lines.every((it) => it.startsWith(head)) ? head.length : 0;
      return [lines.map((it) => it.slice(from)), action.slice(from)];
    }
    const label = /^press (.*)/.exec(action)?.[1];
    const words =
      label === undefined
        ? [...verbs, ...this.#views.keys(), 'quit', ...this.#discord.names.users.map((it) => `${it.name}: `)]
        : (this.#discord.seenBy(user).findLast((it) => it.buttons.length > 0)?.buttons ?? []);
    const start = label ?? action;
    return [words.filter((it) => it.toLowerCase().startsWith(start.toLowerCase())), start];
  }
}

/** Plays typed or scripted lines on a stand-in whose bot is ready. Resolves to an exit code. */
export async function runTerminal(discord: StandIn, options: TerminalOptions): Promise<number> {
  const terminal = new Terminal(discord, options);
  for (const name of FIRST_USERS) discord.userId(name);
  const stop = discord.watch((message, deleted) => {
    const change = terminal.inUse && !deleted && !message.loading && transcribeChange(message, options.picturesFolder);
    if (change) terminal.say(change);
  });
  try {
    return await (options.script === undefined ? terminal.converse() : terminal.runScript(options.script));
  } finally {
    await discord.quiet(LAST_WORDS_MS);
    stop();
  }
}
