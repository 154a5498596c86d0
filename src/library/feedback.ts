import { endsOf } from '../recall/query.ts';
import type { Skill } from '../skill/skill.ts';
import { markUnmined } from '../store/episodes.ts';
import { addEvent } from '../store/events.ts';
import { advanceRevision } from '../store/revisions.ts';
import { markUnpublished } from '../store/skills.ts';
import { badInput } from '../text/error.ts';
import { startOf } from '../text/excerpt.ts';
import { findVisible } from './find.ts';
import { publishPending } from './publishing/sync.ts';
import { FEEDBACK_VERDICTS, type FeedbackDetails, type FeedbackVerdict } from './requests.ts';
import { loadView } from './views.ts';
import { timestamp, transact, type Workspace } from './workspace.ts';

const MAX_REQUEST_LENGTH = 2000;
const MAX_OUTPUT_LENGTH = 20_000;

export const keptRequest = (request: string) => startOf(endsOf(request), MAX_REQUEST_LENGTH);

export async function feedback(
  workspace: Workspace,
  name: string,
  verdict: FeedbackVerdict,
  { request, before, after }: FeedbackDetails = {},
): Promise<Skill> {
  if (!FEEDBACK_VERDICTS.includes(verdict)) {
    throw badInput(`The verdict must be one of: ${FEEDBACK_VERDICTS.join(', ')}.`);
  }
  const details = {
    request: request && keptRequest(request),
    before: before && startOf(before, MAX_OUTPUT_LENGTH),
    after: after && startOf(after, MAX_OUTPUT_LENGTH),
  };

  const skill = await transact(workspace, async (inside) => {
    const { skill, keeper } = await findVisible(inside, name);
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
