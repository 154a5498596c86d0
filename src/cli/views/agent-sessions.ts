import type { TaskSession, TranscriptNode } from '../../library/api/agent.ts';
import type { Section } from '../output.ts';
import { accent, faint, strong, table } from './layout.ts';
import { hint, shortPath } from './words.ts';

export function listView(sessions: TaskSession[]): Section[] {
  if (sessions.length === 0) return [hint('No sessions yet. Start one: wonted agent "a task"')];
  const rows = sessions.map(({ id, usedAt, turns, cwd, task, damage }) => [
    accent(id),
    faint(usedAt.slice(0, 10)),
    turns.at(-1)?.status ?? 'unfinished',
    shortPath(cwd),
    damage ?? task,
  ]);
  return [table(rows)];
}

/** Indented, so that no text can pass for the heading of another node. */
export function logView(nodes: TranscriptNode[]): Section[] {
  return nodes.map((node) => [strong(headingOf(node)), node.text.replace(/^/gm, '  ')]);
}

function headingOf({ id, kind, role, replaces }: TranscriptNode): string {
  if (kind === 'message') return `${id} ${role}`;
  return `${id} ${kind === 'excerpt' ? 'excerpt' : 'summary'} of ${replaces.join(', ')}`;
}
