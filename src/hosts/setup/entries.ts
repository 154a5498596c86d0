import type { Entry, Probe, SetupContext, Words } from './declaration.ts';

// What the hosts' declarations have in common.

export const SERVER_NAME = 'wonted';
export const HOOK_SECONDS = 10;

export function serverEntry(section: string, [command, ...args]: Words): Entry {
  return { role: 'server', place: [section, SERVER_NAME], value: { command, args } };
}

export function hookEntry(event: string, value: object): Entry {
  return { role: 'hook', place: ['hooks', event], value };
}

/** A hook in the nested form of Claude Code. `matcher` names the tool that it is for. */
export function hookGroup(event: string, handler: object, matcher?: string): Entry {
  const hooks = [{ type: 'command', ...handler }];
  return hookEntry(event, matcher ? { matcher, hooks } : { hooks });
}

/** For a host that hands the hook to `sh`, or on Windows to PowerShell. */
export function hookLine({ hook, isWindows }: SetupContext): string {
  if (!isWindows) return posixLine(hook);
  return ['&', ...hook.map((word) => quote(word, "''"))].join(' ');
}

export const posixLine = (words: string[]) => words.map((word) => quote(word, "'\\''")).join(' ');

/** The words of a line that `hookLine` or `posixLine` made. */
export function splitLine(line: string): string[] {
  const words = line.replace(/^& /, '').match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/^'|'$/g, '').replace(/'\\''|''/g, "'"));
}

function quote(word: string, apostrophe: string): string {
  return /^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", apostrophe)}'`;
}

export function promptEvent(event: string, { session, cwd, prompt }: Probe): object {
  return { hook_event_name: event, session_id: session, cwd, prompt };
}

export function pluginEvent({ session, cwd, prompt }: Probe): object {
  return { kind: 'prompt', session, cwd, text: prompt };
}
