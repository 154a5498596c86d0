import { askSource } from '../plugin-hook.ts';

/** A pi extension. `command` is all the words that run `wonted hook pi`. */
export function pluginSource(command: string[]): string {
  return `${askSource(command)}
const placeOf = ({ cwd, sessionManager }) => ({ cwd, session: sessionManager.getSessionId() });

export default function wonted(pi) {
  pi.on('before_agent_start', async ({ prompt: text }, context) => {
    const content = await ask({ kind: 'prompt', ...placeOf(context), text });
    return content && { message: { customType: 'wonted', content, display: false } };
  });
  pi.on('tool_result', async ({ toolName, input, content, isError }, context) => {
    if (toolName !== 'bash' || !isError) return;
    const output = content.map((part) => part.text ?? '').join('\\n');
    const failure = { command: input.command, output, hasFailed: true };
    const text = await ask({ kind: 'after-command', ...placeOf(context), ...failure });
    return text && { content: [...content, { type: 'text', text }] };
  });
  pi.on('session_compact', async (_, context) => {
    await ask({ kind: 'compacted', ...placeOf(context) });
  });
  pi.on('agent_end', async (_, context) => {
    await ask({ kind: 'turn-end', ...placeOf(context) });
  });
}
`;
}
