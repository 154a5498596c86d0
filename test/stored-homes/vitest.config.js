import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/stored-homes/make.ts'],
    setupFiles: ['test/support/scratch-home.ts'],
    testTimeout: 600_000,
  },
});
