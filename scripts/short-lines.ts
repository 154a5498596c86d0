import { parse, type Token, tokTypes } from 'acorn';
import type { Rolldown } from 'tsdown';

const WIDTH = 120;
/** A line break after one of these never changes what the code means. */
const BREAKS = new Set([tokTypes.semi, tokTypes.comma, tokTypes.braceL]);

/**
 * Node prints the source line of an uncaught error, and the minifier makes one line of a whole
 * chunk. Its own way to keep line breaks keeps all spaces too, which adds 40% to the size.
 */
export const shortLines: Rolldown.Plugin = {
  name: 'short-lines',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type === 'chunk') file.code = withShortLines(file.code);
    }
  },
};

function withShortLines(code: string): string {
  const lines: string[] = [];
  let start = 0;
  function onToken({ type, end }: Token): void {
    if (end - start < WIDTH || !BREAKS.has(type)) return;
    lines.push(code.slice(start, end));
    start = end;
  }
  parse(code, { ecmaVersion: 'latest', onToken });
  return [...lines, code.slice(start)].join('\n');
}
