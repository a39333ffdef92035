import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { offThread } from '../../src/threads/pools.ts';
import { temporaryFolder } from '../support/club.ts';

const JOBS = `
  exports.double = (number) => 2 * number;
  exports.die = () => new Promise(() => setTimeout(() => process.exit(1), 300));
  exports.failLater = () => void setTimeout(() => Promise.reject(new Error('Too late')), 10);`;

function jobsOn(work) {
  const module = path.join(temporaryFolder(), 'jobs');
  writeFileSync(`${module}.js`, JOBS);
  return (name, ...given) => offThread(work, path.relative('dist', module), name)(...given);
}

test.each(['pictures', 'files'])('a thread for %s that fails between jobs does not stop the bot', async (work) => {
  const run = jobsOn(work);
  const warned = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  await run('failLater');
  await vi.waitFor(() => expect(warned.mock.lastCall[0].message).toBe('Too late'), 10_000);
  expect(await run('double', 2)).toBe(4);
});

test.each(['pictures', 'files'])('%s that wait behind threads that die are still done', async (work) => {
  const run = jobsOn(work);
  const outcomes = await Promise.allSettled([run('die'), run('die'), run('die'), run('double', 2)]);
  expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual([
    ...Array(3).fill('worker exited with code: 1'),
    4,
  ]);
});
