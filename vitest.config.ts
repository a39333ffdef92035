import { defineConfig } from 'vitest/config';

/** These run the built program. Their project builds it once, and only when one of them is to run. */
const BUILT = 'test/hosting/**/*.test.ts';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Each file would otherwise load the whole bot again, which was a quarter of the run.
    isolate: false,
    // Tests spend much of their time waiting on sockets and disks, so no core is kept free.
    maxWorkers: '100%',
    restoreMocks: true,
    projects: [
      { extends: true, test: { name: 'source', include: ['test/**/*.test.ts'], exclude: [BUILT] } },
      { extends: true, test: { name: 'built', include: [BUILT], globalSetup: 'test/hosting/build.ts' } },
    ],
  },
});
