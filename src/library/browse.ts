import { changedFiles, isText, skillFileName, skillText, textIn } from '../skill/files.ts';
import type { Line } from '../skill/proposal.ts';
import type { Origin, Skill } from '../skill/skill.ts';
import { episodesById } from '../store/episodes.ts';
import type { StoredSkill } from '../store/skills.ts';
import { loadVersion, type Version } from '../store/versions.ts';
import { teamSkill, visibleSkills } from './layers/visible.ts';
import { usageOf } from './loop/usage.ts';
import { allNotesOf } from './notes/stored.ts';
import { loadExperience } from './publishing/experience.ts';
import { findAsEdited, restoreCopies } from './publishing/sync.ts';
import type { LineSource, SkillDetail } from './reports.ts';
import { hasHeldUpdate } from './states.ts';
import { healthFrom } from './upkeep/health.ts';
import { loadView, summarize } from './views.ts';
import { teamOf, type Workspace } from './workspace.ts';

const EXAMPLES_PER_LINE = 3;

export async function list(workspace: Workspace): Promise<Skill[]> {
  const listed: Skill[][] = [];
  for (const { keeper, skills } of await visibleSkills(workspace)) {
    await restoreCopies(keeper, skills);
    listed.push(skills.map((await loadView(keeper)).skill));
  }
  return listed.flat();
}

export async function show(workspace: Workspace, name: string): Promise<SkillDetail> {
  const shared = await teamSkill(workspace, name);
  if (!shared) return detailOf(workspace, await findAsEdited(workspace, name));
  // What waits for review, and the work that it was learned from, is for maintainers to see.
  const detail = await detailOf(teamOf(workspace), { ...shared, reasons: [], lines: [] });
  const notes = [...(await allNotesOf(workspace, shared)), ...detail.notes];
  return { ...detail, evidence: undefined, notes };
}

async function detailOf(workspace: Workspace, skill: StoredSkill): Promise<SkillDetail> {
  await restoreCopies(workspace, [skill]);

  const version = await loadVersion(workspace.store, skill);
  const text = skillText(version.files) ?? '';
  const held = hasHeldUpdate(skill)
    ? await loadVersion(workspace.store, { id: skill.id, version: skill.lastVersion })
    : undefined;
  return {
    ...(await loadView(workspace)).skill(skill),
    text,
    heldText: held && skillText(held.files),
    heldFiles: heldFilesOf(skill, version, held),
    tests: version.tests,
    files: version.files.map((file) => file.path).sort(),
    reason: version.reason,
    reasons: skill.reasons,
    evidence: summarize(skill.evidence),
    // Once someone has rewritten it, its steps are no longer those that were counted.
    frequencies: skill.origin === 'mined' ? skill.evidence?.frequencies : undefined,
    notes: await allNotesOf(workspace, skill),
    usage: await usageOf(workspace.store, skill.id),
    health: healthFrom(
      (await loadExperience(workspace.store, [skill.id]))(skill.id),
      skill.idleDays,
    ),
    pinned: skill.pinned === true,
    sources: await sourcesOf(
      workspace,
      skill.lines.filter((line) => text.includes(line.text)),
    ),
  };
}

/** An agent's or a stranger's code lies in no folder until it is approved, so it must be shown here. */
function heldFilesOf(skill: StoredSkill, version: Version, held?: Version) {
  // An edit of its text does not make that code the user's.
  const isOthers = (origin?: Origin) => ['agent', 'added', 'edited'].includes(origin ?? '');
  const drafted = skill.state === 'draft' && isOthers(skill.origin) ? version.files : [];
  const files =
    held && isOthers(skill.held?.origin) ? changedFiles(held.files, version.files) : drafted;
  return files
    .filter(({ path }) => !skillFileName([path]))
    .map((file) => ({ path: file.path, content: isText(file) ? textIn(file) : '(binary)' }));
}

async function sourcesOf({ store }: Workspace, lines: Line[]): Promise<LineSource[]> {
  const learned = lines.filter((line) => line.episodes.length > 0);
  const stored = await episodesById(store, [...new Set(learned.flatMap((line) => line.episodes))]);
  return learned.map((line) => ({
    line: line.text,
    episodes: line.episodes.length,
    examples: line.episodes
      .flatMap((id) => stored.get(id) ?? [])
      .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
      .slice(0, EXAMPLES_PER_LINE)
      .map(({ request, host, session, at }) => ({ request, host, session, at })),
  }));
}
