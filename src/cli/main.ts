#!/usr/bin/env node
// Nothing is imported up front, so that a command which must start fast can be dispatched here.
const { runProgram } = await import('./program.ts');

process.exitCode = await runProgram(process.argv.slice(2));

export {};
