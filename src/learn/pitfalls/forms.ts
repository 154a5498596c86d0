import { commandText } from '../../skill/command-text.ts';
import { groupBy, mostCommon } from '../../text/tally.ts';
import { baseName, type Command, isFlag, isUtility } from '../actions/command.ts';
import { isOneOff } from '../actions/values.ts';
import { sessionsOf } from '../evidence.ts';
import { shellTemplate } from '../routines/shell-step.ts';
import type { Pitfall } from './pitfalls.ts';
import { formOf, type Recovery } from './remedy.ts';

const MOST_FIXES = 3;

const actionOf = ({ program, subcommands }: Command) => [baseName(program), ...subcommands];

export function failingForm({ kind, subject, word, recoveries }: Pitfall): string {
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
export function isDropOnly({ kind, recoveries }: Pitfall): boolean {
  const isSame = (it: Recovery) => it.fix.key === it.failing.key && addedWords(it).length === 0;
  return kind === 'drop' && recoveries.filter(isSame).length >= recoveries.length / 3;
}

/** The forms that worked in more than one session, the commonest first. */
export function workingForms(pitfall: Pitfall): string[] {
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

/** The fix, cut down to its action and to what it has that the failing command lacked. */
function workingForm(recovery: Recovery): string {
  const { fix, failing, word, subject, kind } = recovery;
  const isScript = fix.lead !== baseName(fix.program);
  if (isScript) return fix.wrapper.map((it) => (isOneOff(it) ? baseName(it) : it)).join(' ');

  const wrapper = fix.wrapper.map((it) => (isOneOff(it) ? it.replace(/[^=]*$/, '<value>') : it));
  // Where only the program is at fault, the subcommand that both had is beside the point.
  const isSwap = (word === subject && fix.key !== failing.key) || (kind === 'add' && !isFlag(word));
  const action = actionOf(fix).filter((it) => !(isSwap && failing.subcommands.includes(it)));
  return [...wrapper, ...action, ...addedFlags(recovery)].join(' ');
}

function addedFlags(recovery: Recovery): string[] {
  const { fix, failing } = recovery;
  const added = addedWords(recovery);
  return fix.args.flatMap((word, at) => {
    if (!isFlag(word) || !added.includes(word.replace(/=.*/s, '='))) return [];
    const next = fix.args[at + 1];
    const hasValue = next && !isFlag(next) && !failing.args.includes(next);
    return hasValue && !isUtility(fix.program) ? `${word} <value>` : word;
  });
}
