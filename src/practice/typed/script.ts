import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { ComponentType } from 'discord-api-types/v10';
import { CannotDo } from '../errors.ts';
import { fieldsOf } from '../server/component-shapes.ts';
import type { Upload } from '../server/message-shapes.ts';
import { DM, HOME_CHANNEL } from '../server/world.ts';
import type { Answer, StandIn } from '../stand-in.ts';
import { byLabel } from '../user/controls.ts';
import type { FormValues } from '../user/forms.ts';
import { checkName } from '../user/resolved.ts';

export const FIRST_USERS = ['alice', 'bob', 'umpire'] as const;
const MOST_ROUNDS = 1000;
const SPEAKER = /^([^\s:/#]+):\s*(.*)$/s;
const REPEAT = /^(?:until\s+"([^"]+)"|(\d+))\s*:\s*(.+)$/s;
const FORM_HINTS: Partial<Record<ComponentType, string>> = {
  [ComponentType.Checkbox]: 'yes or no',
  [ComponentType.UserSelect]: 'a user’s name',
  [ComponentType.FileUpload]: 'a file’s path',
};

/** A repeat may skip what cannot be done, but never this. */
class Unanswered extends CannotDo {}

export function splitSpeaker(line: string): [speaker: string | undefined, action: string] {
  const match = SPEAKER.exec(line);
  return match ? [match[1], match[2] ?? ''] : [undefined, line];
}

interface Setting {
  /** Where uploads are looked for. */
  folder: string;
  channel?: string;
  /** Takes what the table has to say that is not a message from the bot. */
  say?: (text: string) => void;
}

/** Carries out lines such as `alice: press Join`, remembering who is typing and where. */
export class ScriptRunner {
  user: string = FIRST_USERS[0];
  channel: string;
  readonly #discord: StandIn;
  readonly #folder: string;
  readonly #say: (text: string) => void;
  /** What the bot showed in answer to the last action. */
  #shown: string[] = [];
  readonly #verbs = new Map<string, (rest: string) => void | Promise<void>>([
    ['press', (label) => this.#act(() => this.#press(label))],
    ['choose', (labels) => this.#act(() => this.#discord.press(this.user, labels.split(/\s*;\s*/)))],
    ['submit', (values) => this.#act(() => this.#submit(values))],
    ['suggest', (line) => this.#suggest(line)],
    ['say', () => this.#discord.talk(this.user, { channel: this.channel })],
    ['channel', (name) => this.#moveTo(name)],
    ['dms', (state) => this.#setDms(state)],
    ['manager', () => this.#promote()],
    ['restart', () => this.#restart()],
    ['expect', (text) => this.#expect(text)],
    ['repeat', (rest) => this.#repeat(rest)],
  ]);

  constructor(discord: StandIn, { folder, channel = HOME_CHANNEL, say = () => {} }: Setting) {
    this.#discord = discord;
    this.#folder = folder;
    this.#say = say;
    this.channel = channel;
  }

  get verbs(): string[] {
    return [...this.#verbs.keys()];
  }

  /** Throws `CannotDo` if the line cannot be done. A refusal by the bot is an answer like any other. */
  async do(line: string): Promise<void> {
    const [speaker, action] = splitSpeaker(line.trim());
    if (speaker) this.user = checkName(speaker);
    if (action === '' || action.startsWith('#')) return;
    if (action.startsWith('/')) return this.#act(() => this.#run(action));
    const [verb = ''] = action.split(/\s/, 1);
    const perform = this.#verbs.get(verb.toLowerCase());
    if (!perform) throw new CannotDo(`"${verb}" is not an action. Commands start with /, and help lists the rest.`);
    return perform(action.slice(verb.length).trim());
  }

  async #act(act: () => Promise<Answer>): Promise<void> {
    const shown: string[] = [];
    const stop = this.#discord.watch((message) => shown.push(message.text));
    try {
      const answer = await act();
      if (answer.failed)
        throw new Unanswered(['The bot did not respond.', ...this.#discord.faults.slice(-1)].join(' '));
      await this.#discord.quiet();
      this.#shown = [answer.text, ...shown];
      if (answer.modal) this.#say(this.#describeForm(answer.modal.title));
    } finally {
      stop();
    }
  }

  #run(line: string): Promise<Answer> {
    return this.#discord.run(this.user, line, { channel: this.channel, openFile: (path) => this.#open(path) });
  }

  #open(path: string): Upload {
    try {
      return { name: basename(path), bytes: readFileSync(resolve(this.#folder, path)) };
    } catch {
      throw new CannotDo(`Cannot read the file ${resolve(this.#folder, path)}.`);
    }
  }

  /** Looks in this channel before the user's DMs and other channels. */
  #press(label: string): Promise<Answer> {
    if (label === '') throw new CannotDo('Say which button, such as "press Join" or "press first".');
    const wanted = label === 'first' ? 0 : label.replace(/^\[(.*)\]$/, '$1');
    const { user, channel } = this;
    return this.#discord.press(user, wanted, this.#discord.canPress(user, wanted, { channel }) ? { channel } : {});
  }

  #describeForm(title: string): string {
    const fields = fieldsOf(this.#discord.formOf(this.user).components);
    const lines = fields.map(({ label, description, input }) => {
      const options = 'options' in input ? input.options.map((it) => it.label).join(', ') : undefined;
      const hints = [
        description,
        options,
        FORM_HINTS[input.type],
        'placeholder' in input && input.placeholder,
        input.required === false && 'optional',
      ];
      return `  ${[label, ...hints].filter(Boolean).join(' · ')}`;
    });
    const example = fields.length > 1 ? fields.map((it) => `${it.label}: …`).join(' | ') : '…';
    return [`Form for ${this.user}: ${title}`, ...lines, `Type: submit ${example}`].join('\n');
  }

  /** A part that names no field fills the one at its own position. */
  #submit(text: string): Promise<Answer> {
    const fields = fieldsOf(this.#discord.formOf(this.user).components);
    const entries = text.split(/\s+\|\s+/).flatMap((part, index): [string, FormValues[string]][] => {
      if (part === '') return [];
      const [, name = '', rest = ''] = /^([^:]+):\s*(.*)$/s.exec(part) ?? [];
      const named = fields.find((it) => it.input.custom_id === name) ?? (name ? byLabel(fields, name) : undefined);
      const field = named ?? fields[index];
      if (!field) throw new CannotDo(`The form has no field for "${part}".`);
      const value = named ? rest : part;
      return [
        [field.input.custom_id, 'options' in field.input ? value.split(/\s*;\s*/) : value.replaceAll('\\n', '\n')],
      ];
    });
    return this.#discord.submit(this.user, Object.fromEntries(entries), { openFile: (path) => this.#open(path) });
  }

  async #suggest(line: string): Promise<void> {
    const choices = await this.#discord.suggest(this.user, line, { channel: this.channel });
    this.#shown = choices.map(({ name, value }) => (name === value ? name : `${name} (${value})`));
    this.#say(this.#shown.join('\n') || 'No suggestions.');
  }

  #moveTo(typed: string): void {
    this.channel = checkName(typed.replace(/^#/, ''));
    this.#say(this.channel === DM ? 'Now in DMs with the bot.' : `Now in #${this.channel}.`);
  }

  #setDms(state: string): void {
    if (state !== 'open' && state !== 'closed') throw new CannotDo('Type "dms closed" or "dms open".');
    this.#discord.setDms(this.user, state);
    this.#say(`${this.user}'s DMs are ${state}.`);
  }

  #promote(): void {
    this.#discord.makeManager(this.user);
    this.#say(`${this.user} can now manage the server.`);
  }

  async #restart(): Promise<void> {
    if (!this.#discord.restartBot) throw new CannotDo('This bot cannot be restarted from here.');
    await this.#discord.restartBot();
    this.#say('The bot has restarted.');
  }

  #hasShown(text: string): boolean {
    return this.#shown.some((it) => it.toLowerCase().includes(text.toLowerCase()));
  }

  #expect(quoted: string): void {
    const text = quoted.replace(/^"(.*)"$/, '$1');
    if (!this.#hasShown(text)) throw new CannotDo(`The last answer did not say "${text}".`);
  }

  async #repeat(rest: string): Promise<void> {
    const [, until, times = MOST_ROUNDS, body] = REPEAT.exec(rest) ?? [];
    if (!body) throw new CannotDo('Type such as: repeat until "wins": alice: press first | bob: press first');
    const lines = body.split(/\s+\|\s+/);
    if (Number(times) > MOST_ROUNDS || lines.some((it) => /^repeat\b/i.test(splitSpeaker(it)[1]))) {
      throw new CannotDo(`A repeat runs at most ${MOST_ROUNDS} rounds, and cannot hold another.`);
    }
    for (let round = 0; round < Number(times); round++) if (await this.#round(lines, until)) return;
    if (until) throw new CannotDo(`The bot had not said "${until}" after ${MOST_ROUNDS} rounds.`);
  }

  /** Skips what cannot be done just now, so long as something can. True once `until` has been said. */
  async #round(lines: readonly string[], until: string | undefined): Promise<boolean> {
    const failures: CannotDo[] = [];
    for (const line of lines) {
      try {
        await this.do(line);
        if (until && this.#hasShown(until)) return true;
      } catch (error) {
        if (!(error instanceof CannotDo) || error instanceof Unanswered) throw error;
        failures.push(error);
      }
    }
    if (failures.length === lines.length) throw failures[0];
    return false;
  }
}
