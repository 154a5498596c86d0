import type { Action } from '../episode.ts';
import { type Outline, outlineOf } from './outline.ts';

/** A document that the agent wrote. A reply, a canvas or an artifact has no path. */
export interface Document extends Outline {
  path?: string;
}

export interface Written {
  text: string;
  path?: string;
}

const SHORTEST_DOCUMENT = 60;
const FEWEST_SECTIONS = 2;
const CODE = /^\s{0,8}```(?!markdown|md|text)\w/m;

export const isProseFile = (path: string) => /\.(?:md|markdown|txt)$/i.test(path);

/** A text is a document if it has sections, and no code. */
export function documentOf({ text, path }: Written): Document | undefined {
  if (text.length < SHORTEST_DOCUMENT || CODE.test(text)) return undefined;
  const outline = outlineOf(text);
  return outline.sections.length < FEWEST_SECTIONS
    ? undefined
    : { ...outline, ...(path && { path }) };
}

/** What an episode delivered. After a change to any other file, its prose only reports on that. */
export function deliveredIn(actions: Action[], reply: string, written?: Written) {
  const changed = actions.flatMap((it) => (it.kind === 'edit' || it.kind === 'create' ? it : []));
  if (changed.some(({ path }) => path && !isProseFile(path))) return undefined;
  if (written) return documentOf(written);
  return changed.length === 0 ? documentOf({ text: reply }) : undefined;
}
