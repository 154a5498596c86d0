import type { ConversationSkills, SkillTool } from '../../library/api/middleware.ts';
import type { AgentLibrary } from '../../library/for-agents/api.ts';
import { readingTools } from '../skills/reading.ts';
import type { AgentTool } from '../tools/tool.ts';

export function skillTools(library: AgentLibrary): ConversationSkills['tools'] {
  const { search, read } = readingTools({ libraryFor: () => library });
  return { search_skills: forTheSdk(search), read_skill: forTheSdk(read) };
}

/** The tool checks its own input, and the SDK gives what it throws to the model. */
function forTheSdk({ description, schema, call }: AgentTool): SkillTool {
  const copy = () => structuredClone(schema);
  return {
    description,
    inputSchema: {
      '~standard': {
        version: 1,
        vendor: 'wonted',
        validate: (value) => ({ value }),
        jsonSchema: { input: copy, output: copy },
      },
    },
    execute: (input) => call(input, new AbortController().signal),
  };
}
