import { isCommandFile } from '../skill/files.ts';
import type { Evidence } from '../skill/proposal.ts';
import type { Skill } from '../skill/skill.ts';
import type { Listing } from '../store/listings.ts';
import { loadProjectPlaces, type ProjectPlaces } from '../store/projects.ts';
import { copyFolder } from './publishing/working-copy.ts';
import type { EvidenceSummary } from './reports.ts';
import { TEAM_OWNER, type Workspace } from './workspace.ts';

const SAMPLE_REQUESTS = 3;

/** Shows stored skills as callers see them. */
export interface View {
  projects: ProjectPlaces[];
  skill(stored: Listing): Skill;
  isExcluded(stored: Listing): boolean;
}

export async function loadView(workspace: Workspace): Promise<View> {
  const projects = await loadProjectPlaces(workspace.store);
  const byId = new Map(projects.map((project) => [project.id, project]));
  const isExcluded = (stored: Listing) => byId.get(stored.project)?.excluded === true;

  function skill(stored: Listing): Skill {
    const { name, description, kind, version, source } = stored;
    const project = byId.get(stored.project)?.name;
    const state = stored.state === 'active' && isExcluded(stored) ? 'dormant' : stored.state;
    const path = folderInHost(stored) ?? copyFolder(workspace, stored);
    return {
      name,
      description,
      kind,
      state,
      version,
      path,
      ...(source && { source }),
      ...(project && { project }),
      ...(workspace.store.owner === TEAM_OWNER && { team: true }),
    };
  }

  return { projects, skill, isExcluded };
}

/** An indexed skill is used where it lies. A slash command is one file, so its copy serves. */
export function folderInHost({ source, sourceStamp, origin }: Listing): string | undefined {
  return sourceStamp && origin === 'added' && !isCommandFile(source ?? '') ? source : undefined;
}

export function summarize(evidence?: Evidence): EvidenceSummary | undefined {
  if (!evidence) return undefined;
  const { sessions, days, replay, quote, contradictions, saved, lacks, shortOf } = evidence;
  const wordings = new Set(evidence.requests.map(({ text }) => text));
  const requests = [...wordings].slice(0, SAMPLE_REQUESTS);
  return {
    episodes: evidence.episodes.length,
    sessions,
    days,
    replay,
    quote,
    contradictions,
    saved,
    requests,
    ...(shortOf?.length === lacks.length && { shortOf }),
  };
}
