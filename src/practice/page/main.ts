import type { Names, Outcome, PageMessage, Start, Update } from '../web/protocol.ts';
import {
  drawChannelIntro,
  drawChannels,
  drawUnread,
  drawUsers,
  drawWelcome,
  notify,
  showPanel,
  startButtons,
} from './chrome.ts';
import { Composer } from './composer.ts';
import { make, part } from './dom.ts';
import { labelled, openDialog, openForm } from './form.ts';
import { drawMessage } from './message.ts';
import { MessageList } from './message-list.ts';
import { ask, type Files, LOST, listen } from './server.ts';

const HOME = 'table';

let user = sessionStorage.getItem('user') ?? 'alice';
let names: Names = { users: [], channels: [] };
let starts: Start[] = [];
let stopListening = (): void => {};
/** What the surroundings were last drawn from. */
let drawnFrom = '';
const messages = new Map<string, PageMessage>();
const dismissed = new Set<string>();
let isStarting = false;
/** The channel of a start that has just run, which is read from its briefing on. */
let justStarted: string | undefined;

function channel(): string {
  return names.channels.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash)?.name ?? HOME;
}

function showForm(asker: string, { form }: Outcome): void {
  if (!form || asker !== user) return;
  openForm(form, names, async (values, files) => {
    channelList.place.awaitResult();
    await ask(asker, 'submit', { values }, files);
  });
}

/** Resolves to whether it worked, having shown why if it did not. */
async function attempt(act: () => Promise<void>): Promise<boolean> {
  const asker = user;
  notify('');
  justStarted = undefined;
  channelList.place.awaitResult();
  try {
    await act();
    return true;
  } catch (error) {
    if (asker === user) notify((error as Error).message, 'problem');
    return false;
  }
}

function draw(message: PageMessage): HTMLElement {
  return drawMessage(message, names, {
    async press(id, customId, values) {
      await attempt(async () => showForm(user, await ask(user, 'press', { message: id, customId, values })));
    },
    dismiss(id) {
      dismissed.add(id);
      render();
    },
  });
}

const channelList = new MessageList(part('messages'), draw);
const dmList = new MessageList(part('dms'), draw);
const composer = new Composer({
  complete: (line) => ask(user, 'complete', { channel: channel(), line }),
  run,
});

function run(line: string, files?: Files): Promise<boolean> {
  return attempt(async () => {
    if (!line.startsWith('/')) throw new Error('The bot reads only commands. Type / to see them.');
    showForm(user, await ask(user, 'run', { channel: channel(), line }, files));
  });
}

const pickUp = (): Promise<boolean> => run('/game turn');

function renderSurroundings(isEmpty: boolean): void {
  const from = JSON.stringify([user, channel(), names, isEmpty]);
  if (from === drawnFrom) return;
  drawnFrom = from;
  drawUsers(names, user, become);
  drawChannels(names, channel());
  part('dm-title').textContent = `${user}’s direct messages`;
  if (channel() === HOME) drawWelcome(startButtons(starts, begin));
  else drawChannelIntro(channel(), isEmpty, pickUp);
}

function render(): void {
  const all = [...messages.values()].filter((it) => !dismissed.has(it.id));
  const current = channel();
  const here = all.filter((it) => it.channel === current);
  const dms = all.filter((it) => it.where === 'dm');
  renderSurroundings(here.length === 0);
  channelList.show(here, current === justStarted ? 'first' : 'last');
  dmList.show(dms);
  drawUnread(user, dms);
}

function receive(update: Update, isFirst: boolean): void {
  if (isFirst) messages.clear();
  if (isFirst && part('notice').textContent === LOST) notify('');
  names = update.names;
  for (const message of update.messages) messages.set(message.id, message);
  if (update.removed) messages.delete(update.removed);
  render();
}

/** Nothing of the last user's stays on the page. */
function become(name: string): void {
  stopListening();
  user = name;
  sessionStorage.setItem('user', name);
  messages.clear();
  composer.reset(`Type / for commands, as ${name}`);
  if (part('notice').className === 'problem') notify('');
  render();
  stopListening = listen(name, receive, () => notify(LOST, 'problem'));
}

async function begin({ name, title, hint }: Start): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  showPanel('');
  await attempt(async () => {
    notify(`Setting up: ${title}…`);
    const started = await ask(user, 'start', { name });
    justStarted = started.channel;
    location.hash = encodeURIComponent(started.channel);
    become(started.user);
    notify(hint);
  });
  isStarting = false;
}

function askForName(kind: 'user' | 'channel', title: string): void {
  const input = make('input', { required: true, autocapitalize: 'off' });
  openDialog(title, [labelled('Name', input)], async () => {
    const name = input.value.trim().replace(/\s+/g, '-');
    names = await ask(user, 'name', { kind, name });
    showPanel('');
    if (kind === 'user') become(name);
    else location.hash = encodeURIComponent(name);
  });
}

part('notice').onclick = () => notify('');
part('add-user').onclick = () => askForName('user', 'Add a player');
part('add-channel').onclick = () => askForName('channel', 'Add a channel');
part('open-sidebar').onclick = () => showPanel('sidebar');
part('shade').onclick = () => showPanel('');
part('close-dms').onclick = () => showPanel('');
part('open-dms').onclick = () => {
  showPanel('dms');
  render();
};
part('dms').onclick = (event) => {
  if ((event.target as Element).closest('a[href^="#"]')) showPanel('');
};
document.addEventListener('click', ({ target }) => {
  const chip = (target as Element).closest('.chip');
  if (!chip) return;
  showPanel('');
  if (chip instanceof HTMLButtonElement) composer.type(chip.value);
  if (!(chip instanceof HTMLAnchorElement)) return;
  location.hash = chip.hash;
  // A game from an earlier run has no messages to go to.
  if (![...messages.values()].some((it) => it.where === 'channel' && it.channel === channel())) void pickUp();
});
window.onhashchange = render;

await attempt(async () => {
  starts = await ask(user, 'starts', {});
});
part('starts').replaceChildren(...startButtons(starts, begin));
become(user);
