import type { Line } from '../../skill/proposal.ts';
import { prevailing } from '../../text/tally.ts';
import { idsOf, type Seen } from '../evidence.ts';
import { type ExistingSkill, hasStep } from '../existing.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { type Outline, plain } from './content.ts';
import { describe, whenNot } from './description.ts';
import { gistOf } from './gist.ts';
import { styleRules } from './message-style.ts';
import type { Rule } from './rule.ts';
import { reachOf, type Scope } from './scope.ts';
import { stepLine } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_RULES = 8;

export function outlineOf(
  routine: Routine,
  advice: readonly Rule[],
  scope: Scope,
  base?: ExistingSkill,
): Outline {
  const { voice } = scope;
  const { runs, steps, parameters } = routine;
  const folders = steps.map(({ step }) => (step.kind === 'shell' ? step.folder : undefined));
  const folder = steps.length > 1 ? prevailing(folders, 1) : undefined;
  const rules = [
    ...folderRule(folder, runs, voice),
    ...advice.filter((rule) => !rule.isGiven(scope.instructions)),
    ...styleRules(steps, voice).filter(
      (rule) => !rule.isGiven(scope.instructions + (base?.text ?? '')),
    ),
  ];
  return {
    description: describe(routine, scope),
    title: capitalised(gistOf(routine, voice).text),
    rules: rules.slice(0, MOST_RULES).map(({ text, episodes }) => ({ text, episodes })),
    steps: steps.map((step) => stepLine(folder ? withoutFolder(step) : step, parameters, voice)),
    afterwards: [changeLine(routine, voice), sequelLine(routine, voice)].flatMap((it) => it ?? []),
    whenNot: [whenNot(routine, voice)],
    procedure: {
      scope: reachOf(scope),
      triggers: {},
      parameters,
      steps: steps.map(({ step }) => step),
    },
  };
}

/** What is left of a routine beside a skill that covers it, if anything is. */
export function differencesFrom(
  base: ExistingSkill,
  whole: Outline,
  routine: Routine,
  voice: Voice,
) {
  const skill = code(base.name);
  const differing = routine.steps.filter(
    ({ role, step }) => role !== 'aside' && !hasStep(base, step),
  );
  // Without their neighbours, steps cannot refer to each other by number.
  const own = [...whole.rules, ...differing.map((step) => stepLine(step, [], voice))];
  if (own.length === 0) return undefined;
  return {
    ...whole,
    description: voice.sentences(whole.description, voice.say('differences', { skill })),
    rules: [plain(voice.say('addsTo', { skill })), ...own],
    steps: [],
    afterwards: [],
    procedure: { ...whole.procedure, uses: [base.name] },
  };
}

function folderRule(folder: string | undefined, runs: Seen[], voice: Voice): Line[] {
  if (!folder) return [];
  return [{ text: voice.say('allFrom', { place: code(`${folder}/`) }), episodes: idsOf(runs) }];
}

const withoutFolder = (mined: MinedStep): MinedStep =>
  mined.step.kind === 'shell' ? { ...mined, step: { ...mined.step, folder: undefined } } : mined;

/** Editing is no step, but the work itself lies between the last look and the first effect. */
function changeLine({ pattern, steps, runs, afterEdits }: Routine, voice: Voice): Line | undefined {
  const firstEffect = steps.findIndex(({ role }) => role === 'effect');
  const step = steps.findLastIndex(({ role }, at) => role === 'look' && at < firstEffect) + 1;
  if (pattern.role !== 'look' || !afterEdits || step === 0) return undefined;
  return { text: voice.say('changeAfter', { step }), episodes: idsOf(runs) };
}

function sequelLine({ next, runs }: Routine, voice: Voice): Line | undefined {
  if (!next) return undefined;
  const gist = gistOf(next.routine, voice).text;
  const text = voice.say('next', { gist, times: next.times, runs: runs.length });
  return { text, episodes: idsOf(runs) };
}
