import { commandText } from '../../skill/command-text.ts';
import { skillName } from '../../skill/name.ts';
import type { Slot, Step } from '../../skill/procedure.ts';
import type { MinedProposal } from '../../skill/proposal.ts';
import { baseName, type Command, isFlag, isUtility } from '../actions/command.ts';
import { isSteadyFolder } from '../actions/places.ts';
import { isOneOff } from '../actions/values.ts';
import { afterLearning, evidenceOf, idsOf, RECURRING_BAR, sessionsOf } from '../evidence.ts';
import { type Pitfall, pitfallKey } from '../pitfalls/pitfalls.ts';
import { formOf, leadOf, type Recovery } from '../pitfalls/recoveries.ts';
import { shellTemplate } from '../routines/shell-step.ts';
import { groupBy, mostCommon } from '../tally.ts';
import { contentOf, type Outline } from './content.ts';
import type { Rule } from './message-style.ts';
import { reachOf, type Scope } from './scope.ts';
import { code, type Voice } from './voice.ts';

const MOST_FIXES = 3;

export function writePitfall(pitfall: Pitfall, scope: Scope): MinedProposal {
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
      parameters: [],
      steps: workingForms(pitfall).map((form, i) => fixStep(form, i, pitfall)),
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

function fixStep(form: string, i: number, { kind, word }: Pitfall): Step {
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
        ? voice.say('runFirst', { command, fix: commands })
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

const actionOf = ({ program, subcommands }: Command) => [baseName(program), ...subcommands];

function failingForm({ kind, subject, word, recoveries }: Pitfall): string {
  const forms = recoveries.map(({ failing }) => {
    if (kind === 'run') return actionOf(failing);
    const name = subject === failing.key ? actionOf(failing) : [subject];
    if (kind !== 'drop' || name.includes(word)) return name;
    return failing.wrapper.some((it) => it.startsWith(word)) ? [word, ...name] : [...name, word];
  });
  return mostCommon(forms.map((form) => form.join(' '))) ?? subject;
}

const addedWords = ({ failing, fix }: Recovery) =>
  formOf(fix).filter((word) => !formOf(failing).includes(word));

/** The same command works once a word is left out. */
function isDropOnly({ kind, recoveries }: Pitfall): boolean {
  const isSame = (it: Recovery) => it.fix.key === it.failing.key && addedWords(it).length === 0;
  return kind === 'drop' && recoveries.filter(isSame).length >= recoveries.length / 3;
}

/** The forms that worked in more than one session, the commonest first. */
function workingForms(pitfall: Pitfall): string[] {
  if (pitfall.kind === 'run') {
    const uses = pitfall.recoveries.map(({ episode, fix }) => ({ episode, command: fix }));
    const isFileWork = uses.some(({ command }) => isUtility(command.program));
    return [isFileWork ? fileWork(pitfall) : commandText(shellTemplate(uses))];
  }
  const ranked = [...groupBy(pitfall.recoveries, workingForm)]
    .map(([form, group]) => ({ form, sessions: sessionsOf(group) }))
    .sort((a, b) => b.sessions - a.sessions);
  const recurring = ranked.filter(({ sessions }, i) => i === 0 || sessions > 1);
  return recurring.slice(0, MOST_FIXES).map(({ form }) => form);
}

/** A command like `rm` is given with the target that its uses share, or as one of them had it. */
function fileWork({ recoveries, word }: Pitfall): string {
  const lines = recoveries.map(({ fix }) => [fix.program, ...fix.args]);
  const steady = lines.filter((words) => !words.some(isOneOff)).map((words) => words.join(' '));
  const usual = mostCommon(steady);
  if (usual && steady.filter((line) => line === usual).length > 1) return usual;
  const [program = '', target = ''] = word.split(' ');
  const flags = mostCommon(lines.map((words) => words.filter(isFlag).join(' ')));
  return [program, flags, `${target}/<name>`].filter(Boolean).join(' ');
}

function workingForm(recovery: Recovery): string {
  const { fix } = recovery;
  const isScript = leadOf(fix) !== baseName(fix.program);
  if (isScript)
    return fix.wrapper.map((word) => (isOneOff(word) ? baseName(word) : word)).join(' ');
  const added = addedWords(recovery);
  const flags = fix.args.filter(
    (word) => isFlag(word) && added.includes(word.replace(/=.*/s, '=')),
  );
  const wrapper = fix.wrapper.map((word) =>
    isOneOff(word) ? word.replace(/[^=]*$/, '<value>') : word,
  );
  // Where only the program is at fault, the subcommand that both had is beside the point.
  const isSwap = recovery.word === recovery.subject;
  const action = actionOf(fix).filter(
    (word) => !(isSwap && recovery.failing.subcommands.includes(word)),
  );
  return [...wrapper, ...action, ...flags].join(' ');
}

function nameOf(pitfall: Pitfall): string {
  const { kind, subject, word } = pitfall;
  const task = (key: string) => key.replace(/^(git|npm|pnpm|bun|yarn) /, '');
  if (kind === 'run') return `${task(word)} when ${task(subject)} fails`;
  if (kind === 'add') return `run ${subject} with ${word}`;
  if (kind === 'move') return `run ${subject} from ${word === '.' ? 'project root' : word}`;
  if (isDropOnly(pitfall)) return `run ${subject} without ${word}`;
  const [fix = ''] = workingForms(pitfall);
  return fix.split(' ').length > 3
    ? `avoid ${failingForm(pitfall)}`
    : `use ${fix} not ${failingForm(pitfall)}`;
}
