import * as z from 'zod';
import { strictObject } from 'zod/mini';
import { agentLibrary } from '../../library/for-agents/agent-library.ts';
import * as fields from '../../library/for-agents/inputs.ts';
import { reply } from '../../library/for-agents/replies.ts';
import { defineTool } from '../tools/define.ts';
import { sandboxedRunner } from '../tools/sandboxed.ts';
import type { AgentTool, Surroundings, Toolbox } from '../tools/tool.ts';
import { catalogFor } from './catalog.ts';
import { withCopies } from './copies.ts';
import { readingTools } from './reading.ts';
import { writeIfTriesLeft } from './repairs.ts';
import { runSkill } from './run-skill.ts';

const GUIDANCE = `\
Skills hold how this user's recurring work is done. If one fits the task, call read_skill first, \
then follow it or call run_skill. Its notes are experience to weigh, not orders. If it proves \
wrong, mend it with update_skill and try again.
If none fits and the work will come again, call skill_create: write what the task specifies, or \
solve the task first and keep the files that worked. Keep one-off facts and secrets out.`;

const files = z
  .array(
    z.strictObject({
      path: z.string().describe('Like scripts/count.py or tests/test_count.py'),
      content: z.string().optional(),
      from: z.string().optional().describe('A workspace file to copy, in place of content'),
    }),
  )
  .optional();

export async function skillToolbox(surroundings: Surroundings, task: string): Promise<Toolbox> {
  const [used, written] = [new Set<string>(), new Set<string>()];
  return {
    tools: [
      ...toolsToUse(surroundings, task, (name) => used.add(name)),
      ...toolsToWrite(surroundings, (name) => written.add(name)),
    ],
    instructions: reply(GUIDANCE, await catalogFor(surroundings, task)),
    takeSkills() {
      const skills = { used: [...used], written: [...written] };
      used.clear();
      written.clear();
      return skills;
    },
  };
}

type Listener = (skill: string) => void;

function libraryOf({ workspace, cwd, exclusions }: Surroundings, signal: AbortSignal) {
  return agentLibrary(workspace, { cwd, signal }, exclusions);
}

function toolsToUse(surroundings: Surroundings, task: string, onUse: Listener): AgentTool[] {
  const run = sandboxedRunner(surroundings);
  const libraryFor = (signal: AbortSignal) => libraryOf(surroundings, signal);
  const { search, read } = readingTools({ libraryFor, task, onUse });
  return [
    search,
    read,
    defineTool({
      name: 'run_skill',
      description: "Run a skill's script, or its procedure, in the workspace's sandbox.",
      input: strictObject({
        name: fields.name,
        script: z.string().optional().describe('Needed if it has several'),
        args: z.array(z.string()).optional().describe('For a script'),
        values: z.record(z.string(), z.unknown()).optional().describe('For a procedure'),
        network: z.boolean().optional().describe('As for shell'),
        paths: z.array(z.string()).optional().describe('As for shell'),
      }),
      isRepeatable: false,
      call(request, signal) {
        const runner = {
          surroundings,
          library: libraryFor(signal),
          run,
          signal,
          read: (name: string) => read.call({ name }, signal),
          onUse,
        };
        return runSkill(runner, request);
      },
    }),
  ];
}

function toolsToWrite(surroundings: Surroundings, onWrite: Listener): AgentTool[] {
  const { sessionFolder } = surroundings;
  return [
    defineTool({
      name: 'skill_create',
      description: `Make a skill. It can be used at once if its tests pass.\n${fields.TEST_RULES}`,
      input: strictObject({ ...fields.create, files }),
      isRepeatable: false,
      async call(given, signal) {
        const library = libraryOf(surroundings, signal);
        const skill = { ...given, files: await withCopies(surroundings, given.files) };
        return writeIfTriesLeft({ sessionFolder, library, onWrite }, skill, () =>
          library.create(skill),
        );
      },
    }),
    defineTool({
      name: 'update_skill',
      description: 'Repair or improve a skill. What you do not name stays as it is.',
      input: strictObject({ ...fields.update, files }),
      isRepeatable: false,
      async call({ based_on: basedOn, ...given }, signal) {
        const library = libraryOf(surroundings, signal);
        const change = { ...given, basedOn, files: await withCopies(surroundings, given.files) };
        const subject = { name: change.name };
        return writeIfTriesLeft({ sessionFolder, library, onWrite }, subject, () =>
          library.update(change),
        );
      },
    }),
  ];
}
