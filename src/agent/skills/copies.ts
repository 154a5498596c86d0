import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import type { TextFile } from '../../library/for-agents/api.ts';
import { inMegabytes, LIMITS } from '../../text/limits.ts';
import { requireApproval } from '../tools/approval.ts';
import { boundsOf, mayRead, resolvePath } from '../tools/bounds.ts';
import type { Surroundings } from '../tools/tool.ts';

export interface GivenFile {
  path: string;
  content?: string;
  from?: string;
}

/** What the session got to work goes into a skill byte for byte, and is not typed again. */
export async function withCopies(
  surroundings: Surroundings,
  files: GivenFile[] = [],
): Promise<TextFile[]> {
  const whole: TextFile[] = [];
  for (const { path, content, from } of files) {
    if (from && !content) whole.push({ path, content: await copyOf(surroundings, from) });
    else if (!from && content !== undefined) whole.push({ path, content });
    else throw new Error(`Give ${path} either content or from.`);
  }
  return whole;
}

async function copyOf(surroundings: Surroundings, from: string): Promise<string> {
  const place = resolvePath(surroundings, from);
  if (!mayRead(boundsOf(surroundings), place)) {
    await requireApproval(surroundings, { need: 'outside', target: `read ${place}` });
  }
  const found = statSync(place, { throwIfNoEntry: false });
  const bytes =
    found?.isFile() && found.size <= LIMITS.agentWrite ? readFileSync(place) : undefined;
  if (bytes && isUtf8(bytes)) return bytes.toString();
  throw new Error(`${from} is not a text file of up to ${inMegabytes(LIMITS.agentWrite)}.`);
}
