import { blankEvents, eraseRows, rowsOf } from '../../store/erasure.ts';
import { loadSkills } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { parseStored } from '../../store/stored-json.ts';
import { type EventRow, NO_PROJECT, type NoteRow, type ProfileRow } from '../../store/tables.ts';
import type { Loss } from './loss.ts';

/** The text outside skills that goes. */
export interface Remarks {
  notes: (NoteRow & { skillName: string })[];
  events: EventRow[];
  traits: ProfileRow[];
}

/** It has a person's own words, which were not taken from the work of their day. */
export const isOwn = ({ origin }: NoteRow) => origin === 'user' || origin === 'hermes';

/** Notes and feedback name no session, so they are known by their project, time and words. */
export async function remarksOf(store: Store, loss: Loss): Promise<Remarks> {
  const { selection } = loss;
  const skills = new Map((await loadSkills(store)).map((skill) => [skill.id, skill]));
  const projectOf = (skill: string) => skills.get(skill)?.project ?? NO_PROJECT;
  const echoes = (project: string, value: unknown) =>
    selection.isEverything || (loss.reaches(project) && loss.echoesIn(value).length > 0);

  function noteGoes(note: NoteRow): boolean {
    const { project, skill, created_at: at, text } = note;
    const place = project || projectOf(skill);
    const isOfTheWork = selection.spans(place, at);
    return echoes(place, text) || (isOfTheWork && !isOwn(note));
  }

  function eventGoes({ skill, created_at: at, details }: EventRow): boolean {
    const { request, before, after, project } = parseStored(details);
    const texts = [request, before, after].filter(Boolean);
    const place = project ?? projectOf(skill);
    return texts.length > 0 && (selection.spans(place, at) || echoes(place, texts));
  }

  function traitGoes({ origin, project, key, value, episodes, updated_at: at }: ProfileRow) {
    if (origin === 'stated') return selection.isEverything;
    const sources: string[] = parseStored(episodes);
    const isLearnedThere = sources.some((id) => loss.includes(id, project));
    return isLearnedThere || selection.spans(project, at) || echoes(project, [key, value]);
  }

  const notes = (await rowsOf(store, 'notes')).filter(noteGoes);
  return {
    notes: notes.map((note) => ({ ...note, skillName: skills.get(note.skill)?.name ?? '' })),
    events: (await rowsOf(store, 'events')).filter(eventGoes),
    traits: (await rowsOf(store, 'profile')).filter(traitGoes),
  };
}

export async function eraseRemarks(store: Store, { notes, events, traits }: Remarks) {
  for (const { skill, id } of notes) await eraseRows(store, 'notes', 'id', [id], { skill });
  for (const { project, key } of traits) {
    await eraseRows(store, 'profile', 'key', [key], { project });
  }
  await blankEvents(
    store,
    events.map(({ id }) => id),
  );
}
