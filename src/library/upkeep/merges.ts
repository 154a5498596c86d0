import { replayFaults } from '../../learn/upkeep/merge-replay.ts';
import { mergeSkills } from '../../learn/upkeep/merged-files.ts';
import { overlapsAmong, type Shingles, shinglesOf } from '../../learn/upkeep/overlaps.ts';
import type { IndexEntry } from '../../recall/entry.ts';
import { hasTests } from '../../skill/code.ts';
import { skillText } from '../../skill/files.ts';
import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import type { EditedProposal } from '../../skill/proposal.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { batches } from '../../store/store.ts';
import { loadVersions, type Version, versionOf } from '../../store/versions.ts';
import { TESTS_FAILED } from '../gate/checks.ts';
import { submit } from '../gate/gate.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { bodyOf, entriesOf } from '../publishing/entries.ts';
import { hasHeldUpdate } from '../states.ts';
import { testerOf } from '../testing/tester.ts';
import type { View } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import { apartness } from './apart.ts';

export interface Merge {
  keeper: StoredSkill;
  other: StoredSkill;
  overlap: number;
  proposal: EditedProposal;
  obstacles: string[];
}

interface Side {
  skill: StoredSkill;
  version: Version;
  entry: IndexEntry;
  /** Something depends on its name, so it cannot be the one to go. */
  isAnchored: boolean;
}

/** Characters. What comes later is reference material. */
const COMPARED_LENGTH = 30_000;

const TEST_OBSTACLES = {
  passed: [],
  failed: [TESTS_FAILED],
  untested: ['its tests could not be run'],
};

/** The merges among these active skills, but for those that the user has been asked about. */
export async function findMerges(workspace: Workspace, view: View, skills: StoredSkill[]) {
  const promised = new Set(skills.filter(hasHeldUpdate).map(({ held }) => held?.absorbs?.name));
  const isFree = (skill: StoredSkill) => !hasHeldUpdate(skill) && !promised.has(skill.name);
  const used = new Set<string>();
  const texts = new Map<StoredSkill, Shingles>();
  for (const batch of batches(skills)) {
    const versions = await loadVersions(workspace.store, batch);
    for (const skill of batch) {
      const { procedure, files } = versionOf(versions, skill);
      for (const name of skillsUsedBy(procedure)) used.add(name);
      const text = `${skill.description}\n${bodyOf(skillText(files)).slice(0, COMPARED_LENGTH)}`;
      if (isFree(skill)) texts.set(skill, shinglesOf(text));
    }
  }

  async function sideOf(skill: StoredSkill): Promise<Side> {
    const versions = await loadVersions(workspace.store, [skill]);
    const [entry] = (await entriesOf(workspace, view, [skill], versions)) as [IndexEntry];
    const isAnchored = skill.pinned === true || used.has(skill.name);
    return { skill, entry, isAnchored, version: versionOf(versions, skill) };
  }

  const areApart = await apartness(workspace);
  const mayPair = (one: StoredSkill, other: StoredSkill) =>
    mayMerge(one, other) && !areApart(one, other);
  const merges: Merge[] = [];
  for (const { pair, share } of overlapsAmong(texts, mayPair)) {
    merges.push(mergeOf(...keeperFirst([await sideOf(pair[0]), await sideOf(pair[1])]), share));
  }
  return merges.filter(
    ({ keeper, proposal }) => keeper.held?.digest !== digestOfFiles(proposal.files),
  );
}

/** A project's skills stay in it. Two mined skills are apart because the miner saw a difference. */
function mayMerge(one: StoredSkill, other: StoredSkill): boolean {
  return one.project === other.project && (one.origin !== 'mined' || other.origin !== 'mined');
}

/** The user's own comes first, then an anchored one, the weightier, and the shorter name. */
function keeperFirst([one, other]: [Side, Side]): [Side, Side] {
  const lead =
    Number(one.skill.origin !== 'mined') - Number(other.skill.origin !== 'mined') ||
    Number(one.isAnchored) - Number(other.isAnchored) ||
    (one.entry.weight ?? 1) - (other.entry.weight ?? 1) ||
    other.skill.name.length - one.skill.name.length;
  return lead >= 0 ? [one, other] : [other, one];
}

function mergeOf(keeper: Side, other: Side, overlap: number): Merge {
  const mergeable = ({ skill, version }: Side) => ({ ...version, name: skill.name });
  const { clashes, ...whole } = mergeSkills(mergeable(keeper), mergeable(other));
  const entry: IndexEntry = {
    ...keeper.entry,
    skill: { ...keeper.entry.skill, description: whole.description },
    procedure: whole.procedure,
    requests: [...keeper.entry.requests, ...other.entry.requests],
  };
  const inHosts = [keeper, other].filter(({ skill }) => skill.sourceStamp);
  const { name, version } = other.skill;
  const obstacles = [
    ...inHosts.map(({ skill }) => `${skill.name} lies in a host, where Wonted changes nothing`),
    ...(other.isAnchored ? [`${name} is pinned, or another skill uses it`] : []),
    ...clashes.map((path) => `both have a different ${path}`),
    ...[keeper, other].flatMap((part) => replayFaults(entry, part.entry)),
  ];
  const proposal: EditedProposal = {
    ...whole,
    origin: 'edited',
    action: 'write',
    reason: `merged with ${name}`,
    takesOver: true,
    absorbs: { name, version },
    needsApproval: `it would take in ${name}, which overlaps it by ${Math.floor(100 * overlap)}%`,
  };
  return { keeper: keeper.skill, other: other.skill, overlap, proposal, obstacles };
}

/** Runs both skills' tests on each merged skill, and puts those that pass up for review. */
export async function proposeMerges(workspace: Workspace, merges: Merge[]): Promise<Merge[]> {
  const tester = testerOf(workspace);
  const tested: Merge[] = [];
  for (const merge of merges) {
    const { proposal, obstacles } = merge;
    const isDue = obstacles.length === 0 && hasTests(proposal.files);
    const tests = isDue ? await tester.test(proposal.files) : undefined;
    const faults = tests ? TEST_OBSTACLES[tests.status] : [];
    tested.push({
      ...merge,
      proposal: { ...proposal, tests },
      obstacles: [...obstacles, ...faults],
    });
  }

  await transact(workspace, async (inside) => {
    const skills = await loadSkills(inside.store, { state: 'active' });
    const latest = new Map(skills.map(({ id, lastVersion }) => [id, lastVersion]));
    for (const { keeper, obstacles } of tested) {
      if (latest.get(keeper.id) !== keeper.lastVersion) obstacles.push('it has just changed');
    }
    const sound = tested.filter(({ obstacles }) => obstacles.length === 0);
    const proposals = sound.map(({ proposal }) => proposal);
    await submit(inside, proposals, skills);
  });
  return tested;
}
