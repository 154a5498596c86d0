import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/hosts/*.test.js'],
    setupFiles: ['test/support/scratch-home.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
