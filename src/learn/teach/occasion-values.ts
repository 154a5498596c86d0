import { namesRecipient } from '../../skill/procedure/recipients.ts';
import type { Text } from '../../skill/procedure.ts';
import { isFlag } from '../actions/command.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { bareName, freeName, gapName } from '../routines/gap-name.ts';
import { shellTemplate } from '../routines/shell-step.ts';

/** Flags whose value is written anew each time. */
const WRITTEN = /^(?:git \w+ -a?m|.* --(?:message|title|body|notes|subject)=?)$/;
const NEW_BRANCH = /^git branch new -[bc]$/i;

/**
 * The miner sees which values vary by comparing runs. With one run, they are known by their
 * place: messages, recipients, a new branch, the files just edited, and numbers of one occasion.
 */
export class OccasionValues {
  readonly #edited: Set<string>;
  readonly #slots = new Map<string, string>();

  constructor(work: Trace[]) {
    this.#edited = new Set(work.flatMap(({ edited }) => edited));
  }

  /** A value has one slot, wherever it comes back. */
  wordsOf({ command, episode }: Move): Text[] {
    if (!command) return [];
    if (command.key === 'git add' && command.args.some((word) => this.#edited.has(word))) {
      return ['git', 'add', { slot: this.#slotFor('the edited files', 'paths') }];
    }
    const template = shellTemplate([{ command, episode }]);
    return template.map((word, at) => {
      if (typeof word !== 'string') {
        const slot = this.#slotFor(word.values[0]?.value ?? word.slot, word.slot);
        return { slot, prefix: word.prefix };
      }
      const prefix = /^--[\w-]+=/.exec(word)?.[0];
      const value = word.slice(prefix?.length);
      const before = template[at - 1];
      const label = prefix ?? (typeof before === 'string' && isFlag(before) ? before : '');
      if (at === 0 || isFlag(value) || !this.#varies(value, label, command.key)) return word;
      return { slot: this.#slotFor(value, gapName(label, command, [value])), prefix };
    });
  }

  #varies(value: string, label: string, key: string): boolean {
    if (this.#slots.has(value)) return true;
    const place = `${key} ${label}`;
    return WRITTEN.test(place) || NEW_BRANCH.test(place) || namesRecipient(bareName(label));
  }

  #slotFor(value: string, name: string): string {
    const slot = this.#slots.get(value) ?? freeName(name, new Set(this.#slots.values()));
    this.#slots.set(value, slot);
    return slot;
  }
}
