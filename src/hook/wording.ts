import { join } from 'node:path';
import type { Match } from '../recall/answer.ts';
import type { IndexEntry } from '../recall/entry.ts';
import { byRelevance } from '../recall/notes.ts';
import { startWithin } from '../text/cut.ts';
import type { Occasion, Offer } from './spool.ts';

// All of this is worded as fact: a host may treat text that poses as an order as an attack.

/** One skill, ready to be told. */
export interface Advice {
  offer: Offer;
  name: string;
  /** What is always told: why it comes, and where it is. */
  head: string;
  /** What is told as far as there is room. */
  text: string;
  /** It answers "the usual", so it is told even if the agent has had it before. */
  isUsual?: boolean;
}

/** A skill of the shelf, and why it comes. */
export interface Selection {
  number: number;
  occasion: Exclude<Occasion, 'briefing' | 'named'>;
  score: number;
  /** Where its occasion does not say it. */
  why?: 'usual' | 'likely' | 'choice';
}

interface Whereabouts {
  home: string;
  projectId?: string;
  /** The skill's folder in the host's own catalog. */
  listedAt?: string;
  /** The prompt or command that it comes for. */
  request: string;
}

const LISTED = 'Its text is left out here, because it is among the skills that you can load.';
const PLANNED = 'Its usual calls, with the arguments that are known for this request:';
const NOTES_BYTES = 1200;
const DESCRIPTION_BYTES = 600;
const CUT = '\n[It goes on in its file.]';

const WHY = {
  use: 'The user keeps this skill for requests like this one.',
  command: 'This command has gone wrong here before, and the user keeps this skill for it.',
  suggest:
    'This skill of the user may fit the request, or may not. If it does, they like to be asked ' +
    'before it is followed; if not, it needs no mention.',
  time:
    'The user usually wants this skill at about this time. They like to be asked once, in a ' +
    'line, whether they want it now; it is followed only after a yes.',
  usual: 'This skill is what the user means by "the usual" here and now.',
  likely:
    'This skill is most likely what the user means by "the usual". They like to be asked first.',
  choice:
    'By "the usual" the user may mean this skill, or another one here. They like to be asked which.',
};

export function adviceOf(
  { id, skill, body, notes = {} }: IndexEntry,
  { occasion, score, why }: Selection,
  { home, projectId = '', listedAt, request }: Whereabouts,
): Advice {
  const { name, version, description } = skill;
  const offer: Offer = { skill: id, version, occasion, score };
  if (listedAt && occasion === 'use') offer.occasion = 'named';
  // Of a skill that is used where it lies, the home holds the text but no other file.
  const own = skill.source && skill.source === skill.path ? skill.path : join(home, 'skills', name);
  const lines = [WHY[why ?? occasion], `File: ${join(listedAt ?? own, 'SKILL.md')}`];
  const told = { offer, name, isUsual: why !== undefined };
  if (occasion === 'suggest' || occasion === 'time') {
    const text = startWithin(withoutTags(description), DESCRIPTION_BYTES);
    return { ...told, head: withoutTags(lines.join('\n')), text };
  }
  lines.push(...noteLines(notes[projectId] ?? notes[''], request));
  const text = listedAt ? LISTED : withoutTags(body.trim());
  return { ...told, head: withoutTags(lines.join('\n')), text };
}

/** For the model of an application, which can open no file: the whole skill, and its plan. */
export function wholeAdviceOf(
  { id, skill: { name, version }, body, notes = {} }: IndexEntry,
  { occasion, score, why }: Selection,
  request: string,
  plan: Match['plan'] = [],
): Advice {
  const calls = plan.map(({ tool, args }) => `- ${tool} ${JSON.stringify(args)}`);
  const planned = calls.length > 0 ? [PLANNED, ...calls] : [];
  const head = [WHY[why ?? occasion], ...planned, ...noteLines(notes[''], request)].join('\n');
  const offer = { skill: id, version, occasion, score };
  return { offer, name, head: withoutTags(head), text: withoutTags(body.trim()) };
}

function noteLines(notes: string[] | undefined, request: string): string[] {
  const latest = byRelevance(notes ?? [], request, String);
  const noted = startWithin(latest.map((note) => `- ${note}`).join('\n'), NOTES_BYTES);
  return noted ? ['Notes from its earlier uses:', noted] : [];
}

/** Within `limit` bytes. Each skill has an equal share, and what the shorter ones leave over. */
export function skillsBlock(advice: Advice[], limit: number): string {
  if (advice.length === 0) return '';
  const texts = new Map<Advice, string>();
  let room = limit - Buffer.byteLength(blockOf(advice, texts));
  for (const one of advice.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = Math.floor(room / (advice.length - texts.size));
    const fits = Buffer.byteLength(one.text) <= share;
    const text = fits ? one.text : startWithin(one.text, share - CUT.length) + CUT;
    texts.set(one, text);
    room -= Buffer.byteLength(text);
  }
  return blockOf(advice, texts);
}

function blockOf(advice: Advice[], texts: Map<Advice, string>): string {
  const skills = advice.map((one) => {
    const name = one.name.replace(/["<>]/g, '');
    return `<skill name="${name}">\n${one.head}\n\n${texts.get(one) ?? ''}\n</skill>`;
  });
  return `<wonted>${skills.join('\n')}</wonted>`;
}

export function briefingBlock(lines: string[], home?: string): string {
  if (lines.length === 0) return '';
  const text = [
    "Known from this user's earlier work:",
    ...lines.map((line) => `- ${line}`),
    ...(home ? [`A skill's file is ${join(home, 'skills', 'NAME', 'SKILL.md')}.`] : []),
  ].join('\n');
  return `<wonted-briefing>\n${withoutTags(text)}\n</wonted-briefing>`;
}

/** No text may open or close our tags, or the one that a host wraps them in. */
function withoutTags(text: string): string {
  return text.replace(/<(?=\/?(?:wonted|skill|system-reminder|hook_context))/gi, '&lt;');
}
