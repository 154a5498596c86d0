import { claimOffer, offersDue, withdrawOffer } from '../../hook/timely.ts';
import { problemOf } from '../../hosts/problem.ts';
import { readAgenda } from '../../recall/context-files.ts';
import type { Skill } from '../../skill/skill.ts';
import { skillsWithProcedures } from '../../store/skill-subsets.ts';
import { isChinese } from '../../text/tokens.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import type { TickReport, UnattendedRun } from '../reports.ts';
import { readSettings } from '../settings.ts';
import { indexFolder, transact, type Workspace } from '../workspace.ts';
import { publishAgenda, timedEntries } from './agenda.ts';
import { notify } from './notify.ts';

/** Runs or asks about each skill whose time has come. It may be called as often as one likes. */
export async function tick(
  workspace: Workspace,
  runDue: () => Promise<UnattendedRun[]>,
): Promise<TickReport> {
  const { home, store, env } = workspace;
  const indexDir = indexFolder(workspace);
  const tell = (text: string) => notify(text, readSettings(home)['notify-command'], env);
  const problems = await adoptEdits(workspace, await skillsWithProcedures(store));
  await publishPending(workspace);
  if (!timedEntries(indexDir)) {
    await transact(workspace, (await import('../publishing/publish.ts')).rebuildLocalIndex);
  }
  await publishAgenda(workspace);

  const runs = await runDue();
  for (const run of runs.filter(({ status }) => status !== 'done')) {
    try {
      tell(newsOf(run));
    } catch (error) {
      problems.push(problemOf(run.skill, error));
    }
  }

  const skills = new Map(timedEntries(indexDir)?.map(({ id, skill }) => [id, skill]));
  const offers: TickReport['offers'] = [];
  for (const due of offersDue(home, workspace.now())) {
    const skill = skills.get(due.id);
    if (!skill || !claimOffer(home, due)) continue;
    const question = questionAbout(skill);
    try {
      tell(question);
    } catch (error) {
      withdrawOffer(home, due);
      throw error;
    }
    offers.push({ skill: skill.name, when: due.says, question });
  }
  return { offers, runs, problems: [...problems, ...(readAgenda(indexDir)?.problems ?? [])] };
}

function newsOf({ skill, status, reason, output }: UnattendedRun): string {
  return [`${skill}: ${reason ?? status}.`, output && `Its text is in ${output}`].join(' ').trim();
}

function questionAbout({ name, project, description }: Skill): string {
  const what = project ? `${name} (${project})` : name;
  return isChinese(description) ? `现在要做 ${what} 吗？` : `Is it time for ${what}?`;
}
