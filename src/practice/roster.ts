import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { StandIn } from './stand-in.ts';

const rosterShape = z.object({ users: z.array(z.string()), channels: z.array(z.string()) });

/**
 * Keeps the names of users and channels in a file between runs. Call it before the bot starts: a kept game whose
 * channel had not been named again would look, to the bot, like one in a deleted channel. Returns whether there was an earlier run.
 */
export function keepRoster(discord: StandIn, file: string): boolean {
  let written = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  if (written) {
    const { users, channels } = rosterShape.parse(JSON.parse(written));
    for (const name of users) discord.userId(name);
    for (const name of channels) discord.channelId(name);
  }
  discord.watch(() => {
    const { users, channels } = discord.names;
    const text = JSON.stringify({ users: users.map((it) => it.name), channels: channels.map((it) => it.name) });
    if (text === written) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
    written = text;
  });
  return written !== undefined;
}
