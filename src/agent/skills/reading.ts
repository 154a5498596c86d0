import * as z from 'zod/mini';
import type { AgentLibrary } from '../../library/for-agents/api.ts';
import * as inputs from '../../library/for-agents/inputs.ts';
import { readReply, searchReply } from '../../library/for-agents/replies.ts';
import { defineTool } from '../tools/define.ts';

interface Reader {
  libraryFor(signal: AbortSignal): Pick<AgentLibrary, 'search' | 'read' | 'readFile'>;
  /** It chooses which of a skill's notes are shown. */
  task?: string;
  onUse?(name: string): void;
}

/** The tools that find and read skills, for Wonted's agent and for an application's. */
export function readingTools({ libraryFor, task, onUse }: Reader) {
  const search = defineTool({
    name: 'search_skills',
    description: 'Find skills for a task, or what the user means by "the usual".',
    input: z.strictObject(inputs.search),
    isRepeatable: true,
    call: async ({ query }, signal) => searchReply(await libraryFor(signal).search(query)),
  });
  const read = defineTool({
    name: 'read_skill',
    description: "Read a skill's text, notes and list of files, or one of its files.",
    input: z.strictObject(inputs.read),
    isRepeatable: true,
    async call({ name, file, version }, signal) {
      const library = libraryFor(signal);
      if (file) return library.readFile(name, file, version);
      const skill = await library.read(name, version, task);
      if (skill.state === 'active') onUse?.(name);
      // The path is left out, because no tool of either agent can open it.
      return readReply({ ...skill, path: '' });
    },
  });
  return { search, read };
}
