import type { Episode } from '../../episode/episode.ts';
import { mine } from '../../learn/mine.ts';
import { lineOf } from '../../skill/command-text.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import type { BasicStep } from '../../skill/procedure.ts';
import type { MinedProposal } from '../../skill/proposal.ts';
import { workOf } from '../apply/work.ts';
import { workflowOf } from '../apply/workflow.ts';
import { type CuratorCall, writeCalls } from '../calls.ts';
import type { Case } from '../case.ts';
import { planOf } from './tool-sequence.ts';
import type { Curator, KeptSkill, Turn } from './types.ts';

const AFTER_A_SENTENCE = /(?<=\.) |(?<=。)/;

/** A curator that needs no model. Where it makes no call, it says that it changes nothing. */
export function ruleCurator(decide: (turn: Turn) => CuratorCall[]): Curator {
  const textOf = (calls: CuratorCall[]) =>
    writeCalls(calls.length > 0 ? calls : [{ call: 'no_change' }]);
  return async (turns) => turns.map((turn) => ({ text: textOf(decide(turn)) }));
}

export const noSkills = ruleCurator(() => []);

/** Mines the rollout's own work so far, and keeps every routine, however short its evidence. */
export const theMiner = ruleCurator(({ cases, skills }) =>
  routinesIn(cases.map(({ episode }) => episode)).flatMap((it) => callsFor(it, cases, skills)),
);

export function routinesIn(episodes: Episode[]): MinedProposal[] {
  return mine({ episodes, known: [], instructions: '' }).flatMap((proposal) =>
    proposal.origin === 'mined' && proposal.action === 'write' && proposal.kind === 'routine'
      ? proposal
      : [],
  );
}

/** What it takes for the skills to hold a routine, with those of its steps that the cases took. */
export function callsFor(
  routine: MinedProposal,
  cases: Case[],
  skills: KeptSkill[],
): CuratorCall[] {
  const { name, content } = routine;
  const work = workOf(cases.map(({ episode }) => episode));
  const taken = basicSteps(content.procedure.steps).filter(
    (step) => workflowOf([mentionOf(step)], work).unsupported.length === 0,
  );
  if (taken.length === 0) return [];

  const steps = taken.map(mentionOf);
  const kept = skills.find((skill) => skill.name === name);
  // The rest of a mined description quotes requests that the cases may not hold.
  const [description = name] = content.description.split(AFTER_A_SENTENCE, 1);
  if (!kept) return [{ call: 'skill_insert', name, description, steps }];
  const addsAStep = planOf(taken).some((tool) => !kept.plan.includes(tool));
  return addsAStep ? [{ call: 'skill_update', name, steps }] : [];
}

function mentionOf(step: BasicStep): string {
  if (step.kind === 'shell') return lineOf(step);
  if (step.kind === 'tool') return step.tool;
  return step.kind === 'slash' ? `/${step.name}` : `edit ${step.path}`;
}
