import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Each file would otherwise load the whole bot again, which was a quarter of the run.
    isolate: false,
    // Tests spend much of their time waiting on sockets and disks, so no core is kept free.
    maxWorkers: '100%',
    restoreMocks: true,
    include: ['test/**/*.test.ts'],
    // Worker threads, and the tests of hosting, run the build.
    globalSetup: 'test/support/build.ts',
  },
});
