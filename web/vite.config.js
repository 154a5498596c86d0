import { defineConfig } from 'vite';

/** Inter comes in eight scripts. The pages need only Latin, and a system font shows the rest. */
const latinFontsOnly = {
  postcssPlugin: 'latin-fonts-only',
  Once(root) {
    root.walkAtRules('font-face', (face) => {
      if (!face.toString().includes('inter-latin')) face.remove();
    });
  },
};

export default defineConfig({
  logLevel: 'warn',
  css: { postcss: { plugins: [latinFontsOnly] } },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy admits files of the server alone.
    assetsInlineLimit: 0,
    license: { fileName: 'THIRD-PARTY-NOTICES.md' },
    reportCompressedSize: false,
    // The pages come over loopback.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { pluginTimings: false, moduleLevelDirective: false } },
  },
});
