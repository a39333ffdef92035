import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isPicture } from '../server/media.ts';
import type { Attachment } from '../server/messages.ts';
import type { SeenMessage } from '../stand-in.ts';

function labelOf({ where, channel, to, earlier }: SeenMessage): string {
  const places = { channel: `#${channel}`, private: `#${channel}, private to ${to}`, dm: `DM to ${to}` };
  return `[${places[where]}${earlier.length > 0 ? ', edited' : ''}]`;
}

function save({ id, name, bytes }: Attachment, folder: string): string {
  const path = join(folder, `${id}-${name.replace(/[^\w.-]/g, '_').slice(-100)}`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes);
  } catch (error) {
    return `Could not save ${name}: ${(error as Error).message}`;
  }
  return `${isPicture(name) ? 'Picture' : 'File'}: ${path}`;
}

function block(message: SeenMessage, lines: readonly string[], folder: string): string {
  const files = message.files.map((file) => save(file, folder));
  return [labelOf(message), ...[...lines, ...files].map((line) => `  ${line}`)].join('\n');
}

/** A message as the terminal shows it, under a label that says who can see it. Saves its files in `folder`. */
export const transcribe = (message: SeenMessage, folder: string): string =>
  block(message, message.text.split('\n'), folder);

/** A terminal cannot redraw, so of an edit in a channel it shows what is new, and nothing if the edit only took away. */
export function transcribeChange(message: SeenMessage, folder: string): string | undefined {
  const before = message.where === 'channel' ? message.earlier.at(-1) : undefined;
  if (!before) return transcribe(message, folder);
  const [old, lines] = [before.text.split('\n'), message.text.split('\n')];
  const controls = message.buttons.length > 0 ? lines.splice(-1) : [];
  if (lines.every((line) => old.includes(line))) return undefined;
  const added = lines.slice(lines.findIndex((line, index) => line !== old[index]));
  return block(message, [...(added.length < lines.length ? ['…'] : []), ...added, ...controls], folder);
}
