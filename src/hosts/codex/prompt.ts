import type { Entry, RequestEntry } from '../../episode/entry.ts';
import { anyOf } from '../../text/patterns.ts';
import { offersIn, withoutInjected } from '../injected.ts';
import { inside, withoutLeadingBlocks } from '../tags.ts';
import { readOutput } from './output.ts';

export type Prompt = Pick<RequestEntry, 'start' | 'text'>;

const HOST_TEXT = anyOf(
  /^(?:# AGENTS\.md instructions|<skill>|<\/?image\b|Another language model started)/,
  /^Warning: (?:apply_patch was requested|The maximum number of unified exec)/,
);
const APPROVED_PLAN = /^(?:PLEASE IMPLEMENT THIS PLAN:|Implement the plan\.$)/;
/** The editor and the desktop app put the open and attached files before this heading. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;

/** Parts a user message into what the person asked for, if anything, and what else it tells. */
export function readPrompt(texts: string[]): { prompt: Prompt | undefined; entries: Entry[] } {
  const blocks = texts.map((text) => withoutInjected(text).trim());
  const entries = [...blocks.flatMap(entriesIn), ...texts.flatMap(offersIn)];
  const heartbeat = blocks.find((block) => block.startsWith('<heartbeat>'));
  if (heartbeat) return { prompt: { start: 'delegation', text: heartbeat }, entries };
  const text = blocks.map(typedPart).filter(Boolean).join('\n');
  const start = APPROVED_PLAN.test(text) ? 'plan' : 'typed';
  return { prompt: text ? { start, text } : undefined, entries };
}

function entriesIn(block: string): Entry[] {
  const id = 'user-message';
  if (block.startsWith('<skill>')) {
    const name = inside(block, 'name') ?? '';
    return [
      { kind: 'call', id, uses: [{ kind: 'skill', name, args: '' }] },
      { kind: 'result', id, status: 'ok', output: '' },
    ];
  }
  if (block.startsWith('<user_shell_command>')) {
    const { status, output } = readOutput(inside(block, 'result') ?? '');
    return [
      { kind: 'call', id, uses: [{ kind: 'shell', command: inside(block, 'command') ?? '' }] },
      { kind: 'result', id, status: status ?? 'unknown', output },
    ];
  }
  const path = block.startsWith('# Context') && /^## Active file: (.+)/m.exec(block)?.[1];
  return path ? [{ kind: 'open', path }] : [];
}

function typedPart(block: string): string {
  if (HOST_TEXT.test(block)) return '';
  const request = block.startsWith('#') ? block.split(REQUEST_HEADING).at(-1) : block;
  return withoutLeadingBlocks(request ?? '');
}
