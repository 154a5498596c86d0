import { join } from 'node:path';
import type { IndexEntry } from '../recall/entry.ts';
import type { Offer } from './spool.ts';

// All of this is worded as fact: a host may treat text that poses as an order as an attack.

/** One skill, ready to be told. */
export interface Advice {
  offer: Offer;
  name: string;
  /** What is always told: why it comes, and where it is. */
  head: string;
  /** What is told as far as there is room. */
  text: string;
}

const NOTES_BYTES = 1200;
const DESCRIPTION_BYTES = 600;
const CUT = '\n[It goes on in its file.]';

const WHY = {
  use: 'The user keeps this skill for requests like this one.',
  command: 'This command has gone wrong here before, and the user keeps this skill for it.',
  suggest:
    'This skill of the user may fit the request, or may not. If it does, they like to be asked ' +
    'before it is followed; if not, it needs no mention.',
};

export function adviceOf(
  { id, skill, body, notes = {} }: IndexEntry,
  { occasion, score }: { occasion: keyof typeof WHY; score: number },
  { home, projectId = '' }: { home: string; projectId?: string },
): Advice {
  const { name, version, description } = skill;
  const offer = { skill: id, version, occasion, score };
  const lines = [WHY[occasion], `File: ${join(home, 'skills', name, 'SKILL.md')}`];
  if (occasion === 'suggest') {
    const text = startOf(withoutTags(description), DESCRIPTION_BYTES);
    return { offer, name, head: withoutTags(lines.join('\n')), text };
  }
  const latest = notes[projectId] ?? notes[''] ?? [];
  const noted = startOf(latest.map((note) => `- ${note}`).join('\n'), NOTES_BYTES);
  if (noted) lines.push('Notes from its earlier uses:', noted);
  return { offer, name, head: withoutTags(lines.join('\n')), text: withoutTags(body.trim()) };
}

/** Within `limit` bytes. Each skill has an equal share, and what the shorter ones leave over. */
export function skillsBlock(advice: Advice[], limit: number): string {
  if (advice.length === 0) return '';
  const texts = new Map<Advice, string>();
  let room = limit - Buffer.byteLength(blockOf(advice, texts));
  for (const one of advice.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = Math.floor(room / (advice.length - texts.size));
    const fits = Buffer.byteLength(one.text) <= share;
    const text = fits ? one.text : startOf(one.text, share - CUT.length) + CUT;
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

export function briefingBlock(lines: string[], home: string): string {
  if (lines.length === 0) return '';
  const text = [
    "Known from this user's earlier work:",
    ...lines.map((line) => `- ${line}`),
    `A skill's file is ${join(home, 'skills', 'NAME', 'SKILL.md')}.`,
  ].join('\n');
  return `<wonted-briefing>\n${withoutTags(text)}\n</wonted-briefing>`;
}

/** No text may open or close our tags, or the one that a host wraps them in. */
function withoutTags(text: string): string {
  return text.replace(/<(?=\/?(?:wonted|skill|system-reminder|hook_context))/gi, '&lt;');
}

/** At most this many bytes, and whole characters. */
function startOf(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return Buffer.from(text)
    .toString('utf8', 0, Math.max(bytes, 0))
    .replace(/\ufffd$/, '');
}
