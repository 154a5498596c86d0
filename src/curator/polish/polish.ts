import type { Polishing } from '../../library/api/curator.ts';
import { submitOne } from '../../library/gate/gate.ts';
import { adoptEdits, publishPending } from '../../library/publishing/sync.ts';
import { loadView } from '../../library/views.ts';
import { timestamp, transact, type Workspace } from '../../library/workspace.ts';
import type { Model } from '../../model/model.ts';
import { withPolish } from '../../skill/polish.ts';
import type { Polish } from '../../skill/procedure.ts';
import { episodesById } from '../../store/episodes.ts';
import { addEvent } from '../../store/events.ts';
import { loadSkills } from '../../store/skills.ts';
import { WontedError } from '../../text/error.ts';
import { unsupportedIn } from '../apply/prose.ts';
import { workOf } from '../apply/work.ts';
import { againstRenaming } from '../renaming.ts';
import { misfireFinder } from './firing.ts';
import { type Subject, subjectOf } from './subject.ts';
import { askForChanges, textsIn, withChange } from './wording.ts';

const MOST_EPISODES = 50;

/** Polishes skills in turn, until the model fails. Without a model, it only names them. */
export async function polishSkills(
  workspace: Workspace,
  model: Model | undefined,
  most: number,
): Promise<Polishing[]> {
  if (model) await adoptEdits(workspace, await minedSkills(workspace));
  const reports: Polishing[] = [];
  for (const subject of (await dueForPolish(workspace)).slice(0, most)) {
    const untouched = { skill: subject.skill.name, isHeld: false, dropped: [] };
    try {
      reports.push(model ? await polish(workspace, subject, model) : untouched);
    } catch (error) {
      if (!(error instanceof WontedError)) throw error;
      return [...reports, { ...untouched, error: error.message }];
    }
  }
  return reports;
}

const minedSkills = ({ store }: Workspace) =>
  loadSkills(store, { state: 'active', origin: 'mined' });

/** The mined routines whose steps the curator has not seen, with the most evidence first. */
async function dueForPolish(workspace: Workspace): Promise<Subject[]> {
  const { store } = workspace;
  const view = await loadView(workspace);
  const due: Subject[] = [];
  for (const skill of await minedSkills(workspace)) {
    const subject = view.isExcluded(skill) ? undefined : await subjectOf(store, skill);
    if (subject) due.push(subject);
  }
  return due.sort((a, b) => b.mined.evidence.episodes.length - a.mined.evidence.episodes.length);
}

/** One model call. Those of its changes that pass the checks become one proposal. */
async function polish(workspace: Workspace, subject: Subject, model: Model): Promise<Polishing> {
  const changes = await askForChanges(model, subject);
  const faultIn = await faultFinder(workspace, subject);
  const dropped: Polishing['dropped'] = [];
  let wording = subject.mined.content.procedure.polish ?? {};
  for (const change of changes) {
    const changed = withChange(wording, change);
    const reason = await faultIn(change, changed);
    if (reason) dropped.push({ text: textsIn(change).join(), reason });
    else wording = changed;
  }

  const kept = dropped.length < changes.length ? wording : undefined;
  const isHeld = await transact(workspace, (inside) => propose(inside, subject, kept));
  await publishPending(workspace);
  return { skill: subject.skill.name, isHeld, dropped };
}

async function faultFinder(workspace: Workspace, subject: Subject) {
  const { store } = workspace;
  const ids = subject.mined.evidence.episodes.slice(-MOST_EPISODES);
  const work = workOf([...(await episodesById(store, ids)).values()]);
  const misfireOf = await misfireFinder(workspace, subject);

  return async (change: Polish, whole: Polish): Promise<string | undefined> => {
    const [command] = unsupportedIn(textsIn(change), work);
    if (command) return `no episode supports \`${command}\``;
    const { name } = change;
    const obstacle = name && (await againstRenaming(workspace, subject.skill.name, name));
    return obstacle || misfireOf(whole);
  };
}

/** Returns whether a question now waits. The skill may have changed while the model wrote. */
async function propose(workspace: Workspace, asked: Subject, wording?: Polish): Promise<boolean> {
  const { store } = workspace;
  const [skill] = await loadSkills(store, { id: asked.skill.id });
  const subject = skill && (await subjectOf(store, skill));
  if (subject?.basis !== asked.basis) return false;
  const { basis, mined } = subject;
  const now = timestamp(workspace);
  await addEvent(store, subject.skill, { type: 'polish', details: { basis } }, now);
  if (!wording) return false;

  const content = withPolish(mined.content, wording);
  const proposal = {
    ...mined,
    content,
    polishes: true,
    needsApproval: questionOn(wording),
  } as const;
  const { version } = await submitOne(workspace, proposal, subject.skill);
  return version !== undefined;
}

/** The review's diff shows all but the phrasings. */
function questionOn({ phrasings = [] }: Polish): string {
  const ways = phrasings.map((way) => JSON.stringify(way)).join(', ');
  return `the curator reworded it${ways ? `, and would bring it up for ${ways}` : ''}`;
}
