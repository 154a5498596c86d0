import license from 'rollup-plugin-license';
import { defineConfig, type UserConfig } from 'tsdown';

// Everything but the native SQLite module is bundled, and each dynamic import becomes a chunk,
// because Node spends more time finding and reading modules than running them.
const bundled: UserConfig = {
  target: 'node20.19',
  fixedExtension: false,
  deps: { onlyBundle: false },
  minify: { compress: true, mangle: false },
  // Its Node build is CommonJS, from which unused code cannot be dropped.
  alias: { yaml: `${import.meta.dirname}/node_modules/yaml/browser/index.js` },
  checks: { pluginTimings: false, legacyCjs: false },
  report: false,
};

export default defineConfig([
  {
    ...bundled,
    entry: 'src/index.ts',
    dts: true,
    banner: { dts: '/// <reference lib="esnext.disposable" />' },
  },
  // As CommonJS the binary starts sooner: Node then never sets up its loader of ES modules.
  {
    ...bundled,
    entry: { cli: 'src/cli/main.ts' },
    format: 'cjs',
    dts: false,
    outputOptions: { dynamicImportInCjs: false, strict: true },
    // The binary holds every package that the library does, so its notices serve for both.
    plugins: [license({ thirdParty: { output: 'dist/THIRD-PARTY-NOTICES.txt' } })],
  },
]);
