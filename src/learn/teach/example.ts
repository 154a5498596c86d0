import { GAP } from '../../episode/outline/outline.ts';
import { templateOf } from '../documents/template.ts';
import { wordingOf } from '../documents/wording.ts';
import { voiceOf } from '../write/voice.ts';
import type { Lesson } from './lesson.ts';

/** The lesson with the form of these documents, oldest first, and none of their facts. */
export function withExamples(lesson: Lesson, documents: string[]): Lesson {
  const template = templateOf(documents);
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
    procedure: { ...procedure, checks: [...(procedure.checks ?? []), ...template.checks] },
  };
}

/** What to ask for to get such a document, if its title says what kind it is. */
export function taskOf(documents: string[]): string | undefined {
  const { title = '', language } = templateOf(documents);
  const document = title
    .replaceAll(GAP, ' ')
    .match(/\p{L}+(?: \p{L}+)*/u)?.[0]
    .toLowerCase();
  return document && voiceOf(language).say('writeDocument', { document });
}
