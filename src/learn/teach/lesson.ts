import type { Procedure } from '../../skill/procedure.ts';
import type { Content, Line } from '../../skill/proposal.ts';
import type { Kind } from '../../skill/skill.ts';
import { renderProcedure } from '../../skill/wording/procedure.ts';
import { inert } from '../../text/inert.ts';
import type { Language } from '../../text/language.ts';
import { LONGEST_DESCRIPTION, plain } from '../write/content.ts';
import { voiceOf } from '../write/voice.ts';

/** What a person has taught, before it has its final name and scope. */
export interface Lesson {
  /** The name that it would like. */
  name: string;
  kind: Kind;
  language: Language;
  title: string;
  description: string;
  /** Paragraphs of Markdown. With the title they hold all that has no place in the procedure. */
  instructions: string[];
  procedure: Procedure;
  /** The episodes that its steps were taken from. */
  episodes: string[];
  /** A model wrote its steps, so they count only once the user has seen them. */
  hasModelSteps?: boolean;
  /** What the user should know before they confirm it. */
  warnings: string[];
}

export function contentOf(lesson: Lesson, scope: Procedure['scope']): Content {
  const { title, instructions, language, episodes } = lesson;
  const procedure = { ...lesson.procedure, scope };
  const sourced = (text: string): Line => (/^\d+\. /.test(text) ? { text, episodes } : plain(text));
  const parts = [
    [plain(`# ${title}`)],
    ...instructions.map((paragraph) => paragraph.split('\n').map(plain)),
    renderProcedure(procedure, language).map(sourced),
  ];
  const lines = parts.flatMap((part) => (part.length > 0 ? [plain(''), ...part] : [])).slice(1);
  return {
    description: inert(lesson.description).slice(0, LONGEST_DESCRIPTION),
    lines: lines.map((line) => ({ ...line, text: inert(line.text) })),
    evidenceLine: voiceOf(language).say('taught'),
    procedure,
  };
}
