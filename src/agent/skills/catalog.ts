import { briefingFrom } from '../../hook/briefing.ts';
import { profileLines } from '../../hook/profile.ts';
import { list, reply } from '../../library/for-agents/replies.ts';
import { publishPending } from '../../library/publishing/sync.ts';
import { fromShelf } from '../../library/recall.ts';
import { indexFolder } from '../../library/workspace.ts';
import { contextAt } from '../../recall/context-files.ts';
import type { Shelf } from '../../recall/indexing/shelf.ts';
import { weigh } from '../../recall/rank.ts';
import type { Skill } from '../../skill/skill.ts';
import { startWithin } from '../../text/cut.ts';
import { visible } from '../../text/inert.ts';
import { oneLine } from '../../text/one-line.ts';
import type { Surroundings } from '../tools/tool.ts';

/** About 2,000 tokens, and at most 50 for a line. */
const CATALOG_BYTES = 8000;
const LINE_BYTES = 200;

/** The skills that this project may see, and the briefing that a host gets as a session starts. */
export async function catalogFor({ workspace, cwd }: Surroundings, task: string): Promise<string> {
  await publishPending(workspace);
  const index = indexFolder(workspace);

  function read(shelf: Shelf): string {
    const context = contextAt(index, shelf.projectId, { now: workspace.now() });
    const bestFirst = [...weigh(task, shelf, context), ...shelf.ids()].map(({ number }) => number);
    const { lines, isWhole } = linesThatFit(shelf, new Set(bestFirst));
    const briefing = briefingFrom(shelf, profileLines(index, shelf.projectId), () => false);
    return reply(
      list("Known from this user's earlier work", briefing.lines),
      // By name, so that the same skills always make the same prompt.
      list('Skills', lines.sort()) ?? 'No skill is listed.',
      isWhole ? undefined : 'There are more skills, which search_skills finds.',
    );
  }

  return fromShelf(workspace, cwd, read);
}

function linesThatFit(shelf: Shelf, numbers: Set<number>) {
  const lines: string[] = [];
  let room = CATALOG_BYTES;
  for (const number of numbers) {
    const { skill, isManual } = shelf.entry(number);
    if (isManual) continue;
    const line = lineOf(skill);
    room -= Buffer.byteLength(line);
    if (room < 0) return { lines, isWhole: false };
    lines.push(line);
  }
  return { lines, isWhole: true };
}

function lineOf({ name, description }: Skill): string {
  const line = `${name}: ${oneLine(visible(description))}`;
  const start = startWithin(line, LINE_BYTES);
  return start === line ? line : `${start}…`;
}
