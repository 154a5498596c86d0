import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/packed/*.test.js'],
    setupFiles: ['test/support/scratch-home.ts'],
    testTimeout: 60_000,
    // An install may have to compile SQLite.
    hookTimeout: 900_000,
  },
});
