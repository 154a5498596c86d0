import type { Library } from '../library/api.ts';
import { list, show } from '../library/browse.ts';
import { learnFromRecords } from '../library/learning/learn.ts';
import { approve, dismiss, review } from '../library/review.ts';
import { upkeepOf } from '../library/upkeep/upkeep.ts';
import type { Workspace } from '../library/workspace.ts';
import { checkedLibrary } from './arguments/library.ts';

/** The calls that need heavy modules load them on first use. */
export function libraryOf(
  workspace: Workspace,
  learn: Library['learn'],
  exclusions: () => string[],
): Library {
  const context = { workspace, learn, exclusions };
  const teaching = () => import('../library/teach/teach.ts');
  const teach: Library['teach'] = async (...args) => (await teaching()).teach(context, ...args);
  const editing = () => import('../library/editing/edit.ts');
  const profile = async () =>
    (await import('../library/profile/profile.ts')).profileOf(workspace, exclusions);
  return checkedLibrary({
    learn,
    profile: {
      list: async (...args) => (await profile()).list(...args),
      set: async (...args) => (await profile()).set(...args),
      unset: async (...args) => (await profile()).unset(...args),
      projects: async () => (await profile()).projects(),
    },
    curator: {
      run: async (options) => (await import('../curator/run.ts')).runCurator(workspace, options),
    },
    teach,
    previewLesson: async (...args) => (await teaching()).previewLesson(context, ...args),
    source: async (name) => (await editing()).source(workspace, name),
    previewEdit: async (...args) => (await editing()).previewEdit(workspace, ...args),
    edit: async (...args) => (await editing()).edit(workspace, ...args),
    offers: async () => (await import('../library/explaining/decision-log.ts')).offers(workspace),
    silences: async () =>
      (await import('../library/explaining/decision-log.ts')).silences(workspace),
    ...upkeepOf(workspace),
    list: () => list(workspace),
    search: async (query) => (await import('../library/survey/search.ts')).search(workspace, query),
    overview: async () => (await import('../library/survey/overview.ts')).overview(workspace),
    savings: async () => (await import('../library/survey/savings.ts')).savings(workspace),
    show: (name) => show(workspace, name),
    review: () => review(workspace),
    approve: (...args) => approve(workspace, ...args),
    dismiss: (...args) => dismiss(workspace, ...args),
    question: async (name) =>
      (await import('../library/explaining/question.ts')).question(workspace, name),
    background: async (name) =>
      (await import('../library/explaining/background.ts')).background(workspace, name),
    log: async (name) => (await import('../library/versions/log.ts')).log(workspace, name),
    undo: async (...args) => (await import('../library/versions/undo.ts')).undo(workspace, ...args),
    export: async (...args) =>
      (await import('../library/sharing/export.ts')).exportSkill(workspace, ...args),
    rules: async (options) =>
      (await import('../library/sharing/rules.ts')).rules(workspace, options),
    stats: async (name) => (await import('../library/stats/stats.ts')).stats(workspace, name),
    forget: async (options) =>
      (await import('../library/forget/forget.ts')).forget(workspace, options),
    exportAll: async () => (await import('../library/forget/export-all.ts')).exportAll(workspace),
    add: async (paths) => (await import('../library/adding/add.ts')).add(workspace, paths),
    record: async (...args) =>
      (await import('../library/learning/record.ts')).record(workspace, ...args),
    recall: async (...args) => (await import('../library/recall.ts')).recall(workspace, ...args),
    note: async (...args) =>
      (await import('../library/notes/own-note.ts')).takeOwnNote(workspace, exclusions(), ...args),
    test: async (name) =>
      (await import('../library/testing/test-skill.ts')).testSkill(workspace, name),
    run: async (...args) =>
      (await import('../run/run.ts')).runSkill(workspace, exclusions(), ...args),
    agent: async (...args) =>
      (await import('../agent/agent.ts')).runTask(workspace, exclusions, ...args),
    chat: async (options) =>
      (await import('../agent/agent.ts')).startChat(workspace, exclusions, options),
    sessions: async () =>
      (await import('../library/agent-state/sessions.ts')).listSessions(workspace),
    transcript: async (id) => (await import('../agent/transcript.ts')).transcript(workspace, id),
    revoke: async (name) => (await import('../run/consent/approval.ts')).revoke(workspace, name),
    graph: async (name) => (await import('../library/explaining/graph.ts')).graph(workspace, name),
    async forAgent(options) {
      const { agentLibrary } = await import('../library/for-agents/agent-library.ts');
      return {
        ...agentLibrary(workspace, options, exclusions),
        // The agent is a model itself, and cannot confirm for the user.
        teach: (text, { last, name, global } = {}) =>
          teach(text, { last, name, global, cwd: options.cwd, model: false }),
      };
    },
    feedback: async (...args) =>
      (await import('../library/feedback.ts')).feedback(workspace, ...args),
  });
}

export function userLibrary(workspace: Workspace): Library {
  return libraryOf(
    workspace,
    (options) => learnFromRecords(workspace, options),
    () => [],
  );
}
