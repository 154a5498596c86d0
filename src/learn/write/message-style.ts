import { prevailing, share, tally, unique } from '../../text/tally.ts';
import { isChinese } from '../../text/tokens.ts';
import { idsOf } from '../evidence.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Rule } from './rule.ts';
import { code, type Voice } from './voice.ts';

const USUALLY = 0.75;
const FEWEST_SAMPLES = 3;
const CONVENTIONAL = /^([a-z]+)(\([^)]*\))?!?: /;
const TRAILER = /^([\w-]+: .*|.*Generated with.*)$/gm;

interface Finding {
  text: string;
  /** Matches instructions that say the same. */
  given: RegExp;
}

/** Says what the texts that filled a slot have in common, if anything. */
type Style = (texts: string[], slot: string, voice: Voice) => Finding | undefined;

const subjectForm: Style = (texts, slot, voice) => {
  const commonest = (values: string[], most: number) => {
    const ranked = tally(values).map(([value]) => code(value));
    return voice.list(ranked.slice(0, most));
  };

  const matches = texts.map((text) => CONVENTIONAL.exec(text)).filter((match) => match !== null);
  if (matches.length >= USUALLY * texts.length) {
    const hasScope = share(matches, ([, , scope]) => scope) >= 0.5;
    const form = code(hasScope ? 'type(scope): summary' : 'type: summary');
    const types = matches.map(([, type = '']) => type);
    const text = voice.say('conventional', { slot, form, types: commonest(types, 4) });
    return { text, given: /conventional.commit|\(<?scope>?\)/i };
  }
  const verbs = texts.flatMap((text) => /^[A-Z][a-z]+(?= )/.exec(text) ?? []);
  if (verbs.length < USUALLY * texts.length) return undefined;
  const text = voice.say('plainSubject', { slot, verbs: commonest(verbs, 3) });
  return { text, given: /commit.*imperative/i };
};

const bodyLength: Style = (texts, slot, voice) => {
  const withBody = share(texts, (text) => text.replace(/^.*/, '').replace(TRAILER, '').trim());
  if (withBody >= USUALLY)
    return { text: voice.say('withBody', { slot }), given: /commit.*\bbody\b/i };
  if (withBody > 0.1) return undefined;
  return { text: voice.say('oneLine', { slot }), given: /commit.*(one|single).line/i };
};

/** Worth saying only where it is not the language that the person speaks to the agent. */
const otherLanguage: Style = (texts, slot, voice) => {
  const speaksEnglish = voice.language === 'en';
  if (share(texts, (text) => isChinese(text) === speaksEnglish) < USUALLY) return undefined;
  const text = voice.say(speaksEnglish ? 'inChinese' : 'inEnglish', { slot });
  return { text, given: /commit.*(english|chinese|英文|中文)/i };
};

const headings: Style = (texts, slot, voice) => {
  const usual = tally(texts.flatMap((text) => unique(text.match(/^#{1,3} .{1,30}$/gm) ?? [])))
    .filter(([, times]) => times >= Math.max(FEWEST_SAMPLES, texts.length / 2))
    .map(([heading]) => code(heading));
  if (usual.length === 0) return undefined;
  const text = voice.say('headings', { slot, headings: voice.list(usual) });
  return { text, given: /## Summary/ };
};

const branchPrefix: Style = (texts, slot, voice) => {
  const prefixes = texts.map((text) => /^[\w-]+\//.exec(text)?.[0]);
  const prefix = prevailing(prefixes, 0.6);
  if (!prefix) return undefined;
  return { text: voice.say('prefixed', { slot, prefix: code(prefix) }), given: /branch.*\w\//i };
};

/** How this person words the commit messages, titles and branch names that a routine needs. */
export function styleRules(steps: readonly MinedStep[], voice: Voice): Rule[] {
  const gaps = steps
    .flatMap((step) => step.gaps)
    .filter((gap) => gap.values.length >= FEWEST_SAMPLES);

  function ruleOn(slots: string[], style: Style): Rule | undefined {
    const found = slots.flatMap((slot) => gaps.find((gap) => gap.slot === slot) ?? []);
    if (found.length < slots.length) return undefined;
    const values = found.flatMap((gap) => gap.values);
    const texts = values.map(({ value }) => value);
    const names = slots.map((slot) => code(`<${slot}>`));
    const finding = style(texts, voice.list(names, 'both'), voice);
    if (!finding) return undefined;
    return { text: finding.text, episodes: idsOf(values), isGiven: (it) => finding.given.test(it) };
  }

  // A form that messages and titles share is said once.
  const shared = ruleOn(['message', 'title'], subjectForm);
  return [
    ruleOn(['branch'], branchPrefix),
    ...(shared ? [shared] : [ruleOn(['message'], subjectForm), ruleOn(['title'], subjectForm)]),
    ruleOn(['message'], bodyLength),
    ruleOn(['message'], otherLanguage),
    ruleOn(['body'], headings),
  ].filter((rule) => rule !== undefined);
}
