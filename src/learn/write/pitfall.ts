import { skillName } from '../../skill/name.ts';
import type { BasicStep, Slot } from '../../skill/procedure.ts';
import type { MinedProposal } from '../../skill/proposal.ts';
import { mostCommon } from '../../text/tally.ts';
import { isSteadyFolder } from '../actions/places.ts';
import { afterLearning, evidenceOf, idsOf, RECURRING_BAR } from '../evidence.ts';
import { failingForm, isDropOnly, workingForms } from '../pitfalls/forms.ts';
import type { Pitfall } from '../pitfalls/pitfalls.ts';
import { pitfallKey } from '../pitfalls/remedy.ts';
import { contentOf, type Outline } from './content.ts';
import type { Rule } from './rule.ts';
import { reachOf, type Scope } from './scope.ts';
import { openParameters } from './step.ts';
import { code, type Voice } from './voice.ts';

/** A list of commands may name both forms without warning of either. */
const PROHIBITS = /\b(not|never|don't|instead|without|fails?)\b|不要|别|別|失[败敗]|改用/i;
/** A quoted word may hold spaces. */
const SHELL_WORD = /(?:'[^']*'|\S)+/g;

export const writePitfalls = (pitfalls: Pitfall[], scope: Scope) =>
  pitfalls
    .filter((pitfall) => !pitfallRule(pitfall, scope.voice).isGiven(scope.instructions))
    .map((pitfall) => writePitfall(pitfall, scope));

function writePitfall(pitfall: Pitfall, scope: Scope): MinedProposal {
  const { voice } = scope;
  const failing = failingForm(pitfall);
  const command = code(failing);
  const evidence = evidenceOf(pitfall.recoveries, RECURRING_BAR);
  evidence.saved.failedCalls = afterLearning(pitfall.failures, RECURRING_BAR).length;

  const { text, episodes } = pitfallRule(pitfall, voice);
  const isBestAvoided = pitfall.alwaysFails || pitfall.kind === 'move';
  const when = voice.say(isBestAvoided ? 'useBefore' : 'useOnFailure', { command });
  const rules = [pitfall.kind === 'run' ? text : adviceOn(pitfall, voice)];
  if (pitfall.quote) rules.push(voice.say('errorIs', { error: code(pitfall.quote) }));
  const isBroken = pitfall.alwaysFails && pitfall.kind !== 'move';
  const fixes = workingForms(pitfall).map((form, i) => fixStep(form, i, pitfall));
  const outline: Outline = {
    description: voice.sentences(text, when),
    title: troubleOf(pitfall, voice).slice(0, -1),
    rules: rules.map((rule) => ({ text: rule, episodes })),
    steps: [],
    whenNot: [voice.say(isBroken ? 'notOnceItWorks' : 'notOtherCause', { command })],
    procedure: {
      scope: reachOf(scope),
      triggers: {
        events: [{ on: 'failure', words: failing.split(' '), error: pitfall.quote }],
      },
      parameters: openParameters(fixes),
      steps: fixes,
    },
  };
  return {
    origin: 'mined',
    action: 'write',
    reason: `failed ${pitfall.failures.length} times`,
    name: skillName(nameOf(pitfall)),
    kind: 'pitfall',
    project: scope.project?.id,
    habit: { key: pitfallKey(pitfall), marks: [`${pitfall.subject} fails`, pitfall.word] },
    content: contentOf(outline, evidence, voice),
    evidence,
  };
}

function fixStep(form: string, i: number, { kind, word }: Pitfall): BasicStep {
  const folder = kind === 'move' ? word : undefined;
  const words = (form.match(SHELL_WORD) ?? []).map(wordOrSlot);
  return { id: `fix-${i + 1}`, kind: 'shell', folder, words, optional: i > 0 || undefined };
}

function wordOrSlot(word: string): string | Slot {
  const [, prefix, slot] = /^(.*)<([^<>]+)>$/.exec(word) ?? [];
  return slot ? { slot, prefix: prefix || undefined } : word.replace(/^'|'$/g, '');
}

/** A pitfall in one line, for its own skill and for the routines that run into it. */
export function pitfallRule(pitfall: Pitfall, voice: Voice): Rule {
  const failing = failingForm(pitfall);
  const fixes = workingForms(pitfall);
  const warnsOfIt = (line: string) =>
    line.includes(failing) && fixes.some((fix) => line.includes(fix)) && PROHIBITS.test(line);
  return {
    text: ruleText(pitfall, voice),
    episodes: idsOf(pitfall.recoveries),
    isGiven: (instructions) => instructions.split('\n').some(warnsOfIt),
  };
}

function ruleText(pitfall: Pitfall, voice: Voice): string {
  if (pitfall.kind !== 'run') {
    return voice.sentences(troubleOf(pitfall, voice), adviceOn(pitfall, voice));
  }
  const values = { command: code(failingForm(pitfall)), fix: fixesText(pitfall, voice) };
  return voice.say(pitfall.word.startsWith('rm ') ? 'clearFirst' : 'runFirst', values);
}

const fixesText = (pitfall: Pitfall, voice: Voice) =>
  voice.list(workingForms(pitfall).map(code), 'or');

const placeText = (folder: string | undefined, voice: Voice) =>
  folder && folder !== '.' ? code(`${folder}/`) : voice.say('projectRoot');

function troubleOf(pitfall: Pitfall, voice: Voice): string {
  const { kind, alwaysFails, quote, recoveries } = pitfall;
  const command = code(failingForm(pitfall));
  if (kind === 'move') {
    const folder = mostCommon(recoveries.map(({ failing }) => failing.folder));
    if (folder && !isSteadyFolder(folder)) return voice.say('mayFail', { command });
    return voice.say('failsIn', { command, place: placeText(folder, voice) });
  }
  if (alwaysFails) return voice.say('failsHere', { command });
  if (quote && kind !== 'run') return voice.say('mayFailWith', { command, error: code(quote) });
  return voice.say('mayFail', { command });
}

function adviceOn(pitfall: Pitfall, voice: Voice): string {
  const { kind, subject, word } = pitfall;
  if (kind === 'move') {
    return voice.say('runFrom', { command: code(subject), place: placeText(word, voice) });
  }
  const values = { commands: fixesText(pitfall, voice), word: code(word) };
  return voice.say(isDropOnly(pitfall) ? 'runWithout' : 'useInstead', values);
}

function nameOf(pitfall: Pitfall): string {
  const { kind, subject, word } = pitfall;
  const task = (key: string) => key.replace(/^(git|npm|pnpm|bun|yarn) /, '');
  if (kind === 'run') return `${task(word)} when ${task(subject)} fails`;
  if (kind === 'add') return `run ${subject} with ${word}`;
  if (kind === 'move') return `run ${subject} from ${word === '.' ? 'project root' : word}`;
  if (isDropOnly(pitfall)) return `run ${subject} without ${word}`;
  const [fix = ''] = workingForms(pitfall);
  const failing = failingForm(pitfall);
  if (skillName(fix) === skillName(failing)) return `${fix} spelling`;
  return fix.split(' ').length > 3 ? `avoid ${failing}` : `use ${fix} not ${failing}`;
}
