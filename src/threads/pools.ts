import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { refuse } from '../report/refusal.ts';
import type { Outcome, Task } from './worker.ts';

// Node 20 runs no TypeScript, so a thread always runs the build, even for the source under test.
const PACKAGE = pathToFileURL(createRequire(import.meta.url).resolve('tallyho/package.json'));
const WORKER = new URL('dist/src/threads/worker.js', PACKAGE).href;

const POOLS = {
  // A lasting thread, since loading the canvas and its fonts takes longer than ten pictures. Its paths hold native
  // memory until they are collected, so its heap is kept small.
  pictures: {
    minThreads: 1,
    maxThreads: 1,
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
    // We draw in our own font alone, and a list of the computer's can take 12 MB.
    env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
  },
  // Files come seldom, so their threads end soon, and give their memory back.
  files: { minThreads: 0, maxThreads: Math.min(2, availableParallelism()), idleTimeout: 10_000 },
};
type Work = keyof typeof POOLS;

type Pool = Piscina<Task, Outcome>;
const pools: Partial<Record<Work, Pool>> = {};

function newPool(work: Work): Pool {
  const pool: Pool = new Piscina({ filename: WORKER, atomics: 'disabled', recordTiming: false, ...POOLS[work] });
  // A thread has failed between jobs, or in starting. Unheard, that would end the process.
  return pool.on('error', (error: Error) => {
    process.emitWarning(error);
    // This fails the jobs that have no thread left to wait for. The next job starts a new one.
    if (pool.threads.length === 0) void pool.destroy();
  });
}

const NO_WORK: Task = { module: 'src/threads/steps', name: 'atOnce', given: [[]] };

async function runOn(pool: Pool, task: Task): Promise<Outcome> {
  try {
    return await pool.run(task);
  } catch (error) {
    // Its thread may have died. Above its minimum, piscina starts another only when it is given a job.
    if (pool.queueSize > 0) pool.run(NO_WORK).catch(() => undefined);
    throw error;
  }
}

type Job = (...given: never[]) => unknown;

/**
 * A module's exported function, to be run on another thread. What it takes and gives must be plain data, and a
 * `Buffer` arrives as a `Uint8Array`. `module` is its path from the package's root, without the extension.
 */
export function offThread<Run extends Job>(
  work: Work,
  module: string,
  name: string,
): (...given: Parameters<Run>) => Promise<Awaited<ReturnType<Run>>> {
  return async (...given): Promise<Awaited<ReturnType<Run>>> => {
    pools[work] ??= newPool(work);
    const outcome = await runOn(pools[work], { module, name, given });
    return 'refusal' in outcome
      ? refuse(outcome.refusal, outcome.choices)
      : (outcome.result as Awaited<ReturnType<Run>>);
  };
}
