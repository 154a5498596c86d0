#!/usr/bin/env node
// Nothing is imported up front, so that a hook loads none of the rest.
async function main([script = '', ...args]: string[]): Promise<void> {
  const [command, host, option, home] = args;
  if (command === 'hook' && host !== '--help') {
    if (process.env.WONTED_INTERNAL) return;
    if (option === '--home') process.env.WONTED_HOME = home;
    const { runHook } = await import('../hook/hook.ts');
    return runHook(host ?? '', script, process.env);
  }
  // An older Node cannot even load the rest.
  if (Number.parseInt(process.versions.node, 10) < 20) {
    console.error(`error: Wonted needs Node 20.19 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  const { runProgram } = await import('./program.ts');
  process.exitCode = await runProgram(args);
}

main(process.argv.slice(1));
