import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectAt } from '../../episode/project.ts';
import { repositoryAt } from '../../episode/repository.ts';
import { diffOf } from '../../skill/diff.ts';
import { loadSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { readAsSaved, unreadable } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { maskPrivate } from '../../text/private.ts';
import { redact } from '../../text/redact.ts';
import { unique } from '../../text/tally.ts';
import { briefOf } from '../publishing/briefs.ts';
import { adoptEdits } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { RulesReport } from './api.ts';
import { repositoryRoot } from './export.ts';

const FILE = 'AGENTS.md';
const HEADING = '## Standing rules';

/** It only proposes: a person wrote that file. */
export async function rules(workspace: Workspace, { cwd }: { cwd: string }): Promise<RulesReport> {
  const root = repositoryRoot(cwd);
  const path = join(root, FILE);
  const before = savedText(path);
  const missing = (await rulesIn(workspace, root)).filter((rule) => !before.includes(rule));
  if (missing.length === 0) return { path, diff: '' };

  const fileOf = (text: string) => (text ? [{ path: FILE, content: Buffer.from(text) }] : []);
  return { path, diff: diffOf(fileOf(before), fileOf(withRules(before, missing))) };
}

/** The diff must apply to the very bytes. */
function savedText(path: string): string {
  try {
    return existsSync(path) ? readAsSaved(path, LIMITS.textFile) : '';
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

async function rulesIn(workspace: Workspace, root: string): Promise<string[]> {
  const active = () => loadSkills(workspace.store, { state: 'active' });
  await adoptEdits(workspace, await active());
  const view = await loadView(workspace);
  const project = projectAt(repositoryAt(root)?.folder ?? root, view.projects);
  const scopes = [NO_PROJECT, project?.excluded ? NO_PROJECT : project?.id];
  const lines = (await active())
    .filter((skill) => scopes.includes(skill.project))
    .flatMap((skill) => briefOf(skill) ?? [])
    .sort((a, b) => a.section - b.section || b.weight - a.weight)
    .map(({ line }) => maskPrivate(redact(line)));
  return unique(lines);
}

function withRules(text: string, rules: string[]): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = text ? text.replace(/\r?\n$/, '').split(lineEnd) : [];
  if (!lines.includes(HEADING)) lines.push(...(text ? [''] : []), HEADING, '');
  const below = lines.indexOf(HEADING) + 1;
  lines.splice(lines[below] === '' ? below + 1 : below, 0, ...rules.map((rule) => `- ${rule}`));
  return lines.join(lineEnd) + lineEnd;
}
