import type { HookEvent } from '../hosts/hook-format.ts';
import type { Standing } from '../recall/entry.ts';
import type { Shelf } from '../recall/indexing/shelf.ts';
import { endsOf } from '../recall/query.ts';
import type { Selection } from './wording.ts';

/** Characters at each end of a command or its output. */
const SEARCHED = 20_000;

type CommandEvent = Extract<HookEvent, { command: string }>;

/** The skills that know a failure of this command: one that it may meet, or one that it has met. */
export function skillsForCommand(event: CommandEvent, shelf: Shelf): Selection[] {
  const words = new Set(endsOf(event.command, SEARCHED).split(/[\s;&|()'"]+/));
  const isMet = ({ words: wanted, error }: Standing['failures'][number]) => {
    const isRun = wanted.every((word) => isPlaceholder(word) || words.has(unquoted(word)));
    if (!isRun || event.kind === 'before-command') return isRun;
    return error ? holdsError(endsOf(event.output, SEARCHED), error) : event.hasFailed === true;
  };
  return shelf
    .standing()
    .filter(({ failures }) => failures.some(isMet))
    .map(({ number }) => ({ number, occasion: 'command', score: 1 }));
}

const isPlaceholder = (word: string) => word.includes('<') || word.includes('…');
const unquoted = (word: string) => word.replace(/^['"]|['"]$/g, '');

/** In `error`, `…` stands for what varies. */
function holdsError(output: string, error: string): boolean {
  const text = output.replace(/\s+/g, ' ');
  let from = 0;
  for (const part of error.split('…').map((fixed) => fixed.trim())) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return true;
}
