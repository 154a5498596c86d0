import { skillName } from '../../skill/name.ts';
import type { BasicStep, Procedure } from '../../skill/procedure.ts';
import type { Evidence, Habit } from '../../skill/proposal.ts';
import type { Kind } from '../../skill/skill.ts';
import { stepText } from '../../skill/wording/step.ts';
import { gistOfAction } from './action-gist.ts';
import type { Outline } from './content.ts';
import { openParameters } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

/** One project's skill, with the evidence of them all. */
interface SharedSkill {
  name: string;
  kind: Kind;
  habit: Habit;
  procedure: Procedure;
  evidence: Evidence;
}

/** A skill for every project. It is written anew from `steps`, so no project's text is in it. */
export function globalOutline(skill: SharedSkill, steps: BasicStep[], voice: Voice) {
  const { name, title, description, rules } = wordingOf(skill, steps, voice);
  const line = (text: string) => ({ text, episodes: skill.evidence.episodes });
  const stepLine = (step: BasicStep) => {
    const text = stepText(step, voice);
    return line(capitalised(step.optional ? voice.say('often', { step: text }) : text));
  };
  const events = (skill.procedure.triggers.events ?? [])
    .filter((event) => event.on !== 'skill')
    .map((event) => (event.on === 'failure' ? { on: event.on, words: event.words } : event));
  const outline: Outline = {
    title: capitalised(title),
    description: capitalised(description),
    rules: rules.map(line),
    steps: skill.kind === 'routine' ? steps.map(stepLine) : [],
    whenNot: [voice.say('notOwnWay')],
    procedure: {
      scope: 'global',
      triggers: { events },
      parameters: openParameters(steps),
      steps,
    },
  };
  return { name: skillName(`${name} everywhere`), outline };
}

function wordingOf(
  { name, kind, habit, procedure, evidence }: SharedSkill,
  steps: BasicStep[],
  voice: Voice,
) {
  if (kind === 'preference') {
    const title = evidence.quote ?? '';
    const quote = voice.say('quoted', { text: title });
    const description = voice.say('standingWish', { quote });
    return { name, title, description, rules: [voice.say('userSaid', { quote })] };
  }
  const failure = procedure.triggers.events?.find((event) => event.on === 'failure');
  if (failure) {
    const command = code(failure.words.join(' '));
    const fixes = steps.map((step) => stepText(step, voice));
    const advice = voice.say('hasWorked', { command, fixes: voice.list(fixes, 'or') });
    return { name, title: command, description: advice, rules: [advice] };
  }
  const gist = gistOfAction(habit.marks[0] ?? '', voice);
  const description = voice.sentences(
    voice.say('done', { gist: gist.text }),
    voice.say('useWhenNeeded'),
  );
  return { name: gist.name, title: gist.text, description, rules: [] };
}
