import { basicSteps } from '../skill/procedure/steps.ts';
import type { BasicStep, Procedure } from '../skill/procedure.ts';
import type { Evidence, Habit, MinedProposal } from '../skill/proposal.ts';
import type { Kind } from '../skill/skill.ts';
import { groupBy, sum, unique } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { contentOf, evidenceLine } from './write/content.ts';
import { globalOutline } from './write/global.ts';
import { voiceOf } from './write/voice.ts';

/** An active skill that was mined from one project. */
export interface ProjectSkill {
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
    const steps = basicSteps(first.procedure.steps).flatMap(
      (step) => sharedStep(step, others) ?? [],
    );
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

/** The step as all the projects take it, or nothing if one of them does not. */
function sharedStep(step: BasicStep, others: readonly ProjectSkill[]): BasicStep | undefined {
  let shared: BasicStep | undefined = step;
  for (const { procedure } of others) {
    const match = basicSteps(procedure.steps).find(
      (other) => identityOf(other) === identityOf(step),
    );
    shared = shared && match && commonPart(shared, match);
  }
  return shared;
}

function identityOf(step: BasicStep): string {
  if (step.kind === 'shell') {
    const end = step.words.findIndex((word) => typeof word !== 'string' || word.startsWith('-'));
    return step.words.slice(0, end < 0 ? 3 : Math.min(end, 3)).join(' ');
  }
  return step.kind === 'edit' ? step.path : `/${step.kind === 'tool' ? step.tool : step.name}`;
}

function commonPart(a: BasicStep, b: BasicStep): BasicStep {
  const optional = a.optional || b.optional;
  const same = (x: unknown, y: unknown) => JSON.stringify(x) === JSON.stringify(y);
  if (a.kind === 'shell' && b.kind === 'shell') {
    // A value goes with its flag. One that differs between the projects is left open.
    const isShared = (word: unknown) => b.words.some((other) => same(word, other));
    const isFlag = (word: unknown) => typeof word === 'string' && word.startsWith('-');
    const words = a.words.flatMap((word, i) => {
      const flag = isFlag(word) ? word : a.words[i - 1];
      if (isFlag(flag) && !isShared(flag) && !(isShared(word) && flag !== word)) return [];
      return isShared(word) ? word : { slot: 'value' };
    });
    return { ...a, optional, words, folder: undefined };
  }
  if (a.kind === 'tool' && b.kind === 'tool') {
    const args = Object.entries(a.args)
      .filter(([name]) => name in b.args)
      .map(([name, value]) => [name, same(value, b.args[name]) ? value : { slot: name }]);
    return { ...a, optional, args: Object.fromEntries(args) };
  }
  if (a.kind === 'slash' && b.kind === 'slash' && a.args !== b.args) {
    return { ...a, optional, args: undefined };
  }
  return { ...a, optional };
}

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
