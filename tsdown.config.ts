import { defineConfig } from 'tsdown';

// Everything but the native SQLite module is bundled, and each dynamic import becomes a chunk,
// because Node spends more time finding and reading modules than running them.
export default defineConfig({
  entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' },
  target: 'node20.19',
  fixedExtension: false,
  deps: { onlyBundle: false },
  dts: { entry: 'src/index.ts' },
  minify: { compress: true, mangle: false },
  // Its Node build is CommonJS, from which unused code cannot be dropped.
  alias: { yaml: `${import.meta.dirname}/node_modules/yaml/browser/index.js` },
  checks: { pluginTimings: false },
  report: false,
});
