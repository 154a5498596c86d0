import { resolve } from 'node:path';
import { projectAt } from '../episode/project.ts';
import { endsOf } from '../recall/query.ts';
import type { Skill } from '../skill/skill.ts';
import { addEvent } from '../store/events.ts';
import { loadProjects } from '../store/projects.ts';
import { advanceRevision } from '../store/revisions.ts';
import { markUnpublished } from '../store/skills.ts';
import { markUnmined } from '../store/unmined.ts';
import { badInput } from '../text/error.ts';
import { startOf } from '../text/excerpt.ts';
import { redact } from '../text/redact.ts';
import { findVisible } from './find.ts';
import { publishPending } from './publishing/sync.ts';
import { FEEDBACK_VERDICTS, type FeedbackDetails, type FeedbackVerdict } from './requests.ts';
import { loadView } from './views.ts';
import { timestamp, transact, type Workspace } from './workspace.ts';

const MAX_REQUEST_LENGTH = 2000;
const MAX_OUTPUT_LENGTH = 20_000;

/** It is redacted before its middle is cut out, or a cut secret would not be recognised. */
export const keptRequest = (request: string) =>
  startOf(endsOf(redact(request)), MAX_REQUEST_LENGTH);

export async function feedback(
  workspace: Workspace,
  name: string,
  verdict: FeedbackVerdict,
  { request, before, after, cwd }: FeedbackDetails = {},
  projectId?: string,
): Promise<Skill> {
  if (!FEEDBACK_VERDICTS.includes(verdict)) {
    throw badInput(`The verdict must be one of: ${FEEDBACK_VERDICTS.join(', ')}.`);
  }
  const place = projectId ?? (await projectIdAt(workspace, cwd));
  const texts = {
    request: request && keptRequest(request),
    before: before && startOf(before, MAX_OUTPUT_LENGTH),
    after: after && startOf(after, MAX_OUTPUT_LENGTH),
  };

  const skill = await transact(workspace, async (inside) => {
    const { skill, keeper } = await findVisible(inside, name);
    const details = { ...texts, project: (!skill.project && place) || undefined };
    await addEvent(inside.store, skill, { type: verdict, details }, timestamp(inside));
    if (keeper === inside) {
      await markUnpublished(inside.store, 'name', [name]);
      if (verdict === 'correct') await markUnmined(inside.store, [skill.project]);
    } else {
      await advanceRevision(inside.store);
    }
    return (await loadView(keeper)).skill(skill);
  });
  await publishPending(workspace);
  return skill;
}

async function projectIdAt({ store }: Workspace, cwd?: string): Promise<string | undefined> {
  return cwd && projectAt(resolve(cwd), await loadProjects(store))?.id;
}
