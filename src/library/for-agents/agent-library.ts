import { feedback } from '../feedback.ts';
import { findVisible } from '../find.ts';
import { takeNote } from '../notes/take-note.ts';
import { recall } from '../recall.ts';
import { testerOf } from '../testing/tester.ts';
import type { Workspace } from '../workspace.ts';
import type { AgentLibrary, AgentOptions } from './api.ts';
import { read, readFile } from './read.ts';
import { EVERYWHERE, requireIncluded, scopeAt } from './scope.ts';
import { create, update, type Writer } from './write.ts';

export function agentLibrary(
  workspace: Workspace,
  { cwd, author, signal }: AgentOptions,
  exclusions: () => string[],
): Omit<AgentLibrary, 'teach'> {
  const scopeNow = async () =>
    cwd === undefined ? EVERYWHERE : scopeAt(workspace, cwd, exclusions());

  async function writer(): Promise<Writer> {
    const scope = await scopeNow();
    requireIncluded(scope);
    return { workspace, scope, author, tester: testerOf(workspace, signal) };
  }

  return {
    async search(request) {
      // It refuses a folder that is not there.
      await scopeNow();
      return recall(workspace, request, { cwd });
    },
    read: async (...args) => read(workspace, await scopeNow(), ...args),
    readFile: async (...args) => readFile(workspace, await scopeNow(), ...args),
    create: async (skill) => create(await writer(), skill),
    update: async (change) => update(await writer(), change),
    async note(name, text) {
      const { scope } = await writer();
      await findVisible(workspace, name, scope.sees);
      return takeNote(workspace, name, { text, origin: 'agent', project: scope.project.id });
    },
    async feedback(name, verdict, details) {
      const { scope } = await writer();
      await findVisible(workspace, name, scope.sees);
      return feedback(workspace, name, verdict, details, scope.project.id);
    },
  };
}
