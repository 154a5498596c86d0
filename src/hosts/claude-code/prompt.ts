import type { Entry, RequestEntry } from '../../episode/entry.ts';
import { anyOf } from '../../text/patterns.ts';
import { offersIn, withoutInjected } from '../injected.ts';
import { inside, withoutLeadingBlocks } from '../tags.ts';
import { editorFilesIn } from './editor.ts';

export type Prompt = Pick<RequestEntry, 'start' | 'text' | 'command'>;

/** Commands that act on the host. One that is missing here is dropped when no answer follows. */
const BUILT_IN = new Set(
  `add-dir agents branch btw bug clear color compact config context copy cost diff doctor effort
  exit export fast feedback fork help hooks ide keybindings login logout mcp memory model new
  output-style permissions plugin plugins quit release-notes reload-plugins rename reset resume
  rewind sandbox skills stats status statusline tasks terminal-setup theme todos upgrade usage
  vim`.split(/\s+/),
);
/** Built-in commands that pass their arguments on as a request. */
const PASSES_ON = new Set(['plan', 'goal']);
const HOST_TEXT = anyOf(
  /^(?:Caveat: The messages below|This session is being continued from)/,
  /^(?:Unknown (?:slash command|skill):|<(?:task|agent)-notification>|\[Image(?::| source:))/,
);
const USER_SHELL = 'user-shell';

/** Parts a user message into what the person asked for, if anything, and what else it tells. */
export function readPrompt(texts: string[]): { prompt: Prompt | undefined; entries: Entry[] } {
  const entries = texts.flatMap((text) => [...entriesIn(text.trimStart()), ...offersIn(text)]);
  const command = texts.find((text) => /^\s*<command-(?:name|message)>/.test(text));
  if (command) return { prompt: commandIn(withoutInjected(command)), entries };
  const text = texts.map(withoutInjected).map(typedPart).filter(Boolean).join('\n');
  const start = text.startsWith('Implement the following plan:') ? 'plan' : 'typed';
  return { prompt: text ? { start, text } : undefined, entries };
}

export const isInterrupt = (text: string) => text.startsWith('[Request interrupted by user');

function entriesIn(text: string): Entry[] {
  if (isInterrupt(text)) return [{ kind: 'interrupt' }];
  if (text.startsWith('<bash-input>')) {
    const command = inside(text, 'bash-input') ?? '';
    return [{ kind: 'call', id: USER_SHELL, uses: [{ kind: 'shell', command }] }];
  }
  if (text.startsWith('<bash-std')) {
    const output = `${inside(text, 'bash-stdout') ?? ''}\n${inside(text, 'bash-stderr') ?? ''}`;
    return [{ kind: 'result', id: USER_SHELL, status: 'unknown', output }];
  }
  return editorFilesIn(text).map((path) => ({ kind: 'open', path }));
}

function commandIn(message: string): Prompt | undefined {
  const command = inside(message, 'command-name')?.replace(/^\//, '');
  const text = inside(message, 'command-args') ?? '';
  if (!command || BUILT_IN.has(command)) return undefined;
  if (!PASSES_ON.has(command)) return { start: 'command', command, text };
  return text ? { start: 'typed', text } : undefined;
}

function typedPart(block: string): string {
  if (HOST_TEXT.test(block.trimStart()) || isInterrupt(block)) return '';
  const [first = '', ...reminded] = withoutLeadingBlocks(block).split('<system-reminder>');
  const rest = reminded.map((part) => part.split('</system-reminder>')[1] ?? '');
  return [first, ...rest].join('').trim();
}
