import type { Rolldown } from 'tsdown';

/**
 * The modules that nearly every run starts from. Left to itself the bundler cuts what they import
 * into some 80 chunks, and Node takes longer to find those than to run them.
 */
const STARTS = {
  program: ['src/cli/program.ts'],
  library: ['src/wonted.ts'],
};

/** What the same starts import shares one chunk. All else is split by dynamic import. */
export function startChunk(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const importers = new Set([id]);
  for (const module of importers) {
    for (const importer of graph.getModuleInfo(module)?.importers ?? []) importers.add(importer);
  }
  const paths = [...importers].map((path) => path.replaceAll('\\', '/'));
  const names = Object.entries(STARTS)
    .filter(([, files]) => files.some((file) => paths.some((path) => path.endsWith(file))))
    .map(([name]) => name);
  return names.join('-and-') || undefined;
}
