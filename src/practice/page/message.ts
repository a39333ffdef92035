import '@skyra/discord-components-core/discord-action-row.js';
import '@skyra/discord-components-core/discord-button.js';
import '@skyra/discord-components-core/discord-command.js';
import '@skyra/discord-components-core/discord-embed.js';
import '@skyra/discord-components-core/discord-embed-description.js';
import '@skyra/discord-components-core/discord-embed-field.js';
import '@skyra/discord-components-core/discord-embed-fields.js';
import '@skyra/discord-components-core/discord-message.js';
import '@skyra/discord-components-core/discord-messages.js';
import type { Button, Select } from '../server/component-shapes.ts';
import type { Embed } from '../server/message-shapes.ts';
import type { Names, PageFile, PageMessage } from '../web/protocol.ts';
import { menu, tickList } from './choices.ts';
import { avatar, button, make } from './dom.ts';
import { link, markdown } from './markdown.ts';

const BUTTON_STYLES = ['primary', 'secondary', 'success', 'destructive'] as const;

export interface MessageActions {
  press(message: string, customId: string, values?: string[]): Promise<void>;
  dismiss(message: string): void;
}

type Press = (customId: string, values?: string[]) => Promise<void>;

function drawFile({ name, url, size, isPicture, description }: PageFile): HTMLElement {
  if (isPicture) {
    const picture = make('img', { src: url, alt: description ?? name });
    return make('a', { className: 'picture', href: url, target: '_blank' }, picture);
  }
  return make(
    'a',
    { className: 'file', href: url, download: name },
    name,
    make('small', {}, `${Math.ceil(size / 1024)} KB`),
  );
}

function shows(embed: Embed, file: PageFile): boolean {
  return [embed.image?.url, embed.thumbnail?.url].includes(`attachment://${file.name}`);
}

// Titles go in as children, since the components' own title properties read no markdown. The footer is a plain
// element, since theirs opens a second column that squeezes the text.
function drawEmbed(embed: Embed, files: readonly PageFile[], known: Names): HTMLElement {
  // A phone has no name for a user who is mentioned only in an embed.
  const names = { ...known, users: [] };
  const { author, title, description, fields, footer, color } = embed;
  const drawnFields = (fields ?? []).map(({ name, value }) =>
    make('discord-embed-field', {}, markdown(name, names, 'field-name'), markdown(value, names)),
  );
  return make(
    'discord-embed',
    { slot: 'embeds', color: typeof color === 'number' ? `#${color.toString(16).padStart(6, '0')}` : undefined },
    make(
      'discord-embed-description',
      { slot: 'description' },
      author && make('div', { className: 'field-name' }, author.name),
      title && markdown(title, names, 'title'),
      description && markdown(description, names),
    ),
    drawnFields.length > 0 && make('discord-embed-fields', { slot: 'fields' }, ...drawnFields),
    make('div', { slot: 'fields', className: 'pictures' }, ...files.filter((file) => shows(embed, file)).map(drawFile)),
    footer && make('div', { slot: 'fields', className: 'footnote' }, footer.text),
  );
}

function drawButton(
  { style, label, emoji, url, custom_id, disabled }: Button,
  names: Names,
  press: Press,
): HTMLElement {
  const text = [emoji?.name, label].filter(Boolean).join(' ');
  if (url) return Object.assign(link(url, names, text), { className: 'link-button' });
  const drawn = make(
    'discord-button',
    { type: BUTTON_STYLES[style - 1], disabled: disabled === true, title: text },
    make('span', {}, text),
  );
  drawn.onclick = async () => {
    if (drawn.disabled || !custom_id) return;
    drawn.disabled = true;
    await press(custom_id);
    drawn.disabled = false;
  };
  return drawn;
}

function drawSelect(select: Select, press: Press): HTMLElement {
  const disabled = select.disabled === true;
  if ((select.max_values ?? 1) > 1) {
    const { list, chosen } = tickList(select.custom_id, 'checkbox', select.options);
    const send = button({ className: 'primary', disabled, onclick: () => press(select.custom_id, chosen()) }, 'Choose');
    return make('details', {}, make('summary', {}, select.placeholder ?? 'Make a selection'), list, send);
  }
  return Object.assign(
    menu(select, (value) => press(select.custom_id, [value])),
    { inert: disabled },
  );
}

export function drawMessage(message: PageMessage, names: Names, actions: MessageActions): HTMLElement {
  const { id, body, files, cause } = message;
  const press: Press = (customId, values) => actions.press(id, customId, values);
  const embeds = body.embeds ?? [];
  const loose = files.filter((file) => !embeds.some((embed) => shows(embed, file)));
  const rows = (body.components ?? []).map(({ components }) =>
    make(
      'discord-action-row',
      { slot: 'components' },
      ...components.map((it) => ('options' in it ? drawSelect(it, press) : drawButton(it, names, press))),
    ),
  );
  return make(
    'discord-message',
    {
      id: `message-${id}`,
      author: 'Tallyho',
      avatar: '/roundel.svg',
      bot: true,
      timestamp: new Date(message.time).toLocaleTimeString('en-GB', { timeStyle: 'short' }),
      ephemeral: message.where === 'private',
      highlight: message.pingsMe,
      edited: message.edited && Boolean(body.content),
      dismissMessageClicked: () => actions.dismiss(id),
    },
    cause?.command &&
      make('discord-command', {
        slot: 'reply',
        author: cause.user,
        avatar: avatar(
          cause.user,
          names.users.findIndex((it) => it.name === cause.user),
        ),
        command: cause.command.slice(1),
      }),
    message.loading && make('em', {}, 'Tallyho is thinking…'),
    body.content && markdown(body.content, names),
    make('div', { slot: 'attachments' }, ...loose.map(drawFile)),
    ...embeds.map((embed) => drawEmbed(embed, files, names)),
    ...rows,
  );
}
