import { basicSteps, slotsOf } from '../skill/procedure/steps.ts';
import type { BasicStep, Procedure, Slot, Text } from '../skill/procedure.ts';
import type { Evidence, Habit, MinedProposal } from '../skill/proposal.ts';
import type { Kind } from '../skill/skill.ts';
import { groupBy, sum, unique } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { ACTION_WORDS, shortForm } from './actions/short-form.ts';
import { freeName, unnumbered } from './routines/gap-name.ts';
import { contentOf, evidenceLine } from './write/content.ts';
import { globalOutline } from './write/global.ts';
import { voiceOf } from './write/voice.ts';

/** An active skill that was mined from one project. */
interface ProjectSkill {
  project: string;
  kind: Kind;
  name: string;
  habit: Habit;
  procedure: Procedure;
  evidence: Evidence;
}

/** Proposes a global skill for each habit that several projects have, from what they all share. */
export function generalise(skills: readonly ProjectSkill[]): MinedProposal[] {
  return [...groupBy(skills, (skill) => skill.habit.key).values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return [];
    const all = [first, ...others];
    const { kind, habit } = first;
    const steps = sharedSteps(basicSteps(first.procedure.steps), others);
    if (kind !== 'preference' && steps.every((step) => step.optional)) return [];

    const voice = voiceOf(first.procedure.style?.language);
    const evidence = jointEvidence(all.map((skill) => skill.evidence));
    if (kind === 'preference' && evidence.quote === undefined) return [];
    const marks = habit.marks.filter((mark) => others.every((it) => it.habit.marks.includes(mark)));
    const shared = { name: sharedName(all), procedure: withSharedEvents(first, others), evidence };
    const { name, outline } = globalOutline({ ...first, ...shared }, steps, voice);
    return {
      origin: 'mined',
      action: 'write',
      reason: `a habit in ${all.length} projects`,
      needsApproval: 'it would apply in every project',
      name,
      kind,
      habit: { key: habit.key, marks },
      content: {
        ...contentOf(outline, evidence, voice),
        evidenceLine: evidenceLine(evidence, voice, all.length),
      },
      evidence,
    };
  });
}

/** A name that was taken ends in the name of its project. */
function sharedName(skills: ProjectSkill[]): string {
  const [first = [], ...others] = skills.map(({ name }) => name.split('-'));
  return first.filter((word) => others.every((words) => words.includes(word))).join('-');
}

function withSharedEvents({ procedure }: ProjectSkill, others: ProjectSkill[]): Procedure {
  const isShared = (word: string) =>
    others.every((other) =>
      other.procedure.triggers.events?.some((it) => it.on === 'failure' && it.words.includes(word)),
    );
  const events = procedure.triggers.events?.map((event) =>
    event.on === 'failure' ? { ...event, words: event.words.filter(isShared) } : event,
  );
  return { ...procedure, triggers: { events } };
}

/** A wording with no term that another project's lacks. */
function sharedQuote(all: Evidence[]): string | undefined {
  const said = all.map(({ quote = '' }) => new Set(terms(quote)));
  const isShared = (quote: string) =>
    terms(quote).every((term) => said.every((it) => it.has(term)));
  return all.flatMap(({ quote }) => quote ?? []).find(isShared);
}

/** The slot for a value on which the projects differ. */
type Opener = (name: string, value: unknown) => Slot;

/** A value that is left open has one slot wherever it comes back, and no other value has it. */
function sharedSteps(steps: BasicStep[], others: readonly ProjectSkill[]): BasicStep[] {
  const taken = new Set(steps.flatMap(slotsOf));
  const opened = new Map<string, string>();
  const open: Opener = (name, value) => {
    const key = JSON.stringify([name, value]);
    const slot = opened.get(key) ?? freeName(name, taken);
    opened.set(key, slot);
    taken.add(slot);
    // A third project finds it open already.
    opened.set(JSON.stringify([name, { slot }]), slot);
    return { slot };
  };
  return steps.flatMap((step) => sharedStep(step, others, open) ?? []);
}

/** The step as all the projects take it, or nothing if one of them does not. */
function sharedStep(step: BasicStep, others: readonly ProjectSkill[], open: Opener) {
  const action = shortForm(step, ACTION_WORDS);
  let shared: BasicStep | undefined = step;
  for (const { procedure } of others) {
    const match = basicSteps(procedure.steps).find((it) => shortForm(it, ACTION_WORDS) === action);
    shared = shared && match && commonPart(shared, match, open);
  }
  return shared;
}

function commonPart(a: BasicStep, b: BasicStep, open: Opener): BasicStep {
  const optional = a.optional || b.optional;
  if (a.kind === 'shell' && b.kind === 'shell') {
    return { ...a, optional, words: commonWords(a.words, b.words, open), folder: undefined };
  }
  if (a.kind === 'tool' && b.kind === 'tool') {
    const isKept = (value: unknown, theirs: unknown) =>
      isSame(value, theirs) || (typeof value === 'object' && value !== null && 'slot' in value);
    const args = Object.entries(a.args)
      .filter(([name]) => name in b.args)
      .map(([name, value]) => [name, isKept(value, b.args[name]) ? value : open(name, value)]);
    return { ...a, optional, args: Object.fromEntries(args) };
  }
  if (a.kind === 'slash' && b.kind === 'slash' && a.args !== b.args) {
    return { ...a, optional, args: undefined };
  }
  return { ...a, optional };
}

/** A flag that only one has goes, with its value. Any other word that differs is left open. */
function commonWords(words: Text[], others: Text[], open: Opener): Text[] {
  const isShared = (word?: Text) =>
    others.some((other) => isSame(withoutNumber(word), withoutNumber(other)));
  const isOwnFlag = (word?: Text) =>
    typeof word === 'string' && word.startsWith('-') && !isShared(word);
  return words.flatMap((word, at) => {
    if (isShared(word)) return word;
    if (isOwnFlag(word) || isOwnFlag(words[at - 1])) return [];
    return open('value', word);
  });
}

/** Whether a slot is `paths` or `paths_2` depends on the other steps of its routine. */
const withoutNumber = (word?: Text) =>
  typeof word === 'object' && 'slot' in word ? { ...word, slot: unnumbered(word.slot) } : word;

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Requests are a project's own text, so only those that were typed in every one carry over. */
function jointEvidence(all: Evidence[]): Evidence {
  const saidIn = (evidence: Evidence, text: string) =>
    evidence.requests.some((it) => it.text.toLowerCase() === text.toLowerCase());
  const replays = all.flatMap(({ replay }) => replay ?? []);
  return {
    episodes: unique(all.flatMap(({ episodes }) => episodes)),
    sessions: sum(all, ({ sessions }) => sessions),
    lacks: [],
    replay: replays.length ? { steps: Math.min(...replays.map(({ steps }) => steps)) } : undefined,
    requests: all[0]?.requests.filter(({ text }) => all.every((it) => saidIn(it, text))) ?? [],
    counterRequests: [],
    quote: sharedQuote(all),
    saved: { failedCalls: 0, repeatedRequests: 0 },
  };
}
