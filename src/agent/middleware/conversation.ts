import type {
  ConversationOptions,
  ConversationSkills,
  Message,
  Part,
} from '../../library/api/middleware.ts';
import type { Library } from '../../library/api.ts';
import type { Workspace } from '../../library/workspace.ts';
import { badInput, messageOf } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { makeOffers } from './offers.ts';
import { withOffers } from './prompt.ts';
import { recordOutcome, recordTurn } from './record.ts';
import { watchAnswer } from './stream.ts';
import { skillTools } from './tools.ts';
import { turnsOf, workIn } from './turns.ts';

/** The workspace and the library are those of the conversation's user. */
export async function conversationSkills(
  workspace: Workspace,
  library: Library,
  { id, learn = true, onError = warn }: ConversationOptions,
): Promise<ConversationSkills> {
  if (id === '') throw badInput("A conversation's id must not be empty.");
  const session = contentId(id);

  /** The application's call goes on, whatever becomes of Wonted's part in it. */
  async function orReport<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      onError(error);
      return undefined;
    }
  }

  async function withSkills(prompt: Message[]): Promise<Message[]> {
    const turns = turnsOf(session, prompt);
    if (turns.at(-1)?.work.length === 0) {
      // By now the outcomes of earlier conversations are known, and their skills are needed.
      if (learn && turns.length === 1) await orReport(learnNow);
      await orReport(() => makeOffers(workspace, session, turns));
    }
    return withOffers(workspace, session, turns, prompt);
  }

  async function learnNow(): Promise<void> {
    for (const { path, cause } of (await library.learn()).problems) {
      onError(new Error(`${path}: ${cause}`));
    }
  }

  async function record(prompt: Message[], answer: Part[]): Promise<void> {
    await orReport(() => {
      const turns = turnsOf(session, prompt);
      turns.at(-1)?.work.push(...workIn(answer));
      return recordTurn(workspace, session, turns);
    });
  }

  return {
    middleware: {
      specificationVersion: 'v3',
      async transformParams({ params }) {
        const prompt = await orReport(() => withSkills(params.prompt));
        return { ...params, prompt: prompt ?? params.prompt };
      },
      async wrapGenerate({ params, doGenerate }) {
        const result = await doGenerate();
        await record(params.prompt, result.content);
        return result;
      },
      async wrapStream({ params, doStream }) {
        const result = await doStream();
        const watcher = watchAnswer((answer) => record(params.prompt, answer));
        return { ...result, stream: result.stream.pipeThrough(watcher) };
      },
    },
    // An application has no project, so the tools see the skills that apply everywhere.
    tools: skillTools(await library.forAgent({ cwd: workspace.home })),
    async report({ success }) {
      await orReport(() => recordOutcome(workspace, session, success));
    },
  };
}

function warn(error: unknown): void {
  process.emitWarning(messageOf(error), 'WontedWarning');
}
