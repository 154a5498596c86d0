import { askSource } from '../plugin-hook.ts';

/** An OpenCode plugin. `command` is all the words that run `wonted hook opencode`. */
export function pluginSource(command: string[]): string {
  return `${askSource(command)}
export const Wonted = async ({ directory: cwd }) => {
  return {
    async 'chat.message'({ sessionID: session }, { parts }) {
      const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
      if (typed.length === 0) return;
      const text = typed.map((part) => part.text).join('\\n');
      const context = await ask({ kind: 'prompt', session, cwd, text });
      if (!context) return;
      const { id, sessionID, messageID } = typed.at(-1);
      // A synthetic part goes to the model, and is not shown as the user's.
      parts.push({ id: id + 'w', sessionID, messageID, type: 'text', text: context, synthetic: true });
    },
    async 'tool.execute.after'({ tool, sessionID: session, args }, result) {
      if (tool !== 'bash' || !result.metadata?.exit) return;
      const failure = { command: args?.command, output: result.output, hasFailed: true };
      const context = await ask({ kind: 'after-command', session, cwd, ...failure });
      if (context) result.output += '\\n\\n' + context;
    },
    async event({ event }) {
      const session = event.properties?.sessionID;
      if (event.type === 'session.compacted') await ask({ kind: 'compacted', session, cwd });
      if (event.type === 'session.idle') await ask({ kind: 'turn-end', session, cwd });
    },
  };
};
`;
}
