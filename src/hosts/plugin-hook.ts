import type { HookFormat } from './hook-format.ts';
import { stringOf } from './json.ts';

/** What Wonted's own plugins send, from hosts that have no command hooks. */
export const format: HookFormat = {
  limit: 10_000,
  eventOf(input) {
    const place = { session: stringOf(input.session), cwd: stringOf(input.cwd) };
    switch (input.kind) {
      case 'compacted':
        return { ...place, kind: 'start', isUnheard: true };
      case 'prompt':
        return { ...place, kind: 'prompt', text: stringOf(input.text), briefs: true };
      case 'after-command':
        return {
          ...place,
          kind: 'after-command',
          command: stringOf(input.command),
          output: stringOf(input.output),
          hasFailed: input.hasFailed === true,
        };
      case 'turn-end':
        return { ...place, kind: 'turn-end' };
      default:
        return undefined;
    }
  },
  answerOf: (context) => ({ context }),
};

/** The start of a plugin: `ask(event)` runs the hook and gives its context. It never rejects. */
export function askSource(command: string[]): string {
  return `// Written by \`wonted install\`, and removed by \`wonted uninstall\`.
import { execFile } from 'node:child_process';

const [program, ...args] = ${JSON.stringify(command)};

function ask(event) {
  return new Promise((resolve) => {
    const options = { timeout: 5000, windowsHide: true };
    const child = execFile(program, args, options, (_, stdout) => resolve(stdout));
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  })
    .then((answer) => JSON.parse(answer).context)
    .catch(() => undefined);
}
`;
}
