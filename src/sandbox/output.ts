import { withoutCutEnd, withoutCutStart } from '../text/cut.ts';
import type { Limits } from './job.ts';

/** What a command prints, in no more memory than what will be kept of it. */
export class Output {
  bytes = 0;
  readonly #headBytes: number;
  readonly #tailBytes: number;
  readonly #head: Buffer[] = [];
  #tail = Buffer.alloc(0);

  constructor({ outputBytes, keptBytes }: Limits) {
    this.#tailBytes = Math.floor((keptBytes ?? 0) / 2);
    this.#headBytes = (keptBytes ?? outputBytes) - this.#tailBytes;
  }

  add(chunk: Buffer): void {
    const room = Math.max(this.#headBytes - this.bytes, 0);
    this.bytes += chunk.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    const rest = Buffer.concat([this.#tail, chunk.subarray(room)]);
    this.#tail = rest.subarray(Math.max(rest.length - this.#tailBytes, 0));
  }

  text(): string {
    const lost = this.bytes - this.#headBytes - this.#tailBytes;
    const head = Buffer.concat(this.#head);
    if (lost <= 0 || this.#tailBytes === 0) return Buffer.concat([head, this.#tail]).toString();
    const [start, end] = [withoutCutEnd(head.toString()), withoutCutStart(this.#tail.toString())];
    return `${start}\n[${this.bytes - Buffer.byteLength(start + end)} bytes left out]\n${end}`;
  }
}
