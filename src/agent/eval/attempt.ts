import type { Approval, TaskEvent } from '../../library/api/agent.ts';
import type { Outcome } from '../../library/api/eval.ts';
import type { Workspace } from '../../library/workspace.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import { tokensOn } from '../../store/model-calls.ts';
import { loadSkills } from '../../store/skills.ts';
import { messageOf, WontedError } from '../../text/error.ts';
import { dayOf } from '../../text/local-time.ts';
import { count } from '../../text/tally.ts';
import { runTask, WORK_TOOLBOXES } from '../agent.ts';
import { openAgentModel } from '../agent-model.ts';
import { transcript } from '../transcript.ts';
import type { Bench } from './bench.ts';
import { addGiven, learnFromWork, moveProjectTo, withLibrary } from './scratch-library.ts';
import { copyFolder, type Task } from './task.ts';
import { runScript, type Verdict, withWorkspace } from './verify.ts';

/** What the agent has beside its files and shell. The folders are only read, but for `keepAs`. */
export interface Equipment {
  /** A library to start from. The default is an empty one. */
  library?: string;
  /** A folder of skills to add. */
  skills?: string;
  /** With this, the library learns from the attempt, and is then copied here. */
  keepAs?: string;
  /** Sets the library's clock back. The miner takes nothing for a habit that it saw on one day. */
  daysAgo?: number;
}

export interface Attempt {
  outcome: Outcome;
  /** Calls and their results, with what the model said between them. */
  trajectory: TaskEvent[];
  verdict: Verdict;
  /** How many the library had at the end. */
  activeSkills: number;
}

/** A server may answer so to one bad conversation, or to every request. */
const REJECTED = /failed with HTTP (?:400|413|422|500)/;

/**
 * Has the agent try one task in a scratch workspace, with a scratch library. Without `equipment`
 * it has no skill tools and no memory. What is not the agent's fault, like an outage, is thrown.
 */
export function attempt(bench: Bench, task: Task, equipment?: Equipment): Promise<Attempt> {
  return withScratch(async (home) => {
    if (equipment?.library) copyFolder(equipment.library, home);
    const setting = { folder: home, daysAgo: equipment?.daysAgo };
    const result = await withLibrary(bench.user, setting, (library) =>
      withWorkspace(task, (cwd) => attemptIn({ bench, library, cwd }, task, equipment)),
    );
    if (equipment?.keepAs) copyFolder(home, equipment.keepAs);
    return result;
  });
}

interface Place {
  bench: Bench;
  library: Workspace;
  cwd: string;
}

async function attemptIn(place: Place, task: Task, equipment?: Equipment): Promise<Attempt> {
  const { bench, library, cwd } = place;
  await moveProjectTo(library, cwd);
  if (equipment?.skills) await addGiven(library, equipment.skills);

  const trajectory: TaskEvent[] = [];
  const ending = await work(place, task.instruction(cwd), equipment !== undefined, trajectory);
  if (equipment?.keepAs) await learnFromWork(library);

  const verdict = await runScript(bench, task.verifier, cwd);
  const outcome = { success: ending.status === 'done' && verdict.passed, ...ending };
  const active = await loadSkills(library.store, { state: 'active' });
  return { outcome, trajectory, verdict, activeSkills: active.length };
}

async function work(
  { bench, library, cwd }: Place,
  instruction: string,
  hasSkillTools: boolean,
  trajectory: TaskEvent[],
): Promise<Omit<Outcome, 'success'>> {
  const { model, limits, signal } = bench;
  // The workspace is a copy, so nothing in it can be lost.
  const approve = ({ need }: Approval) => need === 'delete';
  const options = { cwd, model, limits, signal, approve, onEvent: appenderTo(trajectory) };
  const toolboxes = hasSkillTools ? undefined : WORK_TOOLBOXES;
  const spending = await startCounting(bench.user);
  try {
    const report = await runTask(library, () => [], instruction, options, toolboxes);
    const { status, reason, steps, tokens, seconds, skills } = report;
    if (status === 'interrupted') throw signal?.reason;
    return { status, reason, steps, tokens, seconds, skills };
  } catch (error) {
    const spent = await spending();
    await rethrowUnlessCrash(bench, error);
    const steps = repliesIn(library, trajectory);
    const skills = { used: [], written: [] };
    return { status: 'crashed', reason: messageOf(error), steps, ...spent, skills };
  }
}

/** One reply may hold many calls, so the steps are counted in the session itself. */
function repliesIn(library: Workspace, [first]: TaskEvent[]): number {
  if (first?.type !== 'session') return 0;
  return count(transcript(library, first.id), ({ role }) => role === 'assistant');
}

/** Text comes in many small pieces, which are joined. */
const appenderTo = (trajectory: TaskEvent[]) => (event: TaskEvent) => {
  const last = trajectory.at(-1);
  if (event.type === 'text' && last?.type === 'text') last.text += event.text;
  else trajectory.push({ ...event });
};

/** An agent that crashes gives no report, so its cost is read from the meter and the clock. */
async function startCounting({ store, now }: Workspace) {
  const day = dayOf(now().getTime());
  const [before, start] = [await tokensOn(store.db, day), performance.now()];
  return async () => ({
    tokens: Math.max((await tokensOn(store.db, day)) - before, 0),
    seconds: Math.round(performance.now() - start) / 1000,
  });
}

/** A rejection is the agent's own doing only if the model still answers a small question. */
async function rethrowUnlessCrash({ user, model, signal }: Bench, error: unknown): Promise<void> {
  signal?.throwIfAborted();
  if (!(error instanceof WontedError) || error.code === 'context-full') return;
  if (error.code !== 'model-failed' || !REJECTED.test(error.message)) throw error;
  const { ask } = await openAgentModel(user, model);
  const messages = [{ role: 'user', content: 'Say yes.' } as const];
  await ask({ messages, maxTokens: 64 }, signal ?? new AbortController().signal);
}
