import { readAgenda } from '../../recall/context-files.ts';
import { requestTimes } from '../../store/episodes.ts';
import { firstOffers } from '../../store/offers.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { creationTimes } from '../../store/versions.ts';
import { count, maxBy } from '../../text/tally.ts';
import { type Encounter, isVerdict, loadExperience } from '../publishing/experience.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { fault, note, ok, type Result } from './report.ts';

const LATEST_VERDICTS = 10;
const FEWEST_MISFIRES = 3;
/** A skill has had its chance after this many requests in its scope, with the hooks at work. */
const ENOUGH_REQUESTS = 200;
const MOST_NAMED = 10;

/** Skills that never fire, often misfire, or have times that cannot be used. */
export async function recallCheck({ workspace }: { workspace: Workspace }): Promise<Result[]> {
  const { store } = workspace;
  const skills = await loadSkills(store, { state: 'active' });
  const experienceOf = await loadExperience(
    store,
    skills.map(({ id }) => id),
  );
  const unmet = skills.filter(({ id }) => experienceOf(id).encounters.length === 0);
  const results = [
    ...skills.flatMap(({ id, name }) => misfiresOf(name, experienceOf(id).encounters)),
    ...silenceOf(await neverFired(store, unmet)),
    ...(readAgenda(indexFolder(workspace))?.problems ?? []).map(({ path, cause }) =>
      fault(`A time cannot be used. ${path}: ${cause}`, 'Mend it, then: wonted tick'),
    ),
  ];
  return results.length > 0 ? results : [ok('No skill is known to misfire, or never to fire.')];
}

function misfiresOf(name: string, encounters: Encounter[]): Result[] {
  const verdicts = encounters.filter(isVerdict).slice(-LATEST_VERDICTS);
  const wrong = count(verdicts, ({ outcome }) => outcome === 'wrong');
  if (wrong < FEWEST_MISFIRES || 2 * wrong < verdicts.length) return [];
  const remedy =
    `See why it fires with: wonted recall REQUEST --explain ${name}. ` +
    `Narrow its description or keywords, or retire it: wonted archive ${name}`;
  return [note(`${name} was rejected in ${wrong} of its last ${verdicts.length} uses.`, remedy)];
}

function silenceOf(names: string[]): Result[] {
  if (names.length === 0) return [];
  const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '';
  const remedy = 'Say how you ask for one: wonted feedback NAME accept --request "your words"';
  const listed = names.slice(0, MOST_NAMED).join(', ') + more;
  return [note(`Never fired in ${ENOUGH_REQUESTS} requests: ${listed}.`, remedy)];
}

/** Pitfalls and preferences are told in the briefing, and need not fire. */
async function neverFired(store: Store, skills: StoredSkill[]): Promise<string[]> {
  const offered = await firstOffers(store);
  const [hooked] = [...offered.values()].sort();
  if (!hooked) return [];
  const created = await creationTimes(
    store,
    skills.map(({ id }) => id),
  );
  const counts = new Map<string, number>();
  const names: string[] = [];
  for (const { id, name, kind, project } of skills) {
    if (offered.has(id) || kind === 'pitfall' || kind === 'preference') continue;
    const since = maxBy([hooked, created.get(id) ?? hooked], Date.parse) ?? hooked;
    const key = `${project} ${since}`;
    const requests = counts.get(key) ?? (await requestTimes(store, project, since)).length;
    counts.set(key, requests);
    if (requests >= ENOUGH_REQUESTS) names.push(name);
  }
  return names;
}
