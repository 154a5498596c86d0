const FLAGS = [
  // Every warm function goes straight to the costliest compiler, which in a run of a second or so
  // takes a third of the CPU time and wins none of it back. This is 15 times the default wait.
  '--interrupt-budget=1000000',
  // Nearly every regular expression runs more than once, and would be compiled twice.
  '--no-regexp-tier-up',
];

/**
 * Fits Node 20 to a short run through much code. Later versions have other compilers and flags.
 * It affects the whole process, so only the binary may call it.
 */
export async function tuneEngine(): Promise<void> {
  if (!process.versions.node.startsWith('20.')) return;
  // Once a flag has changed, Node's own modules are compiled from their source.
  await import('node:crypto');
  const { setFlagsFromString } = await import('node:v8');
  for (const flag of FLAGS) setFlagsFromString(flag);
}
