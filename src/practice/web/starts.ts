import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CannotDo } from '../errors.ts';
import type { StandIn } from '../stand-in.ts';
import { ScriptRunner } from '../typed/script.ts';
import type { Start } from './protocol.ts';

/** Each script in the folder, in order of file name. Its first three comments are its title, summary and hint. */
export function readStarts(folder: string): (Start & { lines: string[] })[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.txt'));
  return files.sort().map((file) => {
    const lines = readFileSync(join(folder, file), 'utf8').split(/\r?\n/);
    const name = file.replace(/^\d+-|\.txt$/g, '');
    const [title = name, summary = '', hint = ''] = lines
      .filter((it) => it.startsWith('#'))
      .map((it) => it.slice(1).trim());
    return { name, title, summary, hint, lines };
  });
}

/** Runs a start in a channel of its own. Resolves to that channel and the script's last user. */
export async function runStart(
  discord: StandIn,
  folder: string,
  name: string,
): Promise<{ user: string; channel: string }> {
  const start = readStarts(folder).find((it) => it.name === name);
  if (!start) throw new CannotDo(`There is no start called ${name}.`);
  const taken = new Set(discord.names.channels.map((it) => it.name));
  let number = 1;
  while (taken.has(`${name}-${number}`)) number++;
  const runner = new ScriptRunner(discord, { folder, channel: `${name}-${number}` });
  discord.setChannel(runner.channel);
  for (const line of start.lines) await runner.do(line);
  return { user: runner.user, channel: runner.channel };
}
