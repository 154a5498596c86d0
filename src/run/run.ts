import { resolve } from 'node:path';
import { problemOf } from '../hosts/problem.ts';
import type { RunReport } from '../library/api/run.ts';
import { type Scope, scopeAt } from '../library/for-agents/scope.ts';
import { loadView } from '../library/views.ts';
import type { Workspace } from '../library/workspace.ts';
import { asText } from '../skill/procedure/values.ts';
import { chooseSkill, valuesIn } from './choose.ts';
import { isApproved } from './consent/approval.ts';
import { grantAhead } from './consent/confirm.ts';
import { Halt, newRun, type Run } from './context.ts';
import { type Asked, saveRun } from './episode.ts';
import { Frame } from './frame.ts';
import { load } from './load.ts';
import { planOf, requireKnownSteps, requireModelAndTools } from './plan.ts';
import { prepareProcedure, runProcedure } from './procedure.ts';
import { allowUnattended, requireNoSecret, timesInWords } from './schedule.ts';

/** Runs the skill of this name, or the one that fits this request. */
export async function runSkill(
  workspace: Workspace,
  exclusions: string[],
  request: string,
  options: Run['options'] = {},
): Promise<RunReport> {
  const cwd = resolve(options.cwd ?? '');
  const scope = await scopeAt(workspace, cwd, exclusions);
  const { name, chosen } = await chooseSkill(workspace, request, cwd);
  const loaded = await load(workspace, scope, name);
  const run = await newRun(workspace, loaded, { cwd, project: scope.project.id }, options);
  const requested = chosen && valuesIn(request, run.main.procedure, workspace.now());
  const values = { ...requested, ...options.values };

  const plan = planOf(run, values);
  requireKnownSteps(plan, run);
  const planned: RunReport = {
    skill: (await loadView(workspace)).skill(run.main),
    chosen,
    status: 'planned',
    steps: plan.map(({ report }) => report),
    output: '',
    checks: run.checks,
    granted: run.granted,
    problems: [],
  };
  options.onPlan?.(planned);
  if (options.dryRun) return planned;

  const schedule = options.unattended ? timesInWords(run.main) : undefined;
  requireModelAndTools(plan, run);
  if (!(await isApproved(run, planned))) return unapproved(planned, run);

  const frame = new Frame(run, run.main);
  // A schedule keeps the user's answers, so they are needed also where no step is taken now.
  if (schedule || !options.later) await prepareProcedure(frame, values);
  Object.assign(values, frame.answers);
  if (schedule) requireNoSecret(values);

  if (options.later) await grantAll(run, values);
  const report = options.later ? planned : await runNow(frame, planned, scope, { request, values });
  if (!schedule || report.status === 'failed') return report;
  await allowUnattended(run, values);
  return { ...report, schedule };
}

function unapproved(planned: RunReport, { main }: Run): RunReport {
  const reason = planned.chosen?.isGuess
    ? 'it may not be the skill that you mean'
    : `version ${main.version} is not approved to run`;
  return { ...planned, status: 'stopped', reason };
}

async function runNow(frame: Frame, planned: RunReport, scope: Scope, asked: Asked) {
  const report: RunReport = { ...planned, ...(await outcomeOf(frame)) };
  const { workspace, cwd: folder, skills, journal, options } = frame.run;
  // The agent's run is a part of its task, which has an episode of its own.
  if (options.confinement) return report;
  const work = { ...report, ...asked, folder, skills: [...skills.values()] };
  // The steps were taken, so their report must reach the user whatever the database does.
  await saveRun(workspace, scope, { ...work, entries: journal.entries }).catch((error) => {
    report.problems.push(problemOf('the record of this run', error));
  });
  return report;
}

async function grantAll(run: Run, values: Record<string, unknown>): Promise<void> {
  for (const { step, frame } of planOf(run, values)) {
    if (step.kind !== 'shell' && step.kind !== 'tool') continue;
    if (frame.isAmong(run.options.grant, step)) await grantAhead(step, frame);
  }
}

async function outcomeOf(frame: Frame) {
  const { run } = frame;
  const { steps } = run.journal;
  try {
    return { steps, status: 'done', output: asText(await runProcedure(frame)) } as const;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    const { status, message: reason } = error;
    return { steps, status, reason, output: frame.output || run.draft };
  } finally {
    await run.servers.close();
  }
}
