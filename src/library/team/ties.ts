import { parseSkill } from '../../skill/parse.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadTemplate, loadTemplateKeys, type TemplateKey } from '../../store/templates.ts';
import { loadVersion } from '../../store/versions.ts';
import { groupBy, likeness } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import { twinOf } from '../gate/twins.ts';
import { sourceAt } from './layout.ts';
import { differingPaths } from './merge/files.ts';
import type { Template } from './templates.ts';

const MIN_LIKENESS = 0.8;

/** One of the user's skills, and its place in the team's repository. */
export interface Tie {
  skill: StoredSkill;
  source: string;
  /** It takes the team's updates. One that the user shared is theirs until the team changes it. */
  follows: boolean;
  /** The templates that it has met, or was shared as, oldest first. */
  keys: TemplateKey[];
}

export async function loadTies(store: Store, url: string): Promise<Tie[]> {
  const isTeams = (source = '') => source.startsWith(sourceAt(url, ''));
  const keys = (await loadTemplateKeys(store)).filter(({ source }) => isTeams(source));
  const keysOf = groupBy(keys, ({ skill }) => skill);
  return (await loadSkills(store)).flatMap((skill) => {
    const own = keysOf.get(skill.id) ?? [];
    const follows = isTeams(skill.source);
    const source = follows ? skill.source : own.at(-1)?.source;
    return source ? [{ skill, source, follows, keys: own }] : [];
  });
}

/**
 * The files that the user's version and the team's both come from. In doubt it is the oldest,
 * because then a change of the user's can be asked about, but not be lost.
 */
export async function baseOf(store: Store, { skill, follows, keys }: Tie): Promise<SkillFile[]> {
  const key = keys.find(({ digest }) => follows && digest === skill.digest) ?? keys[0];
  return key ? loadTemplate(store, key) : [];
}

/** What the user shared, if the team has just that. */
export function mergedKey({ follows, keys }: Tie, template: Template): TemplateKey | undefined {
  return follows ? undefined : keys.find(({ digest }) => digest === template.digest);
}

/** The paths at which the user's version differs from its template. */
export async function overlayOf(store: Store, tie: Tie): Promise<string[]> {
  return differingPaths((await loadVersion(store, tie.skill)).files, await baseOf(store, tie));
}

/** The tie of each template: by its place, or by its text where it was moved or renamed. */
export async function matchTies(
  store: Store,
  templates: Template[],
  ties: Tie[],
  hasLostPlace: (tie: Tie) => boolean,
): Promise<Map<Template, Tie>> {
  const followersLast = ties.toSorted((a, b) => Number(a.follows) - Number(b.follows));
  const bySource = new Map(followersLast.map((tie) => [tie.source, tie]));
  const matches = new Map<Template, Tie>();
  for (const template of templates) {
    const tie = bySource.get(template.source);
    if (tie) matches.set(template, tie);
  }
  for (const tie of ties.filter(hasLostPlace)) {
    const unmatched = templates.filter((template) => !matches.has(template));
    const heir = unmatched.length > 0 && heirOf(await baseOf(store, tie), tie, unmatched);
    if (heir) matches.set(heir, tie);
  }
  return matches;
}

function heirOf(base: SkillFile[], { skill }: Tie, templates: Template[]): Template | undefined {
  const words = wordsOf(base);
  const readsAlike = ({ files }: Template) => likeness(words, wordsOf(files)) >= MIN_LIKENESS;
  const before = parseSkill(base, skill.name);
  return twinOf(before, templates) ?? templates.find(readsAlike);
}

function wordsOf(files: SkillFile[]): Set<string> {
  const { description, body } = parseSkill(files);
  return new Set(terms(`${description} ${body}`));
}
