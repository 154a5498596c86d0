import { diffOf } from '../../skill/diff.ts';
import { skillText } from '../../skill/files.ts';
import { loadVersion } from '../../store/versions.ts';
import { WontedError } from '../../text/error.ts';
import { findAsEdited } from '../publishing/sync.ts';
import { pendingOf, timeInQuestion } from '../review.ts';
import { hasHeldUpdate, isWaiting, latestOf } from '../states.ts';
import { loadView, summarize } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { Question } from './api.ts';

export async function question(workspace: Workspace, name: string): Promise<Question> {
  const skill = await findAsEdited(workspace, name);
  const time = await timeInQuestion(workspace, skill);
  if (!time && !isWaiting(skill) && !hasHeldUpdate(skill)) {
    throw new WontedError('wrong-state', `${name} does not wait for review.`);
  }
  const latest = await loadVersion(workspace.store, latestOf(skill));
  const inUse = isWaiting(skill) ? [] : (await loadVersion(workspace.store, skill)).files;
  return {
    ...pendingOf(await loadView(workspace), skill, time),
    evidence: summarize(hasHeldUpdate(skill) ? latest.evidence : skill.evidence),
    origin: latest.origin,
    text: skillText(latest.files) ?? '',
    changes: diffOf(inUse, latest.files),
  };
}
