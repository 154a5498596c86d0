import { inert } from '../../text/inert.ts';
import { LANGUAGES, type Language, languageOf } from '../../text/language.ts';
import { oneLine } from '../../text/one-line.ts';
import { allSteps, isCountedId, slotsOf } from '../procedure/steps.ts';
import { BUILT_INS, rootOf, slotsIn } from '../procedure/values.ts';
import type { Parameter, Procedure, Step, Text } from '../procedure.ts';
import { STEP_PHRASES } from './phrases.ts';
import { annotatedText, slotText, valueText, withSlots } from './step.ts';
import { capitalised, code, spaced, type Voice, voiceWith } from './voice.ts';

const SECTIONS = ['inputs', 'steps', 'style', 'checks'] as const;

/** The headings that `renderProcedure` writes, in every language. */
export const PROCEDURE_HEADINGS = new Set<string>(SECTIONS.flatMap((name) => STEP_PHRASES[name]));

/** The Markdown from which a host that knows nothing of Wonted can follow a procedure. */
export function renderProcedure(
  procedure: Procedure,
  language = procedureLanguage(procedure),
): string[] {
  const voice = voiceWith(STEP_PHRASES, language);
  const { parameters, steps, style = {}, checks = [] } = procedure;
  const labelled = (label: string, text: string) => item(voice.say('labelled', { label, text }));
  const sections = {
    inputs: [
      ...parameters.map((it) => labelled(slotText(it.name), parameterText(it, voice))),
      ...builtInsOf(procedure).map((name) => labelled(slotText(name), voice.say(name))),
    ],
    steps: stepLines(steps, parameters, voice),
    style: Object.entries(style)
      .filter(([key]) => key !== 'language')
      .map(([key, value]) => labelled(key, value)),
    checks: checks.map(({ says }) => item(says)),
  };
  return SECTIONS.filter((name) => sections[name].length > 0)
    .flatMap((name) => ['', voice.say(name), '', ...sections[name]])
    .slice(1)
    .map(inert);
}

/** On one line, so that none of its text can pass for a heading. */
const item = (text: string) => `- ${oneLine(text)}`;

/** The language that its style names, or else that of its description. */
export function procedureLanguage({ style, description = '' }: Procedure): Language {
  const named = LANGUAGES.find((language) => language === style?.language);
  if (named) return named;
  const written = languageOf(description);
  return written === 'en' && style?.language === 'zh' ? 'zh-Hans' : written;
}

function parameterText({ type, description, default: usual }: Parameter, voice: Voice): string {
  const lacking =
    usual === undefined
      ? voice.say('asked')
      : voice.say('byDefault', { value: code(valueText(usual)) });
  const notes = voice.list(type === 'file' ? [voice.say('aFile'), lacking] : [lacking]);
  return spaced(description ? voice.say('aside', { step: description, notes }) : notes);
}

function builtInsOf({ parameters, steps }: Procedure) {
  const slots = [
    ...allSteps(steps).flatMap(slotsOf),
    ...parameters.flatMap((it) => slotsIn(it.default)),
  ];
  const used = new Set(slots.map(rootOf));
  for (const { name } of parameters) used.delete(name);
  return BUILT_INS.filter((name) => used.has(name));
}

function stepLines(steps: Step[], parameters: Parameter[], voice: Voice): string[] {
  const inner = (nested: Step[]) => stepLines(nested, parameters, voice);
  return withSkillsInlined(steps).flatMap((step, index) => {
    const body = bodyOf(step, inner, voice);
    let text = annotatedText(step, parameters, voice, notesOn(step, voice));
    if (step.optional) text = voice.say('sometimes', { step: text });
    if (body.length > 0) text = voice.say('block', { text });
    const marker = `${index + 1}. `;
    const indent = ' '.repeat(marker.length);
    return [marker + capitalised(spaced(text)), ...body.map((line) => line && indent + line)];
  });
}

function withSkillsInlined(steps: Step[]): Step[] {
  return steps.flatMap((it) =>
    it.kind === 'skill' && it.steps ? withSkillsInlined(it.steps) : it,
  );
}

function bodyOf(step: Step, inner: (steps: Step[]) => string[], voice: Voice): string[] {
  if (step.kind === 'model') return fenced(step.prompt);
  if (step.kind === 'output') return fenced(step.text);
  if (step.kind === 'loop') return inner(step.steps);
  if (step.kind !== 'decision') return [];
  if (step.otherwise.length === 0) return inner(step.steps);
  const otherwise = voice.say('block', { text: voice.say('otherwise') });
  return [...inner(step.steps), '', otherwise, ...inner(step.otherwise)];
}

function notesOn(step: Step, voice: Voice): string[] {
  const shell = step.kind === 'shell' ? step : undefined;
  const shape = step.kind === 'model' && step.returns && JSON.stringify(step.returns);
  const notes = [
    shell?.input && voice.say('given', { input: code(withSlots(shell.input)) }),
    !isCountedId(step.id) && voice.say('named', { slot: slotText(step.id) }),
    shell?.parse === 'lines' && voice.say('asLines'),
    shape && voice.say('shaped', { shape: code(shape.replaceAll('"', '')) }),
  ];
  return notes.flatMap((note) => note || []);
}

/** The fence is longer than any run of backticks in the text. */
function fenced(text: Text): string[] {
  const source = withSlots(text).trimEnd();
  const longest = (source.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence, ...source.split('\n'), fence];
}
