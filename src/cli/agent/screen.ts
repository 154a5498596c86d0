import type { TaskEvent } from '../../library/api/agent.ts';
import { visible } from '../../text/inert.ts';
import { tell } from '../output.ts';
import { callText, compressedText, failureText } from '../views/agent.ts';

/** Shows a task as it goes: the model's words on one stream, and what it does on stderr. */
export class Screen {
  session: string | undefined;
  readonly #words: NodeJS.WriteStream;
  #isMidLine = false;

  constructor(words: NodeJS.WriteStream) {
    this.#words = words;
  }

  show(event: TaskEvent): void {
    if (event.type === 'text') this.#write(visible(event.text));
    else this.endLine();
    if (event.type === 'session') this.session = event.id;
    if (event.type === 'problem') tell(`skipped: ${event.text}`);
    if (event.type === 'retry') tell(`· Asking again. ${event.cause}`);
    if (event.type === 'call') tell(callText(event));
    if (event.type === 'result' && event.failed) tell(failureText(event));
    if (event.type === 'compressed') tell(compressedText(event));
  }

  say(text: string): void {
    this.#write(visible(text));
    this.endLine();
  }

  endLine(): void {
    if (this.#isMidLine) this.#write('\n');
  }

  #write(text: string): void {
    if (!text) return;
    this.#words.write(text);
    this.#isMidLine = !text.endsWith('\n');
  }
}
