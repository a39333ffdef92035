import { CannotDo } from '../errors.ts';
import type { Choice } from '../server/command-shapes.ts';
import type { Modal } from '../server/component-shapes.ts';
import type { Act } from '../server/interaction.ts';
import type { MessageBody } from '../server/message-shapes.ts';
import { canSee, type Message } from '../server/messages.ts';
import type { Service } from '../server/service.ts';
import { canView, DM, HOME_CHANNEL, type User } from '../server/world.ts';
import { type Answer, awaitAnswer, type Waiting } from './answer.ts';
import { listed } from './command-line.ts';
import { autocompleteAct, commandAct } from './commands.ts';
import { byLabel, type Control, controlAct, usableControls } from './controls.ts';
import { type FormValues, submitAct } from './forms.ts';
import type { Actor, Context } from './resolved.ts';
import { type SeenMessage, seen } from './seen.ts';

export interface Among {
  /** Look only in this channel, or in `dm`. */
  channel?: string;
  /** Look only at this message. One that was seen earlier keeps the buttons that it had then. */
  message?: SeenMessage | string;
}

/** A label or part of one, several for a select that takes several, or a control's position from 0. */
export type Wanted = string | number | readonly (string | number)[];

interface OpenForm {
  opener: Act;
  modal: Modal;
}

/** Empty unless the message has all that is wanted. */
function matching(message: Message, wanted: Wanted): Control[] {
  const controls = usableControls(message.body);
  const labels = [wanted].flat();
  const found = labels.flatMap((it) => (typeof it === 'number' ? controls[it] : byLabel(controls, it)) ?? []);
  return found.length === labels.length ? found : [];
}

function checkOpen({ user, channel }: Act): void {
  const name = `#${channel.name}`;
  if (channel.deleted) throw new CannotDo(`${name} has been deleted.`);
  if (!canView(user, channel)) throw new CannotDo(`${user.name} cannot see ${name}.`);
  if (channel.guild?.hasBot === false) throw new CannotDo(`The bot is no longer in ${channel.guild.name}.`);
  if (channel.forum) throw new CannotDo(`${name} is a forum. Use one of its posts.`);
  if (channel.archived || channel.locked) throw new CannotDo(`${name} is ${channel.locked ? 'locked' : 'archived'}.`);
}

/** What users can do and see, each called by name. */
export class Users {
  protected readonly service: Service;
  readonly #openForms = new Map<User, OpenForm>();

  constructor(service: Service) {
    this.service = service;
  }

  async run(user: string, line: string, context: Context & Waiting = {}): Promise<Answer> {
    return this.#perform(commandAct(this.#actor(user, context), line), context);
  }

  /** An ordinary message, of which the bot learns only that it is there. */
  talk(user: string, context: Context = {}): void {
    this.#actor(user, context).channel.lastMessage = this.service.ids.forInteraction();
  }

  /** Autocomplete for the line's last option. */
  async suggest(user: string, line: string, context: Context = {}): Promise<Choice[]> {
    const answer = await this.#perform(autocompleteAct(this.#actor(user, context), line), { followUps: false });
    if (answer.failed) throw new CannotDo(`The bot gave no suggestions for "${line}".`);
    return answer.interaction.choices;
  }

  /** Uses a button or select of the newest message that the user can see with such a one. */
  async press(name: string, wanted: Wanted, among: Among & Waiting = {}): Promise<Answer> {
    const user = this.service.world.user(name);
    const messages = this.#candidates(user, among);
    const message = messages.findLast((it) => matching(it, wanted).length > 0);
    if (message) return this.#perform(controlAct(user, message, matching(message, wanted)), among);
    const newest = messages.findLast((it) => usableControls(it.body).length > 0);
    if (!newest) throw new CannotDo(`${name} can see no buttons.`);
    const offered = listed(usableControls(newest.body).map((it) => `"${it.label}"`));
    throw new CannotDo(`${name} can see no button "${wanted}". The newest message offers ${offered}.`);
  }

  canPress(name: string, wanted: Wanted, among: Among = {}): boolean {
    return this.#candidates(this.service.world.user(name), among).some((it) => matching(it, wanted).length > 0);
  }

  /** What the user has left picked in a message's menus. In Discord, picking that again sends nothing. */
  pickedIn(name: string, { id }: Pick<SeenMessage, 'id'>): string | undefined {
    return this.service.messages.byId.get(id)?.picked.get(this.service.world.user(name));
  }

  /** The form that the bot last opened for the user. */
  formOf(name: string): Modal {
    return this.#openForm(name).modal;
  }

  async submit(name: string, values: FormValues, context: Context & Waiting = {}): Promise<Answer> {
    const { opener, modal } = this.#openForm(name);
    const { user, channel } = opener;
    const act = submitAct({ service: this.service, user, channel, context }, opener, modal, values);
    this.#openForms.delete(user);
    return this.#perform(act, context);
  }

  /** For benchmarks. Each call of the result sends the command afresh, and resolves to the body of its answer. */
  prepare(user: string, line: string, context: Context = {}): () => Promise<MessageBody> {
    return this.service.volleys.prepare(commandAct(this.#actor(user, context), line));
  }

  /** Channel messages, private replies and DMs, oldest first. */
  seenBy(name: string): SeenMessage[] {
    return this.#look(this.#candidates(this.service.world.user(name), {}));
  }

  /** One message, if the user can see it. */
  messageFor(name: string, id: string): SeenMessage | undefined {
    return this.#look(this.#candidates(this.service.world.user(name), { message: id }))[0];
  }

  /** The text of all that the user could ever have read, including what was later edited or deleted. */
  everShownTo(name: string): string {
    const user = this.service.world.user(name);
    const messages = this.#look([...this.service.messages.byId.values()].filter((it) => canSee(user, it)));
    return messages.flatMap((message) => [...message.earlier, message].map((it) => it.text)).join('\n');
  }

  dmsOf(name: string): SeenMessage[] {
    return this.#look(this.#candidates(this.service.world.user(name), { channel: DM }));
  }

  /** What everybody in the channel sees. */
  channelMessages(name = HOME_CHANNEL): SeenMessage[] {
    const channel = this.service.world.channel({ channel: name });
    const all = [...this.service.messages.byId.values()];
    return this.#look(all.filter((it) => it.channel === channel && !it.onlyFor && !it.deleted));
  }

  /** Calls back whenever a message is sent, edited or deleted. Returns a function that stops it. */
  watch(listener: (message: SeenMessage, deleted: boolean) => void): () => void {
    const { messages, world } = this.service;
    const tell = (message: Message): void => listener(seen(message, world), message.deleted);
    messages.on('change', tell);
    return () => void messages.off('change', tell);
  }

  #openForm(name: string): OpenForm {
    const form = this.#openForms.get(this.service.world.user(name));
    if (!form) throw new CannotDo(`${name} has no form open.`);
    return form;
  }

  #look(messages: readonly Message[]): SeenMessage[] {
    return messages.map((message) => seen(message, this.service.world));
  }

  #candidates(user: User, { channel, message }: Among): Message[] {
    const { byId } = this.service.messages;
    const shows = (it: Message): boolean =>
      !it.deleted && !it.channel.deleted && canSee(user, it) && (channel ?? it.channel.name) === it.channel.name;
    if (message === undefined) return [...byId.values()].filter(shows);
    const named = byId.get(typeof message === 'string' ? message : message.id);
    if (!named || !shows(named)) return [];
    return [typeof message === 'string' ? named : { ...named, body: message.body }];
  }

  #actor(name: string, context: Context): Actor {
    const { world } = this.service;
    const user = world.user(name);
    const channel = context.channel === DM ? world.inbox(user) : world.channel(context);
    return { service: this.service, user, channel, context };
  }

  async #perform(act: Act, waiting: Waiting): Promise<Answer> {
    checkOpen(act);
    const answer = await awaitAnswer(this.service.begin(act), this.service.world, waiting);
    if (answer.modal) this.#openForms.set(act.user, { opener: act, modal: answer.modal });
    return answer;
  }
}
