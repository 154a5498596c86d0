import type { Entry } from '../../episode/entry.ts';
import { offersIn } from '../injected.ts';
import { cutOut } from '../tags.ts';

/** Takes from a prompt or an output what hooks added, whose angle brackets the host escapes. */
export function partHookContext(text: string): { rest: string; offers: Entry[] } {
  const { blocks, rest } = cutOut(text, 'hook_context');
  const context = blocks.join('').replaceAll('&lt;', '<').replaceAll('&gt;', '>');
  return { rest, offers: offersIn(context) };
}
