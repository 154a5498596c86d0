import type { Line } from '../../skill/proposal.ts';
import { prevailing, share, tally, unique } from '../../text/tally.ts';
import { isChinese } from '../../text/tokens.ts';
import { idsOf } from '../evidence.ts';
import type { MinedStep } from '../routines/procedure.ts';
import { code, type Voice } from './voice.ts';

/** A line of a skill, with what a project's own instructions would say if they gave it already. */
export interface Rule extends Line {
  isGiven(instructions: string): boolean;
}

const USUALLY = 0.75;
const FEWEST_SAMPLES = 3;
const CONVENTIONAL = /^([a-z]+)(\([^)]*\))?!?: /;
const TRAILER = /^([\w-]+: .*|.*Generated with.*)$/gm;

type Style = (texts: string[], slot: string, voice: Voice) => [text: string, given: RegExp] | [];

const subjectForm: Style = (texts, slot, voice) => {
  const matches = texts.flatMap((text) => [CONVENTIONAL.exec(text)].filter((it) => it !== null));
  const commonest = (values: string[], most: number) =>
    voice.list(
      tally(values)
        .slice(0, most)
        .map(([value]) => code(value)),
    );

  if (matches.length >= USUALLY * texts.length) {
    const form = code(
      share(matches, (it) => it[2]) >= 0.5 ? 'type(scope): summary' : 'type: summary',
    );
    const types = commonest(
      matches.map((it) => it[1] ?? ''),
      4,
    );
    return [voice.say('conventional', { slot, form, types }), /conventional.commit|\(<?scope>?\)/i];
  }
  const verbs = texts.flatMap((text) => /^[A-Z][a-z]+(?= )/.exec(text) ?? []);
  if (verbs.length < USUALLY * texts.length) return [];
  return [voice.say('plainSubject', { slot, verbs: commonest(verbs, 3) }), /commit.*imperative/i];
};

const bodyLength: Style = (texts, slot, voice) => {
  const withBody = share(texts, (text) => text.replace(/^.*/, '').replace(TRAILER, '').trim());
  if (withBody >= USUALLY) return [voice.say('withBody', { slot }), /commit.*\bbody\b/i];
  return withBody <= 0.1 ? [voice.say('oneLine', { slot }), /commit.*(one|single).line/i] : [];
};

/** Worth saying only where it is not the language that the person speaks to the agent. */
const language: Style = (texts, slot, voice) => {
  const chinese = share(texts, isChinese);
  const given = /commit.*(english|chinese|英文|中文)/i;
  if (voice.language === 'en')
    return chinese >= USUALLY ? [voice.say('inChinese', { slot }), given] : [];
  return chinese <= 1 - USUALLY ? [voice.say('inEnglish', { slot }), given] : [];
};

const headings: Style = (texts, slot, voice) => {
  const usual = tally(texts.flatMap((text) => unique(text.match(/^#{1,3} .{1,30}$/gm) ?? [])))
    .filter(([, times]) => times >= Math.max(FEWEST_SAMPLES, texts.length / 2))
    .map(([heading]) => code(heading));
  return usual.length
    ? [voice.say('headings', { slot, headings: voice.list(usual) }), /## Summary/]
    : [];
};

const branchPrefix: Style = (texts, slot, voice) => {
  const prefix = prevailing(
    texts.map((text) => /^[\w-]+\//.exec(text)?.[0]),
    0.6,
  );
  return prefix ? [voice.say('prefixed', { slot, prefix: code(prefix) }), /branch.*\w\//i] : [];
};

/** Slots that are styled together come first, so that what they share is said once. */
const STYLES: [slots: string[], style: Style][] = [
  [['branch'], branchPrefix],
  [['message', 'title'], subjectForm],
  [['message'], subjectForm],
  [['title'], subjectForm],
  [['message'], bodyLength],
  [['message'], language],
  [['body'], headings],
];

/** How this person words the commit messages, titles and branch names that a routine needs. */
export function styleRules(steps: readonly MinedStep[], voice: Voice): Rule[] {
  const gaps = steps
    .flatMap((step) => step.gaps)
    .filter((gap) => gap.values.length >= FEWEST_SAMPLES);
  const said: [string[], Style][] = [];
  return STYLES.flatMap(([slots, style]) => {
    const found = slots.flatMap((slot) => gaps.find((gap) => gap.slot === slot) ?? []);
    const isSaid = said.some(
      ([before, it]) => it === style && slots.every((slot) => before.includes(slot)),
    );
    if (isSaid || found.length < slots.length) return [];

    const values = found.flatMap((gap) => gap.values);
    const names = voice.list(
      slots.map((slot) => code(`<${slot}>`)),
      'both',
    );
    const [text, given] = style(
      values.map(({ value }) => value),
      names,
      voice,
    );
    if (!text || !given) return [];
    said.push([slots, style]);
    return { text, episodes: idsOf(values), isGiven: (it: string) => given.test(it) };
  });
}
