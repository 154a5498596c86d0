import { typedPart } from '../../learn/actions/requests.ts';
import { shortForm } from '../../learn/actions/short-form.ts';
import type { Trace } from '../../learn/actions/trace.ts';
import { evidenceOf, idsOf, STATED_BAR } from '../../learn/evidence.ts';
import { gistOfMoves } from '../../learn/write/action-gist.ts';
import { capitalised, voiceForRequests } from '../../learn/write/voice.ts';
import {
  PROCEDURE_FILE,
  SKILL_FILE,
  skillFileName,
  skillText,
  withFiles,
} from '../../skill/files.ts';
import { skillName } from '../../skill/name.ts';
import { parseSkillText } from '../../skill/parse.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import type { Procedure, Step } from '../../skill/procedure.ts';
import type { CuratorProposal, Evidence, Replay } from '../../skill/proposal.ts';
import { BLOCK_END, BLOCK_START, quote } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import type { Version } from '../../store/versions.ts';
import { wellFormed } from '../../text/cut.ts';
import { unique } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { InsertCall, SkillParts } from '../calls.ts';
import { proseOf, unsupportedIn } from './prose.ts';
import { safeLine, withParts } from './skill-text.ts';
import { takes, verifySteps } from './verify.ts';
import type { Work } from './work.ts';
import { type Workflow, workflowOf } from './workflow.ts';

const OWN_WORDS = 'a model worded it, which no replay can verify';
const MOST_REQUESTS = 60;
const LONGEST_REQUEST = 300;

/** What all the calls of one reply share. */
export interface Context extends Work {
  /** The id of the project that the work was done in. */
  project?: string;
  skipReview?: boolean;
}

/** A skill as it stands. */
export interface Target {
  skill: StoredSkill;
  /** What an edit builds on: the version in use, or the curator's own that waits behind it. */
  base: Version;
  inUse: SkillFile[];
}

export function insertion(call: InsertCall, context: Context): CuratorProposal {
  return newSkill(skillName(call.name), call, workflowOf(call.steps ?? [], context), context);
}

/**
 * The same steps without a word of the model's, if replay verifies them. Prose can carry an
 * instruction that a tool result planted, in any wording, so only this goes into use unreviewed.
 */
export function verifiedPart(call: InsertCall, context: Context): CuratorProposal | undefined {
  const named = (call.steps ?? []).map((step) => (typeof step === 'string' ? step : step.do));
  const workflow = workflowOf(named, context);
  const moves = workflow.steps.flatMap((step) => step.moves);
  if (moves.length === 0) return undefined;

  const gist = gistOfMoves(moves, voiceIn(context));
  const said = moves.flatMap(({ key, episode }) => [key, typedPart(episode.request)]);
  const known = new Set(said.flatMap(terms));
  const words = skillName(call.name).split('-');
  const name = words.filter((word) => known.has(terms(word)[0] ?? '')).join('-') || gist.name;
  const parts = { description: capitalised(gist.text) };
  const proposal = newSkill(skillName(name), parts, workflow, context);
  const unverified = proposal.unverified.filter((reason) => reason !== OWN_WORDS);
  return unverified.length === 0 ? { ...proposal, unverified } : undefined;
}

function newSkill(name: string, parts: SkillParts, workflow: Workflow, context: Context) {
  const blank = `---\nname: ${quote(name)}\n---\n\n${BLOCK_START}\n${BLOCK_END}\n`;
  const files = [{ path: SKILL_FILE, content: Buffer.from(blank) }];
  return { ...edit({ files, lines: [] }, parts, workflow, context), name, inUse: [] };
}

export function update(parts: SkillParts, target: Target, context: Context): CuratorProposal {
  const { skill, base, inUse } = target;
  const edited = edit(base, parts, workflowOf(parts.steps ?? [], context), context);
  const isReviewed = skill.state === 'active' && base.number === skill.version;
  const isOwn = skill.origin === 'curator' && skill.project === (context.project ?? NO_PROJECT);
  const unverified = [
    ...edited.unverified,
    ...droppedSteps(base.procedure, edited.procedure).map((step) => `it drops \`${step}\``),
    ...(isReviewed ? [] : unique([OWN_WORDS, ...skill.reasons])),
    ...(context.project && !skill.project ? ['it would apply in every project'] : []),
  ];
  return {
    ...edited,
    name: skill.name,
    project: skill.project || undefined,
    kind: isOwn ? edited.kind : skill.kind,
    // Requests stay in their project, and the evidence of a mined skill stays the miner's.
    evidence: isOwn ? edited.evidence : skill.evidence,
    unverified: unique(unverified),
    basedOn: base.number,
    inUse,
  };
}

/** What each step does, without its arguments. */
export function outlineOf(steps: Step[] = []): string[] {
  return basicSteps(steps).map((step) => shortForm(step));
}

function droppedSteps(before?: Procedure, after?: Procedure): string[] {
  const kept = outlineOf(after?.steps);
  return outlineOf(before?.steps).filter((step) => !kept.includes(step));
}

type Base = Pick<Version, 'files' | 'lines' | 'procedure' | 'evidence'>;

function edit(base: Base, parts: SkillParts, workflow: Workflow, context: Context) {
  const before = skillText(base.files) ?? '';
  const text = withParts(before, parts, workflow, voiceIn(context));
  const path = skillFileName(base.files.map((file) => file.path)) ?? SKILL_FILE;
  const written = [{ path, content: Buffer.from(text) }];
  const procedure = procedureOf(workflow, base.procedure, context);
  if (procedure && procedure !== base.procedure) {
    written.push({ path: PROCEDURE_FILE, content: Buffer.from(procedureYaml(procedure)) });
  }

  const prose = proseOf(parts);
  const verified = workflow.steps.length > 0 ? verifySteps(workflow.steps, context) : undefined;
  const unsupported = unique([...workflow.unsupported, ...unsupportedIn(prose, context)]);
  return {
    origin: 'curator',
    action: 'write',
    reason: 'the curator wrote it',
    description: parseSkillText(text).description,
    project: context.project,
    kind: procedure?.steps.length ? 'routine' : 'guide',
    files: withFiles(base.files, written),
    procedure,
    evidence: evidenceFor(workflow, context, base.evidence, verified?.replay),
    lines: linesOf(text, before, base, context),
    unsupported: unsupported.map((command) => `\`${safeLine(command)}\``),
    unverified: [...(verified?.unverified ?? []), ...(prose.length > 0 ? [OWN_WORDS] : [])],
  } satisfies Partial<CuratorProposal>;
}

const voiceIn = ({ seen }: Work) => voiceForRequests(seen.map(({ origin }) => origin.request));

function procedureOf(workflow: Workflow, earlier: Procedure | undefined, { project }: Context) {
  if (workflow.steps.length === 0) return earlier;
  const blank = { format: 1, scope: project ? 'project' : 'global', triggers: {} } as const;
  const steps = workflow.steps.map(({ step }) => step);
  return { ...(earlier ?? blank), parameters: workflow.parameters, steps };
}

/** The model saw all the cases, so any of them may be behind a new line. */
function linesOf(text: string, before: string, base: Base, { seen }: Work) {
  const old = new Set(before.split(/\r?\n/));
  const kept = new Set(text.split(/\r?\n/));
  const added = [...kept].filter((line) => !old.has(line) && !/^(?:#|$)/.test(line));
  return [
    ...base.lines.filter((line) => kept.has(line.text)),
    ...added.map((line) => ({ text: line, episodes: idsOf(seen) })),
  ];
}

function evidenceFor({ steps }: Workflow, { seen }: Work, earlier?: Evidence, replay?: Replay) {
  const isFor = (trace: Trace) => steps.length === 0 || steps.some((step) => takes(trace, step));
  const asked = seen.filter(isFor).map(({ origin }) => ({
    text: wellFormed(safeLine(origin.request).slice(0, LONGEST_REQUEST)),
    episode: origin.id,
  }));
  const requests = new Map([...(earlier?.requests ?? []), ...asked].map((it) => [it.episode, it]));
  const evidence = evidenceOf(seen, STATED_BAR);
  return {
    ...evidence,
    episodes: unique([...(earlier?.episodes ?? []), ...evidence.episodes]),
    sessions: Math.max(evidence.sessions, earlier?.sessions ?? 0),
    requests: [...requests.values()].filter(({ text }) => text).slice(-MOST_REQUESTS),
    replay: steps.length > 0 ? replay : earlier?.replay,
  };
}
