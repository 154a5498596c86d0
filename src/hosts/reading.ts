import { Assembler } from '../episode/assembler.ts';
import type { Episode } from '../episode/episode.ts';
import type { Checkpoint, LinePlace } from './file-cursor.ts';
import type { HistoryFormat, Memory, Translator } from './format.ts';
import { SOURCES, type Source } from './hosts.ts';
import { type Problem, problemOf } from './problem.ts';

/** Past this many, a file's bad lines are only counted. */
const MAX_PROBLEMS = 10;
const UNKNOWN_FORMAT = 'not a history in any format that Wonted knows';

interface Reader {
  host: string;
  format: HistoryFormat;
  translator: Translator;
  assembler: Assembler;
}

/** One pass over the records of a file: it finds their host and keeps the place to resume at. */
export class Reading {
  readonly #path: string;
  readonly #memory: Memory;
  readonly #problems: Problem[] = [];
  #problemCount = 0;
  #reader: Reader | undefined;
  checkpoint: Checkpoint;

  private constructor(path: string, from: Checkpoint) {
    this.#path = path;
    this.#memory = { ...from.memory };
    this.checkpoint = from;
  }

  static async resume(path: string, from: Checkpoint): Promise<Reading> {
    const reading = new Reading(path, from);
    const host = SOURCES.find(({ name }) => name === from.host);
    if (host) await reading.#readAs(host);
    return reading;
  }

  get isRecognized(): boolean {
    return this.#reader !== undefined;
  }

  /** Whether the file's format is known by now, from this record or an earlier one. */
  async recognize(record: unknown): Promise<boolean> {
    for (const host of SOURCES) {
      if (this.isRecognized) break;
      const { format } = await host.history();
      if (recordsIn(record, format).some(format.recognizes)) await this.#readAs(host);
    }
    return this.isRecognized;
  }

  skim(line: Buffer): unknown {
    return this.#reader?.translator.skim?.(line);
  }

  add(record: unknown, place: LinePlace): void {
    if (!this.#reader) return;
    const { host, format, translator, assembler } = this.#reader;
    const { position } = assembler;
    const memory = { ...this.#memory };
    for (const each of recordsIn(record, format)) {
      try {
        for (const entry of translator.translate(each, place.line - place.blanks)) {
          if (entry.kind === 'request') this.checkpoint = { ...place, host, position, memory };
          assembler.add(entry);
        }
      } catch (error) {
        this.report(place.line, problemOf(this.#path, error).cause);
      }
    }
  }

  report(line: number | undefined, cause: string): void {
    if (++this.#problemCount <= MAX_PROBLEMS) {
      this.#problems.push({ path: this.#path, line, cause });
    }
  }

  whyUnknown(): string {
    const [first] = this.#problems;
    if (!first) return UNKNOWN_FORMAT;
    const place = first.line ? `line ${first.line}: ` : '';
    return `${UNKNOWN_FORMAT} (${place}${first.cause})`;
  }

  end(): void {
    if (!this.#reader) return;
    const { translator, assembler } = this.#reader;
    for (const entry of translator.finish?.() ?? []) assembler.add(entry);
    assembler.end();
    const more = this.#problemCount - MAX_PROBLEMS;
    if (more > 0) this.#problems.push({ path: this.#path, cause: `${more} more unreadable lines` });
  }

  take(): { episodes: Episode[]; problems: Problem[] } {
    return { episodes: this.#reader?.assembler.take() ?? [], problems: this.#problems.splice(0) };
  }

  async #readAs({ name, history }: Source): Promise<void> {
    const { format } = await history();
    const translator = format.translator(this.#memory, this.#path);
    const assembler = new Assembler(name, this.checkpoint.position);
    this.#reader = { host: name, format, translator, assembler };
  }
}

/** A host's lines may have been saved as one JSON array. */
function recordsIn(record: unknown, format: HistoryFormat): unknown[] {
  return Array.isArray(record) && !format.recognizes(record) ? record : [record];
}
