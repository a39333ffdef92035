import type { Names, Start } from '../web/protocol.ts';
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
      { className: 'start', onclick: () => begin(start) },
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

export function drawChannelIntro(channel: string, isEmpty: boolean): void {
  const advice = 'Messages are not kept between runs, but games are: /game status shows any that is here.';
  part('intro').replaceChildren(make('h2', {}, `#${channel}`), make('p', {}, isEmpty && advice));
}
