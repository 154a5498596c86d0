import { posix } from 'node:path';
import type { Procedure, Step } from '../../skill/procedure.ts';
import type { Content, Evidence, Line } from '../../skill/proposal.ts';
import { maskPrivate } from '../../text/private.ts';
import { prevailing } from '../../text/tally.ts';
import { isOneOff } from '../actions/values.ts';
import { isStyle, type Trait, WORD } from '../profile/trait.ts';
import { contentOf, type Outline, plain } from '../write/content.ts';
import { capitalised, code, type Voice, voiceOf } from '../write/voice.ts';
import { checksOf } from './checks.ts';
import type { KeptDelivery } from './deliveries.ts';
import { type DocumentKind, WRITE } from './kinds.ts';
import { withStyle } from './style.ts';
import { templateOf } from './template.ts';
import { wordingOf } from './wording.ts';

interface Sources {
  kind: DocumentKind;
  examples: KeptDelivery[];
  profile: Trait[];
  reach: Procedure['scope'];
}

/** What a template's skill says, in the language of its documents. */
export function documentContent(sources: Sources, evidence: Evidence): Content {
  const { kind, examples, profile, reach } = sources;
  const learned = templateOf(examples.map(({ document }) => document));
  const { template, further } = withStyle(learned, profile.filter(isStyle));
  const voice = voiceOf(template.language);
  const { rules, parts } = wordingOf(template);
  const episodes = examples.map(({ episode }) => episode.id);
  const fromExamples = (text: string): Line => ({ text, episodes });
  const style = further.map((it) => ({ text: styleRule(it, voice), episodes: it.episodes }));
  const order = voice.say('nothingElse');

  const outline: Outline = {
    description: voice.say('documentDescription', { kind: kind[voice.language] }),
    title: capitalised(kind[voice.language]),
    rules: [...rules.map(fromExamples), ...style, ...folderRule(examples, voice).map(fromExamples)],
    steps: parts.map(fromExamples),
    afterwards: [plain(order)],
    whenNot: [voice.say('otherForm')],
    procedure: {
      scope: reach,
      triggers: { intents: [[WRITE, kind.words]] },
      parameters: [{ name: 'notes', type: 'string' }],
      steps: stepsOf([...rules, ...style.map(({ text }) => text), order, ...parts]),
      checks: checksOf(template),
    },
  };
  return contentOf(outline, evidence, voice);
}

/** With a model, the runner can write the document from the person's notes. */
function stepsOf(instructions: string[]): Step[] {
  const prefix = maskPrivate(`${instructions.join('\n')}\n\n`);
  return [
    { id: 'document', kind: 'model', prompt: { prefix, slot: 'notes' } },
    { id: 'result', kind: 'output', text: { slot: 'document' } },
  ];
}

function styleRule({ key, value }: Trait, voice: Voice): string {
  if (!key.startsWith(WORD)) return voice.say('documentStyle', { key, value });
  return voice.say('documentWord', { wanted: code(value), word: code(key.slice(WORD.length)) });
}

function folderRule(examples: KeptDelivery[], voice: Voice): string[] {
  const folders = examples.map(({ document }) => posix.dirname(document.path ?? '.'));
  const folder = prevailing(folders, 1);
  if (!folder || /^[./~]|\d/.test(folder) || isOneOff(folder)) return [];
  return [voice.say('documentFolder', { folder: code(`${folder}/`) })];
}
