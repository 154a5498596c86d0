import { basename, relative } from 'node:path';
import { rowsOf } from '../../store/erasure.ts';
import { loadProjects } from '../../store/projects.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { allLessons, type Lesson } from '../agent-state/lessons.ts';
import { listSessions } from '../agent-state/sessions.ts';
import type { TaskSession } from '../api/agent.ts';
import type { Workspace } from '../workspace.ts';
import type { ForgetReport, ForgottenNote } from './api.ts';
import { type Loss, lossOf } from './loss.ts';
import { hasOwnPart } from './own-part.ts';
import { isOwn, type Remarks, remarksOf } from './remarks.ts';
import type { Selection } from './selection.ts';
import { taintedSetAside } from './set-aside.ts';
import { type Past, taintedSkills } from './tainted.ts';
import { taintedRuns } from './training.ts';

/** All that would go. */
export interface Erasure {
  loss: Loss;
  pasts: Past[];
  remarks: Remarks;
  lessons: Lesson[];
  /** The agent's own. One goes whole, if any of it does. */
  conversations: TaskSession[];
  /** The folders of training runs. */
  runs: string[];
  /** Paths under `damaged/`. */
  setAside: string[];
}

export async function findErasure(workspace: Workspace, selection: Selection): Promise<Erasure> {
  const { store } = workspace;
  const loss = await lossOf(store, selection);
  return {
    loss,
    pasts: await taintedSkills(store, loss),
    remarks: await remarksOf(store, loss),
    lessons: allLessons(workspace).filter((lesson) => lessonGoes(lesson, loss)),
    conversations: listSessions(workspace).filter((session) => sessionGoes(session, selection)),
    runs: await taintedRuns(workspace, loss),
    setAside: taintedSetAside(workspace, loss),
  };
}

/** A damaged one may be of any project and day. */
function sessionGoes({ id, project, startedAt, damage }: TaskSession, selection: Selection) {
  return selection.holds(id, project, startedAt) || (damage && selection.mayCover(NO_PROJECT));
}

/** What the user has written among them names no session, and goes only by its words. */
function lessonGoes({ project, session, at, text }: Lesson, loss: Loss): boolean {
  if (session && at && loss.selection.holds(session, project, at)) return true;
  return loss.selection.isEverything || (loss.reaches(project) && loss.echoesIn(text).length > 0);
}

export async function planOf({ store, home }: Workspace, found: Erasure): Promise<ForgetReport> {
  const { loss, pasts, remarks } = found;
  const projects = new Set(loss.episodes.map(({ project }) => project));
  return {
    applied: false,
    episodes: loss.episodes.length,
    sessions: new Set(loss.episodes.map(({ episode }) => episode.session)).size,
    projects: (await loadProjects(store)).filter(({ id }) => projects.has(id)).map((it) => it.name),
    skills: pasts.map((past) => ({
      name: past.skill.name,
      isPartlyKept: hasOwnPart(past) && !loss.selection.isEverything,
    })),
    notes: await notesOf(store, found),
    lessons: found.lessons.map(({ text }) => text),
    conversations: found.conversations.length,
    training: found.runs.map((folder) => basename(folder)),
    setAside: found.setAside.map((path) => relative(home, path)),
    feedback: remarks.events.length,
    profile: remarks.traits.map(({ key }) => key),
  };
}

/** Those that are erased, and those that would go with their skills. */
async function notesOf(store: Store, { loss, pasts, remarks }: Erasure): Promise<ForgottenNote[]> {
  const notes = remarks.notes.map((note): ForgottenNote => {
    const cause = loss.echoesIn(note.text).length > 0 ? 'word' : 'work';
    return { skill: note.skillName, text: note.text, isOwn: isOwn(note), cause };
  });
  const listed = new Set(remarks.notes.map(({ skill, id }) => skill + id));
  const erased = pasts.filter((past) => !hasOwnPart(past));
  const names = new Map(erased.map(({ skill }) => [skill.id, skill.name]));
  for (const note of await rowsOf(store, 'notes')) {
    const skill = names.get(note.skill);
    if (!skill || listed.has(note.skill + note.id)) continue;
    notes.push({ skill, text: note.text, isOwn: isOwn(note), cause: 'skill' });
  }
  return notes;
}
