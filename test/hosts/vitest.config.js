import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/hosts/*.test.js'],
    setupFiles: ['test/support/scratch-home.ts'],
    // Much of the time goes in waiting for a background learn to begin.
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
