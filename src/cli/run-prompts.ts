import { confirm, isCancel, select, text } from '@clack/prompts';
import type { Consent, Questions } from '../library/api/run.ts';
import { visible } from '../text/inert.ts';
import { tellPlan, tellView } from './output.ts';
import { planView, targetView } from './views/run.ts';

// Prompts are drawn on stderr, because stdout holds only the result.
const output = process.stderr;

const ALWAYS = {
  value: 'always',
  label: 'Yes, and always',
  hint: 'until the step or its target changes',
} as const;

async function agrees(message: string, initialValue: boolean): Promise<boolean> {
  const answer = await confirm({ message: visible(message), initialValue, output });
  if (isCancel(answer)) throw new Error('Cancelled.');
  return answer;
}

/** The questions of a run, put to a person at a terminal. */
export const questions: Questions = {
  approval(plan) {
    tellPlan(plan, planView);
    return agrees(`Run ${plan.skill.name}?`, true);
  },
  async value({ name, type, description }) {
    const message = visible(`${description ?? name} (${description ? name : type})`);
    const answer = await text({ message, output });
    return isCancel(answer) ? undefined : answer;
  },
  optional: (step) => agrees(`Also take this optional step? ${step.text}`, false),
  handover: (step) => agrees(`This one is for you or your agent: ${step.text}. Is it done?`, false),
  async confirmation(target) {
    tellView(target, targetView);
    const consent = await select<Consent>({
      message: 'It may destroy something or reach other people. Go ahead?',
      options: [
        { value: 'no', label: 'No, stop here' },
        { value: 'once', label: 'Yes, this once' },
        ...(target.canBeGranted ? [ALWAYS] : []),
      ],
      output,
    });
    return isCancel(consent) ? 'no' : consent;
  },
};
