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

/** A message as the terminal shows it, under a label that says who can see it. Saves its files in `folder`. */
export function transcribe(message: SeenMessage, folder: string): string {
  const lines = [...message.text.split('\n'), ...message.files.map((file) => save(file, folder))];
  return [labelOf(message), ...lines.map((line) => `  ${line}`)].join('\n');
}
