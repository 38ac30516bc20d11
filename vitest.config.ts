import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// These need more than the npm packages (Chromium, a database server, the registry), so each has its own script.
const SEPARATE = ['browser', 'redis', 'postgres', 'install'];
// These replace a module, or watch one load, so they cannot share their modules with other files.
const ISOLATED = ['test/discord/views/score-image/score-image.test.ts', 'test/store/sqlite.test.ts'];
const TIMEOUTS = { testTimeout: 30_000, hookTimeout: 30_000 };

export default defineConfig({
  test: {
    // By default Vitest keeps a core for itself, which on two cores runs the files one by one.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          name: 'default',
          include: ['test/**/*.test.ts'],
          exclude: [...ISOLATED, ...SEPARATE.map((name) => `test/${name}/**`)],
          // Loading discord.js anew for each file would take a third of the run.
          isolate: false,
          ...TIMEOUTS,
        },
      },
      { test: { name: 'isolated', include: ISOLATED, ...TIMEOUTS } },
      ...SEPARATE.map((name) => ({
        test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 600_000, hookTimeout: 600_000 },
      })),
    ],
  },
});
