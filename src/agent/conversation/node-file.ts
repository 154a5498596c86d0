import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { type ModelMessage, modelMessageSchema } from 'ai';
import * as z from 'zod/mini';
import { badInput, WontedError } from '../../text/error.ts';
import type { Node } from './node.ts';

const VERSION = 1;
const HEADER = `${JSON.stringify({ format: 'wonted-conversation', version: VERSION })}\n`;

const headerSchema = z.object({ format: z.literal('wonted-conversation'), version: z.int() });
const nodeSchema = z.object({
  id: z.int(),
  parent: z.int(),
  kind: z.enum(['message', 'summary', 'span', 'excerpt']),
  replaces: z.array(z.int()),
  message: z.custom<ModelMessage>((message) => modelMessageSchema.safeParse(message).success),
});

/** A header, then one node a line. A line counts once its line break is written. */
export class NodeFile {
  readonly #path: string;
  /** The bytes of the file, and those of its whole lines. A crash leaves them unequal. */
  #size = 0;
  #whole = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** Hands over each node in order. It changes nothing, so a running session can be read. */
  read(take: (node: Node) => void): void {
    if (!existsSync(this.#path)) return;
    const bytes = readFileSync(this.#path);
    this.#size = bytes.length;
    this.#whole = bytes.lastIndexOf('\n') + 1;
    const [header, ...lines] = new TextDecoder().decode(bytes).split('\n').slice(0, -1);
    if (header === undefined) return;

    const { version } = this.#atLine(1, () => headerSchema.parse(JSON.parse(header)));
    if (version > VERSION) {
      throw badInput(`${this.#path} is from a newer Wonted. Upgrade to go on.`);
    }
    for (const [index, line] of lines.entries()) {
      this.#atLine(index + 2, () => take(nodeSchema.parse(JSON.parse(line))));
    }
  }

  /** Returns the node as a later `read` will see it. */
  append(node: Node): Node {
    const line = JSON.stringify(node);
    const saved = nodeSchema.parse(JSON.parse(line));
    if (this.#sizeOnDisk() !== this.#size) {
      throw new WontedError('busy', `Another process has changed ${this.#path}. Resume again.`);
    }
    if (this.#size === 0) mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    if (this.#size > this.#whole) truncateSync(this.#path, this.#whole);

    const bytes = Buffer.from(`${this.#whole === 0 ? HEADER : ''}${line}\n`);
    appendFileSync(this.#path, bytes, { mode: 0o600 });
    this.#whole += bytes.length;
    this.#size = this.#whole;
    return saved;
  }

  #sizeOnDisk(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }

  #atLine<Result>(line: number, read: () => Result): Result {
    try {
      return read();
    } catch (cause) {
      const message =
        `${this.#path} is damaged at line ${line}. ` +
        'Delete that line and all after it to go on from there, or start a new session.';
      throw badInput(message, { cause });
    }
  }
}
