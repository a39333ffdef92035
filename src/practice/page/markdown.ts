import '@skyra/discord-components-core/discord-code.js';
import '@skyra/discord-components-core/discord-header.js';
import '@skyra/discord-components-core/discord-mention.js';
import '@skyra/discord-components-core/discord-quote.js';
import '@skyra/discord-components-core/discord-spoiler.js';
import '@skyra/discord-components-core/discord-time.js';
import { parse } from 'discord-markdown-parser';
import type { Names } from '../web/protocol.ts';
import { button, type Child, make } from './dom.ts';

type Token = ReturnType<typeof parse>[number];

const WRAPPERS = new Map<string, keyof HTMLElementTagNameMap>([
  ['strong', 'strong'],
  ['em', 'em'],
  ['underline', 'u'],
  ['strikethrough', 's'],
  ['spoiler', 'discord-spoiler'],
  ['blockQuote', 'discord-quote'],
  ['subtext', 'small'],
]);

const SPANS: [Intl.RelativeTimeFormatUnit, seconds: number][] = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

function moment(seconds: number, format: string | undefined): string {
  const date = new Date(seconds * 1000);
  if (format === 't') return date.toLocaleTimeString('en-GB', { timeStyle: 'short' });
  if (format === 'd' || format === 'D') return date.toLocaleDateString('en-GB', { dateStyle: 'long' });
  if (format !== 'R') return date.toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = SPANS.find(([, span]) => Math.abs(ahead) >= span) ?? ['second', 1];
  return new Intl.RelativeTimeFormat('en-GB').format(Math.round(ahead / length), unit);
}

/** A link into Discord leads to the same channel here. */
export function link(url: string, names: Names, ...label: Child[]): HTMLElement {
  const channelId = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)/.exec(url)?.[1];
  const channel = names.channels.find((it) => it.id === channelId)?.name;
  if (channel)
    return make(
      'a',
      { href: `#${encodeURIComponent(channel)}` },
      ...label.map((it) => (it === url ? `#${channel}` : it)),
    );
  if (!/^https?:\/\//.test(url)) return make('span', {}, ...label);
  return make('a', { href: url, target: '_blank', rel: 'noreferrer' }, ...label);
}

function draw(token: Token, names: Names): Child {
  const inner: Child[] = Array.isArray(token.content) ? token.content.map((it) => draw(it, names)) : [token.content];
  const wrapper = WRAPPERS.get(token.type);
  if (wrapper) return make(wrapper, {}, ...inner);
  switch (token.type) {
    case 'br':
    case 'newline':
      return make('br');
    case 'heading':
      return make('discord-header', { level: token.level }, ...inner);
    case 'inlineCode':
    case 'codeBlock':
      return make('discord-code', { multiline: token.type === 'codeBlock', embed: true }, ...inner);
    case 'link':
    case 'url':
    case 'autolink':
      return link(token.target, names, ...inner);
    case 'user': {
      const name = names.users.find(({ id }) => id === token.id)?.name;
      return name ? make('discord-mention', { type: 'user' }, name) : `<@${token.id}>`;
    }
    case 'channel': {
      const name = names.channels.find(({ id }) => id === token.id)?.name ?? 'unknown';
      return make('a', { className: 'chip', href: `#${encodeURIComponent(name)}` }, `#${name}`);
    }
    case 'everyone':
    case 'here':
      return `@${token.type}`;
    case 'slashCommand':
      return button({ className: 'chip', value: `/${token.fullName} ` }, `/${token.fullName}`);
    case 'timestamp':
      return make('discord-time', {}, moment(Number(token.timestamp), token.format));
    default:
      return token.content ?? token.name;
  }
}

export function markdown(text: string, names: Names, className = ''): HTMLElement {
  return make('div', { className: `markdown ${className}` }, ...parse(text, 'extended').map((it) => draw(it, names)));
}
