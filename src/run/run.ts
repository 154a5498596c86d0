import { resolve } from 'node:path';
import { findSkill } from '../library/find.ts';
import { scopeAt } from '../library/for-agents/scope.ts';
import { modelOf } from '../library/model.ts';
import type { RunOptions, RunReport } from '../library/runs/api.ts';
import { readSettings } from '../library/settings.ts';
import { loadView } from '../library/views.ts';
import { timestamp, type Workspace } from '../library/workspace.ts';
import { asText } from '../skill/procedure/values.ts';
import type { Step } from '../skill/procedure.ts';
import type { Skill } from '../skill/skill.ts';
import { erasePermits, hasPermit, savePermit } from '../store/permits.ts';
import { WontedError } from '../text/error.ts';
import { ownTool } from './act.ts';
import { choose, valuesIn } from './choose.ts';
import { saveRun } from './episode.ts';
import { Journal } from './journal.ts';
import { type Loaded, load } from './load.ts';
import { McpServers } from './mcp-servers.ts';
import { MODEL_PURPOSE } from './model-step.ts';
import { perform, prepare } from './perform.ts';
import { planOf } from './plan.ts';
import { profileIn } from './profile.ts';
import { allowUnattended, requireSchedule } from './schedule.ts';
import { Frame, Halt, type Run } from './state.ts';

/** Runs the skill of this name, or the one that fits this request. */
export async function runSkill(
  workspace: Workspace,
  exclusions: string[],
  request: string,
  options: RunOptions = {},
): Promise<RunReport> {
  const cwd = resolve(options.cwd ?? '');
  const scope = await scopeAt(workspace, cwd, exclusions);
  const { name, chosen } = await choose(workspace, request, cwd);
  const loaded = await load(workspace, scope, name);
  const { main } = loaded;
  const run = await runOf(workspace, loaded, scope.project.id, { ...options, cwd });
  const frame = new Frame(run, main);
  const asked = chosen && valuesIn(request, main.procedure, workspace.now());
  const values = { ...asked, ...options.values };

  const skill = (await loadView(workspace)).skill(main);
  const steps = planOf(frame, values);
  const plan: RunReport = { skill, chosen, status: 'planned', steps, output: '', checks: [] };
  requireKnownSteps(plan, options);
  if (options.dryRun) return plan;
  if (options.unattended) requireSchedule(main, values);
  requireMeans(run);
  if (!(await isApproved(run, loaded, plan))) {
    const reason = chosen?.isGuess
      ? 'it may not be the skill that you mean'
      : `version ${main.version} is not approved to run`;
    return { ...plan, status: 'stopped', reason };
  }

  options.onStart?.(plan);
  await prepare(frame, values);
  const report = {
    ...plan,
    ...(await outcomeOf(frame)),
    steps: run.journal.steps,
    checks: run.checks,
  };
  await saveRun(run, scope, request, report);
  if (options.unattended && report.status !== 'failed')
    await allowUnattended(frame, loaded, values);
  return report;
}

/** Takes back all that a skill was allowed: to run, its granted steps, and its schedule. */
export async function revoke(workspace: Workspace, name: string): Promise<Skill> {
  const skill = await findSkill(workspace, name);
  await erasePermits(workspace.store, skill.id);
  return (await loadView(workspace)).skill(skill);
}

async function runOf(
  workspace: Workspace,
  { skills }: Loaded,
  project: string,
  options: RunOptions & { cwd: string },
): Promise<Run> {
  // Another owner's folder has no settings, so the servers are the local person's alone.
  const settings = readSettings(workspace.folder);
  const timeZone = settings['time-zone'] || undefined;
  return {
    workspace,
    options,
    ask: options.ask ?? {},
    cwd: options.cwd,
    skills,
    profile: await profileIn(workspace.store, project),
    today: workspace.now().toLocaleDateString('sv', { timeZone }),
    servers: new McpServers(settings['mcp-servers']),
    journal: new Journal(options.onStep),
    checks: [],
  };
}

/** A mistyped id must not let a step run that was to be left out. */
function requireKnownSteps({ steps }: RunReport, { include = [], skip = [] }: RunOptions): void {
  const ids = new Set(steps.map(({ id }) => id));
  const stray = [...include, ...skip].find((id) => !ids.has(id));
  if (stray === undefined) return;
  throw new WontedError(
    'bad-input',
    `There is no step ${stray}. There are ${[...ids].join(', ')}.`,
  );
}

/** A model or tool that is missing shows before the first step, unless the run may do without. */
function requireMeans(run: Run): void {
  for (const skill of run.skills.values()) {
    const isSure = (step: Step) =>
      !step.optional && !new Frame(run, skill).isAmong(run.options.skip, step);
    for (const step of skill.procedure.steps.filter(isSure)) {
      if (step.kind === 'model') modelOf(run.workspace, MODEL_PURPOSE);
      if (step.kind === 'tool' && !ownTool(run, step.tool)) run.servers.find(step.tool);
    }
  }
}

async function isApproved({ workspace, ask }: Run, { main, digest }: Loaded, plan: RunReport) {
  if (!plan.chosen?.isGuess && (await hasPermit(workspace.store, digest))) return true;
  if (!(await ask.approval?.(plan))) return false;
  await savePermit(
    workspace.store,
    { id: digest, skill: main.id, kind: 'version' },
    timestamp(workspace),
  );
  return true;
}

async function outcomeOf(frame: Frame): Promise<Pick<RunReport, 'status' | 'reason' | 'output'>> {
  try {
    return { status: 'done', output: asText(await perform(frame)) };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    return { status: error.status, reason: error.message, output: frame.output };
  } finally {
    await frame.run.servers.close();
  }
}
