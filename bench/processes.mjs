import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { StandIn } from '../dist/src/practice/stand-in.js';
import { scratch } from './measure.mjs';

export const TALLYHO = fileURLToPath(new URL('../dist/bin/tallyho.js', import.meta.url));

export const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

/** A bot in a process of its own, logged in to a stand-in of its own. */
export async function launch(entry, database, { strict = false, discord } = {}) {
  discord ??= await StandIn.listen({ strict });
  const env = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: database,
    LOG_LEVEL: 'error',
  };
  const child = spawn(process.execPath, [entry, 'serve'], { cwd: scratch, env, stdio: 'inherit' });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  await discord.ready();
  async function stop() {
    child.kill();
    await once(child, 'exit');
    process.off('exit', kill);
  }
  return { discord, pid: child.pid, stop };
}
