import { readLog } from '../../hook/logs.ts';
import type { UserPlaces } from '../../hosts/host.ts';
import { loadSkills } from '../../store/skills.ts';
import { tally } from '../../text/tally.ts';
import { presentHosts } from '../install/machine.ts';
import { editedCopies, type Manifest } from '../install/manifest.ts';
import { providedEmbedder } from '../meaning/embedder.ts';
import { readyLexicon, wantedLexicon } from '../meaning/lexicon.ts';
import { copyFolder, isBlocked } from '../publishing/working-copy.ts';
import type { Workspace } from '../workspace.ts';
import { modelCheck } from './model-check.ts';
import { recallCheck } from './recall-check.ts';
import { type DoctorReport, fault, note, ok, type Result } from './report.ts';
import { storageCheck } from './storage-check.ts';

interface Home extends Pick<DoctorReport, 'hookErrors' | 'lastLearn'> {
  workspace: Workspace;
  user: UserPlaces;
  manifest: Manifest;
}

export const OWN_CHECKS: Record<string, (home: Home) => Result[] | Promise<Result[]>> = {
  hosts,
  storage: ({ workspace }) => storageCheck(workspace),
  library,
  meaning,
  published,
  recall: recallCheck,
  decisions,
  learning,
  model: ({ workspace }) => modelCheck(workspace),
  'hook errors': errors,
};

function hosts({ user, manifest }: Home): Result[] {
  if (Object.keys(manifest.hosts).length === 0) {
    return [fault('Wonted is not set up in any agent.', 'Run: wonted install')];
  }
  return presentHosts(user)
    .filter(({ name }) => !manifest.hosts[name])
    .map(({ name, title }) =>
      note(`${title} is not set up.`, `Run: wonted install --host ${name}`),
    );
}

async function library({ workspace }: Home): Promise<Result[]> {
  const active = await loadSkills(workspace.store, { state: 'active' });
  const blocked = active.map((skill) => copyFolder(workspace, skill)).filter(isBlocked);
  if (blocked.length === 0) return [ok(`Active skills: ${active.length}.`)];
  return blocked.map((path) => fault(`${path} is not a folder.`, 'Move it away.'));
}

async function meaning({ workspace }: Home): Promise<Result[]> {
  const provided = await providedEmbedder(workspace);
  if (provided) {
    const { name, backlog } = provided;
    if ((await backlog()) === 0) return [ok(`Recall uses words and ${name}. Hooks use words.`)];
    return [fault(`${name} has not embedded every skill.`, 'Run: wonted learn')];
  }
  const wanted = wantedLexicon(workspace);
  if (!wanted) {
    const next = 'To match synonyms and other languages too: wonted config embedder local';
    return [note('Recall uses words alone.', next)];
  }
  if (readyLexicon(workspace)) return [ok('Recall uses words and meaning.')];
  return [
    fault(`${wanted} is missing or has changed, so words alone answer.`, 'Run: wonted learn'),
  ];
}

function published({ manifest: { copies, problems } }: Home): Result[] {
  const edited = editedCopies({ copies });
  const refresh = 'Decide on it in wonted review, or delete the folder to get a fresh copy.';
  return [
    ok(`Copies in your agents' skill folders: ${Object.keys(copies).length}.`),
    ...edited.map((folder) => note(`${folder} was edited, and is not updated.`, refresh)),
    ...problems.map(({ path, cause }) => fault(`${path}: ${cause}`, 'Mend it, then: wonted learn')),
  ];
}

function decisions({ workspace }: Home): Result[] {
  const counts = tally(readLog(workspace.folder, 'decisions').map(({ decision }) => decision));
  const listed = counts.map(([decision, times]) => `${decision} ${times}`).join(', ');
  return listed ? [ok(`On the latest prompts: ${listed}.`)] : [];
}

function learning({ lastLearn }: Home): Result[] {
  if (!lastLearn) return [note('No hook has started a learn yet. One does after each turn.')];
  const { at, episodes, changes, error } = lastLearn;
  if (lastLearn.ok) return [ok(`Last run ${at}. New episodes: ${episodes}. Changes: ${changes}.`)];
  const next = 'Run wonted learn to see why. It is tried again after the next turn.';
  return [fault(`The last run, ${at}, failed: ${error}`, next)];
}

/** They are past. Whether a hook works now is for its probe to say. */
function errors({ hookErrors }: Home): Result[] {
  if (hookErrors.length === 0) return [ok('None.')];
  return hookErrors.map(({ at, host, message }) => note(`${at} ${host}: ${message}`));
}
