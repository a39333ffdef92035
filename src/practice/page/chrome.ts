import type { Names, PageMessage, Start } from '../web/protocol.ts';
import { avatar, button, make, part } from './dom.ts';

export type Panel = 'sidebar' | 'dms' | '';

/** On a narrow screen the channel list and the DMs slide over the channel. */
export function showPanel(panel: Panel): void {
  document.body.dataset.panel = panel;
}

export function notify(text: string, kind: 'hint' | 'problem' = 'hint'): void {
  Object.assign(part('notice'), { textContent: text, className: kind, hidden: text === '' });
}

export function drawUsers({ users }: Names, current: string, become: (user: string) => void): void {
  part('users').replaceChildren(
    ...users.map(({ name }, position) =>
      button(
        { ariaPressed: String(name === current), onclick: () => become(name) },
        make('img', { src: avatar(name, position), alt: '' }),
        name,
      ),
    ),
  );
}

export function drawChannels({ channels }: Names, current: string): void {
  part('channel-name').textContent = current;
  part('channels').replaceChildren(
    ...channels.map(({ name }) =>
      make(
        'a',
        { href: `#${encodeURIComponent(name)}`, ariaCurrent: String(name === current), onclick: () => showPanel('') },
        name,
      ),
    ),
  );
}

export function startButtons(starts: readonly Start[], begin: (start: Start) => void): HTMLElement[] {
  return starts.map((start) =>
    button(
      // The second click of a double click would make a second game.
      { className: 'start', onclick: ({ detail }) => detail < 2 && begin(start) },
      make('strong', {}, start.title),
      make('small', {}, start.summary),
    ),
  );
}

export function drawWelcome(starts: HTMLElement[]): void {
  part('intro').replaceChildren(
    make('img', { src: '/roundel.svg', alt: '' }),
    make('h2', {}, 'The practice table'),
    make(
      'p',
      {},
      'This is the real Tallyho bot, running on your own computer. Pick a start, or type / for every command.',
    ),
    make('div', { className: 'starts' }, ...starts),
  );
}

export function drawChannelIntro(channel: string, isEmpty: boolean, pickUp: () => void): void {
  const offer = [
    make('p', {}, 'Messages are not kept between runs, but games are.'),
    button({ className: 'primary', onclick: pickUp }, 'Pick up the game here'),
  ];
  part('intro').replaceChildren(make('h2', {}, `#${channel}`), ...(isEmpty ? offer : []));
}

/** The newest DM that each user has seen is remembered, for every tab and after a reload. */
export function drawUnread(user: string, dms: readonly PageMessage[]): void {
  const key = `read ${user}`;
  const newest = dms.at(-1);
  const showing = document.body.dataset.panel === 'dms' || !part('open-dms').checkVisibility();
  if (newest && showing) localStorage.setItem(key, newest.id);
  const unread = dms.length - 1 - dms.findIndex(({ id }) => id === localStorage.getItem(key));
  Object.assign(part('unread'), { textContent: String(unread), hidden: unread === 0 });
}
