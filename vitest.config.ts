import { existsSync, statfsSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

// Flushing throwaway databases to disk proves nothing, so they are kept in memory where there is room.
const MEMORY = '/dev/shm';
const room = existsSync(MEMORY) ? statfsSync(MEMORY) : { bavail: 0, bsize: 0 };

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Each file would otherwise load the whole bot again, which was a quarter of the run.
    isolate: false,
    // Tests spend much of their time waiting on sockets and other processes, so there are more workers than cores.
    maxWorkers: '150%',
    env: room.bavail * room.bsize > 2 ** 31 ? { TMPDIR: MEMORY } : {},
    restoreMocks: true,
    include: ['test/**/*.test.ts'],
    // Worker threads, and the tests of hosting, run the build.
    globalSetup: 'test/support/build.ts',
  },
});
