import { type Relative, relativeTo } from './actions.ts';
import { Draft } from './draft.ts';
import type { Entry, RequestEntry } from './entry.ts';
import type { Episode } from './episode.ts';

/** Makes episodes of the entries of one file. An episode depends on no entry before its request. */
export class Assembler {
  readonly #host: string;
  readonly #finished: Episode[] = [];
  #draft: Draft | undefined;
  #folder: string | undefined;
  #relative: Relative = relativeTo(undefined);
  /** The position of the next episode in its session. */
  position: number;

  constructor(host: string, position = 0) {
    this.#host = host;
    this.position = position;
  }

  add(entry: Entry): void {
    if (entry.kind === 'request') this.#begin(entry);
    else if (entry.kind === 'end') this.end();
    else this.#draft?.add(entry);
  }

  /** Finishes the open episode as the last of its session. */
  end(): void {
    this.#finish();
    this.position = 0;
  }

  /** Hands over the episodes that were finished since the last time. */
  take(): Episode[] {
    return this.#finished.splice(0);
  }

  #begin(request: RequestEntry): void {
    this.#finish(request);
    if (request.workplace?.folder !== this.#folder) {
      this.#folder = request.workplace?.folder;
      this.#relative = relativeTo(this.#folder);
    }
    this.#draft = new Draft(request, this.#relative);
    this.position++;
  }

  #finish(next?: RequestEntry): void {
    if (this.#draft && !this.#draft.isHostCommand) {
      this.#finished.push(this.#draft.finish(this.#host, this.position - 1, next));
    }
    this.#draft = undefined;
  }
}

/** The episodes of a whole session. */
export function assemble(host: string, entries: Iterable<Entry>): Episode[] {
  const assembler = new Assembler(host);
  for (const entry of entries) assembler.add(entry);
  assembler.end();
  return assembler.take();
}
