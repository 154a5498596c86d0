#!/usr/bin/env node
// Nothing is imported up front, so that a command which must start fast can be dispatched here.
async function main(args: string[]): Promise<void> {
  const { runProgram } = await import('./program.ts');
  process.exitCode = await runProgram(args);
}

main(process.argv.slice(2));
