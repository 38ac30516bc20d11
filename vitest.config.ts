import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// These need more than the npm packages (Chromium, redis-server, the registry), so each has its own script.
const SEPARATE = ['browser', 'redis', 'install'];

export default defineConfig({
  test: {
    // By default Vitest keeps a core for itself, which on two cores runs the files one by one.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          name: 'default',
          include: ['test/**/*.test.ts'],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
          testTimeout: 30_000,
          hookTimeout: 30_000,
        },
      },
      ...SEPARATE.map((name) => ({
        test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 300_000 },
      })),
    ],
  },
});
