#!/usr/bin/env node
// Nothing is imported up front, so that a hook loads none of the rest.
async function main([script = '', ...args]: string[]): Promise<void> {
  const [command, host] = args;
  if (command === 'hook' && host !== '--help') {
    if (process.env.WONTED_INTERNAL) return;
    const { runHook } = await import('../hook/hook.ts');
    return runHook(host ?? '', script, process.env);
  }
  const { runProgram } = await import('./program.ts');
  process.exitCode = await runProgram(args);
}

main(process.argv.slice(1));
