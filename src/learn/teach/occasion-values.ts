import { namesRecipient } from '../../skill/procedure/recipients.ts';
import type { Text } from '../../skill/procedure.ts';
import { isFlag } from '../actions/command.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { gapName } from '../routines/gap-name.ts';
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
    const template = shellTemplate([{ command, episode }]);
    if (command.key === 'git add' && command.args.some((word) => this.#edited.has(word))) {
      return ['git', 'add', { slot: this.#slotFor('the edited files', 'paths') }];
    }
    return template.map((word, at) => {
      if (typeof word !== 'string') {
        return {
          slot: this.#slotFor(word.values[0]?.value ?? word.slot, word.slot),
          prefix: word.prefix,
        };
      }
      const prefix = /^--[\w-]+=/.exec(word)?.[0];
      const value = word.slice(prefix?.length);
      const before = template[at - 1];
      const label = prefix ?? (typeof before === 'string' && isFlag(before) ? before : '');
      if (at === 0 || isFlag(value) || !this.#varies(value, label, command.key)) return word;
      const name = namesRecipient(bare(label)) ? bare(label) : gapName(label, command, [value]);
      return { slot: this.#slotFor(value, name), prefix };
    });
  }

  #varies(value: string, label: string, key: string): boolean {
    if (this.#slots.has(value)) return true;
    const place = `${key} ${label}`;
    return WRITTEN.test(place) || NEW_BRANCH.test(place) || namesRecipient(bare(label));
  }

  #slotFor(value: string, name: string): string {
    const taken = new Set(this.#slots.values());
    let slot = name;
    for (let n = 2; taken.has(slot); n++) slot = `${name}_${n}`;
    if (!this.#slots.has(value)) this.#slots.set(value, slot);
    return this.#slots.get(value) ?? slot;
  }
}

const bare = (label: string) => label.replace(/^-+|=$/g, '');
