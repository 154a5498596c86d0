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
import type { Rule } from './message-style.ts';
import { reachOf, type Scope } from './scope.ts';
import { openParameters } from './step.ts';
import { code, type Voice } from './voice.ts';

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
  const when = voice.say(
    pitfall.alwaysFails || pitfall.kind === 'move' ? 'useBefore' : 'useOnFailure',
    { command },
  );
  const error = pitfall.quote && voice.say('errorIs', { error: code(pitfall.quote) });
  const fixes = workingForms(pitfall).map((form, i) => fixStep(form, i, pitfall));
  const outline: Outline = {
    description: voice.sentences(text, when),
    title: troubleOf(pitfall, voice).slice(0, -1),
    rules: [
      pitfall.kind === 'run' ? text : adviceOn(pitfall, voice),
      ...(error ? [error] : []),
    ].map((line) => ({ text: line, episodes })),
    steps: [],
    whenNot: [
      voice.say(
        pitfall.alwaysFails && pitfall.kind !== 'move' ? 'notOnceItWorks' : 'notOtherCause',
        { command },
      ),
    ],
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
  const words = form.split(' ').map(wordOrSlot);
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
  const command = code(failing);
  const commands = voice.list(fixes.map(code), 'or');
  const isIn = (line: string) => line.includes(failing) && fixes.some((fix) => line.includes(fix));
  return {
    text:
      pitfall.kind === 'run'
        ? voice.say(pitfall.word.startsWith('rm ') ? 'clearFirst' : 'runFirst', {
            command,
            fix: commands,
          })
        : voice.sentences(troubleOf(pitfall, voice), adviceOn(pitfall, voice)),
    episodes: idsOf(pitfall.recoveries),
    isGiven: (instructions) =>
      instructions.split('\n').some((line) => isIn(line) && PROHIBITS.test(line)),
  };
}

const placeText = (folder: string | undefined, voice: Voice) =>
  folder && folder !== '.' ? code(`${folder}/`) : voice.say('projectRoot');

function troubleOf(pitfall: Pitfall, voice: Voice): string {
  const command = code(failingForm(pitfall));
  if (pitfall.kind !== 'move' && pitfall.kind !== 'run' && !pitfall.alwaysFails && pitfall.quote) {
    return voice.say('mayFailWith', { command, error: code(pitfall.quote) });
  }
  if (pitfall.kind !== 'move')
    return voice.say(pitfall.alwaysFails ? 'failsHere' : 'mayFail', { command });
  const folder = mostCommon(pitfall.recoveries.map(({ failing }) => failing.folder));
  if (folder && !isSteadyFolder(folder)) return voice.say('mayFail', { command });
  return voice.say('failsIn', { command, place: placeText(folder, voice) });
}

function adviceOn(pitfall: Pitfall, voice: Voice): string {
  if (pitfall.kind === 'move') {
    return voice.say('runFrom', {
      command: code(pitfall.subject),
      place: placeText(pitfall.word, voice),
    });
  }
  const commands = voice.list(workingForms(pitfall).map(code), 'or');
  const word = code(pitfall.word);
  return voice.say(isDropOnly(pitfall) ? 'runWithout' : 'useInstead', { commands, word });
}

/** A list of commands may name both forms without warning of either. */
const PROHIBITS = /\b(not|never|don't|instead|without|fails?)\b|不要|别|別|失[败敗]|改用/i;

function nameOf(pitfall: Pitfall): string {
  const { kind, subject, word } = pitfall;
  const task = (key: string) => key.replace(/^(git|npm|pnpm|bun|yarn) /, '');
  if (kind === 'run') return `${task(word)} when ${task(subject)} fails`;
  if (kind === 'add') return `run ${subject} with ${word}`;
  if (kind === 'move') return `run ${subject} from ${word === '.' ? 'project root' : word}`;
  if (isDropOnly(pitfall)) return `run ${subject} without ${word}`;
  const [fix = ''] = workingForms(pitfall);
  if (skillName(fix) === skillName(failingForm(pitfall))) return `${fix} spelling`;
  return fix.split(' ').length > 3
    ? `avoid ${failingForm(pitfall)}`
    : `use ${fix} not ${failingForm(pitfall)}`;
}
