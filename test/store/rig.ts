import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { expect, onTestFinished, vi } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { recordKind, type Store, StoreUnavailable } from '../../src/store/store.ts';

export const notes = recordKind<unknown>({ name: 'note', migrations: [] });

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tallyho-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const tempFile = () => join(tempFolder(), 'store.sqlite');
export const sqliteUrl = (file = tempFile()) => `sqlite://${file}`;
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

export async function open(...args: Parameters<typeof openStore>) {
  const store = await openStore(...args);
  onTestFinished(() => store.close());
  return store;
}

export const readAll = (store: Store, ...ids: string[]) => Promise.all(ids.map((id) => store.read(notes, id)));

/** The message of a refusal, which must be one line with no password in it. */
export async function refusal(attempt: Promise<unknown>) {
  const error = await attempt.catch((error) => error);
  expect(error).toBeInstanceOf(StoreUnavailable);
  const { message } = error as StoreUnavailable;
  expect(message).not.toMatch(/\n|secret/);
  return message;
}

/** Runs writer.ts in a process of its own. The limit on the size of its files is in the shell's blocks. */
export async function startWriter(url: string, fileLimit?: number) {
  const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
  const dir = tempFolder();
  symlinkSync(here('../../node_modules'), join(dir, 'node_modules'));
  await build({
    input: here('writer.ts'),
    platform: 'node',
    external: ['keyv', 'libsql', 'pg'],
    output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' },
  });
  const script = `${fileLimit ? `ulimit -f ${fileLimit}; ` : ''}exec "$@"`;
  const child = spawn('sh', ['-c', script, 'sh', process.execPath, join(dir, 'writer.mjs'), url], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => void child.kill('SIGKILL');
  onTestFinished(kill);
  const lines: string[] = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  const said = (word: string) =>
    lines.filter((line) => line.startsWith(word)).map((line) => Number(line.split(' ')[1]));
  return { kill, said, ended: once(child, 'close') };
}

/** The numbers of the writer's pairs that the store holds, none of which may be half there. */
export async function wholePairs(store: Store, below: number) {
  const found: number[] = [];
  for (let number = 0; number < below; number++) {
    const [left, right] = await readAll(store, `left${number}`, `right${number}`);
    expect(left).toBe(right);
    if (left !== undefined) found.push(number);
  }
  return found;
}
