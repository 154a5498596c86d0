import type { Procedure } from '../../skill/procedure.ts';
import type { Content, Evidence, Line } from '../../skill/proposal.ts';
import { inert } from '../../text/inert.ts';
import { maskPrivate } from '../../text/private.ts';
import { redact } from '../../text/redact.ts';
import type { Phrase } from './phrases.ts';
import { spaced, type Voice } from './voice.ts';

/** What every mined skill says, in this order. A part with no lines is left out. */
export interface Outline {
  description: string;
  title: string;
  /** What an agent would not guess. */
  rules: Line[];
  steps: Line[];
  /** Stands below the steps. */
  afterwards?: Line[];
  whenNot: string[];
  procedure: Omit<Procedure, 'format' | 'style'>;
}

export const LONGEST_DESCRIPTION = 1000;

export const plain = (text: string): Line => ({ text, episodes: [] });

/** The one way from history into a skill's text, so that nothing live or private gets through. */
export const safe = (text: string) => inert(maskPrivate(redact(spaced(text))));

function masked<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === 'string' ? maskPrivate(value) : value,
  );
}

export function contentOf(outline: Outline, evidence: Evidence, voice: Voice): Content {
  const section = (heading: Phrase, lines: Line[], marker: (i: number) => string) => {
    const items = lines.map((line, i) => ({ ...line, text: `${marker(i)} ${line.text}` }));
    return items.length ? [plain(''), plain(voice.say(heading)), plain(''), ...items] : [];
  };
  const lines = [
    plain(`# ${outline.title}`),
    ...section('rules', outline.rules, () => '-'),
    ...section('steps', outline.steps, (i) => `${i + 1}.`),
    ...(outline.afterwards ?? []).flatMap((line) => [plain(''), line]),
    ...section('whenNot', outline.whenNot.map(plain), () => '-'),
  ];
  return {
    description: safe(outline.description).slice(0, LONGEST_DESCRIPTION),
    lines: lines.map((line) => ({ ...line, text: safe(line.text) })),
    evidenceLine: evidenceLine(evidence, voice),
    procedure: { format: 1, ...masked(outline.procedure), style: { language: voice.language } },
  };
}

export function evidenceLine(evidence: Evidence, voice: Voice, projects?: number): string {
  const counted = (unit: Phrase, n: number) => voice.say(unit, { n, s: n === 1 ? '' : 's' });
  let seen = voice.say('seen', {
    episodes: counted('episodes', evidence.episodes.length),
    sessions: counted('sessions', evidence.sessions),
  });
  if (evidence.days) seen = voice.say('onDays', { seen, days: counted('days', evidence.days) });
  if (projects) seen = voice.say('inProjects', { seen, projects: counted('projects', projects) });
  return voice.say('sentence', { text: seen });
}
