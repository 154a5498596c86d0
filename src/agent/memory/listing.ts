import type { Memory } from '../../library/agent-state/memory-file.ts';
import { startOf } from '../../text/excerpt.ts';
import { visible } from '../../text/inert.ts';

export const MAX_LENGTH = 500;

interface Budget {
  heading: string;
  characters: number;
}

/** As many of the first memories as fit. They are redacted again, since the user may edit them. */
export function listMemories(
  memories: Memory[],
  { heading, characters }: Budget,
): string | undefined {
  if (memories.length === 0) return undefined;
  const lines: string[] = [];
  let room = characters;
  for (const { at, text } of memories) {
    const day = at ? `${at.slice(0, 10)}: ` : '';
    const line = `- ${day}${startOf(visible(text), MAX_LENGTH).replace(/\s+/g, ' ')}`;
    room -= line.length + 1;
    if (room < 0) break;
    lines.push(line);
  }
  const left = memories.length - lines.length;
  if (left > 0) lines.push(`(${left} more are not shown.)`);
  return [`${heading}:`, ...lines].join('\n');
}
