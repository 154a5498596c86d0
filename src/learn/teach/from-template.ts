import { GAP } from '../../episode/outline/outline.ts';
import { checksOf } from '../documents/checks.ts';
import type { Template } from '../documents/template.ts';
import { wordingOf } from '../documents/wording.ts';
import { voiceOf } from '../write/voice.ts';
import type { Lesson } from './lesson.ts';

export function withTemplate(lesson: Lesson, template: Template): Lesson {
  const { rules, parts } = wordingOf(template);
  const { instructions, procedure, language } = lesson;
  return {
    ...lesson,
    instructions: [
      ...instructions,
      voiceOf(language).say('itsTemplate'),
      parts.map((part, at) => `${at + 1}. ${part}`).join('\n'),
      rules.map((rule) => `- ${rule}`).join('\n'),
    ],
    procedure: { ...procedure, checks: [...(procedure.checks ?? []), ...checksOf(template)] },
  };
}

/** What to ask for to get such a document, if its title says what kind it is. */
export function taskOf({ title = '', language }: Template): string | undefined {
  const [document] = /\p{L}+(?: \p{L}+)*/u.exec(title.replaceAll(GAP, '').toLowerCase()) ?? [];
  return document && voiceOf(language).say('writeDocument', { document });
}
