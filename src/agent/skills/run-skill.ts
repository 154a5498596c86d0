import { join } from 'node:path';
import { isManual } from '../../library/adding/manual.ts';
import type { RunReport, Target } from '../../library/api/run.ts';
import type { AgentLibrary } from '../../library/for-agents/api.ts';
import { list, reply } from '../../library/for-agents/replies.ts';
import { scopeAt } from '../../library/for-agents/scope.ts';
import { findAsEdited } from '../../library/publishing/sync.ts';
import { writeCopy } from '../../library/publishing/working-copy.ts';
import { latestOf } from '../../library/states.ts';
import { runSkill as runProcedure } from '../../run/run.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import { scriptsIn } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { endsOf } from '../../text/excerpt.ts';
import { requireApproval } from '../tools/approval.ts';
import { CommandFailure, type RunCommand } from '../tools/sandboxed.ts';
import type { Surroundings } from '../tools/tool.ts';
import { confinementOf } from './confinement.ts';
import { FAILED_IN_USE } from './failures.ts';
import { interpreterOf, scriptAmong } from './script.ts';

const NOTED_LENGTH = 1000;
const SHOWN_LENGTH = 16_000;

/** A script that says how to call it has not failed. */
const USAGE = /^(?:usage:|用法[:：])/im;

export interface RunRequest {
  name: string;
  script?: string;
  args?: string[];
  values?: Record<string, unknown>;
  network?: boolean;
  paths?: string[];
}

export interface Runner {
  surroundings: Surroundings;
  library: Pick<AgentLibrary, 'note'>;
  run: RunCommand;
  signal: AbortSignal;
  /** What `read_skill` gives. */
  read(name: string): Promise<string>;
  onUse(name: string): void;
}

type Outcome = Pick<RunReport, 'status' | 'output'>;
type InUse = StoredSkill & { files: SkillFile[] };

/** Runs a skill's procedure or one of its scripts. A failure is noted on the skill, and thrown. */
export async function runSkill(runner: Runner, request: RunRequest): Promise<string> {
  const { surroundings, library, signal } = runner;
  const { workspace, cwd, exclusions } = surroundings;
  const scope = await scopeAt(workspace, cwd, exclusions());
  const skill = await findAsEdited(workspace, request.name, scope.sees);
  const { name, state, version } = skill;
  if (state !== 'active') throw new Error(`${name} cannot be run: its state is ${state}.`);
  const { files, procedure } = await loadVersion(workspace.store, skill);
  if (isManual(skill, files)) {
    await requireApproval(surroundings, { need: 'tool', target: `run the skill ${name}` });
  }

  const hasSteps = Boolean(procedure?.steps.length) && skill.kind !== 'pitfall';
  if (!hasSteps && scriptsIn(files).length === 0) {
    return reply('It has nothing to run. Follow its text.', await runner.read(name));
  }

  const { status, output } =
    hasSteps && !request.script
      ? await followProcedure(runner, request)
      : await runScript(runner, { ...skill, files }, request);
  runner.onUse(name);
  if (status === 'done') return output;
  if (status !== 'failed' || signal.aborted || scope.project.excluded) throw new Error(output);

  await library.note(name, `Version ${version} failed in use.\n${endsOf(output, NOTED_LENGTH)}`);
  const update = `call update_skill with based_on ${latestOf(skill).version} and a new test`;
  const next = `If your call was at fault, correct it. Otherwise ${update}. Then run it again.`;
  throw new Error(reply(output, `${name} ${FAILED_IN_USE} ${next}`));
}

async function runScript(
  { run, signal }: Runner,
  skill: InUse,
  { script: path, args = [], network, paths }: RunRequest,
): Promise<Outcome> {
  const script = scriptAmong(skill.files, path);
  const line = `${skill.name}: ${[script.path, ...args].join(' ')}`;
  // The working copy also holds private notes, and may hold an edit that failed its tests.
  return withScratch(async (folder): Promise<Outcome> => {
    writeCopy(folder, skill.files);
    const words = [...interpreterOf(script), join(folder, script.path), ...args];
    try {
      const output = await run({ words, line, readable: [folder], network, paths }, signal);
      return { status: 'done', output };
    } catch (error) {
      if (!(error instanceof CommandFailure)) throw error;
      const output = `${line}\n${error.message.replaceAll(`${folder}/`, '')}`;
      return { status: USAGE.test(output) ? 'stopped' : 'failed', output };
    }
  });
}

async function followProcedure(
  { surroundings, run, signal }: Runner,
  { name, args = [], values, network, paths }: RunRequest,
): Promise<Outcome> {
  if (args.length > 0) throw new Error(`${name} is a procedure. Give it values, and no args.`);
  const { workspace, cwd, exclusions, approve } = surroundings;
  const report = await runProcedure(workspace, exclusions(), name, {
    cwd,
    values,
    signal,
    confinement: confinementOf(surroundings, run, { network, paths }, signal),
    ask: {
      confirmation: async (target) =>
        (await approve({ need: 'tool', target: inWords(target) })) ? 'once' : 'no',
      value(parameter) {
        throw new Error(`${name} needs ${parameter.name}, a ${parameter.type}, among its values.`);
      },
    },
  });
  return { status: report.status, output: endsOf(accountOf(report), SHOWN_LENGTH) };
}

function inWords({ text, folder, destinations, input }: Target): string {
  const lines = [text, `in ${folder}`, ...destinations.map((place) => `to ${place}`)];
  return [...lines, ...(input ? [`with the input: ${input}`] : [])].join('\n');
}

/** Of a run that ended early, the model must know which steps not to take again. */
function accountOf({ status, reason, steps, output }: RunReport): string {
  if (status === 'done') return output || 'Done.';
  const lines = steps.map((step) => `${step.status}: ${step.text}\n${step.output ?? ''}`.trim());
  return reply(`The run ${status}: ${reason}`, list('Steps', lines), output);
}
