import { literally } from '../text/patterns.ts';
import { REDACTED, secretsIn } from '../text/redact.ts';
import { hasRandomCase, looksLikePassword, looksRandom } from '../text/secrets/values.ts';
import type { ShellUse } from './entry.ts';
import type { Action, Call } from './episode.ts';

const SEARCHED_LENGTH = 8000;
const MAX_SECRETS = 100;
const MAX_SECRET_LENGTH = 400;
/** So much of a secret tells its remnant at the cut of an excerpt. */
const EDGE = 6;
/** Fields whose values are Wonted's own, and must stay so even if a password reads the same. */
const OWN_WORDS = new Set(['kind', 'status']);
const LONG_WORD = /(?<![\w+/=.:-])[\w+/=-]{32,400}(?![\w+/=-]|\.\w)/g;
const WORD_IN_NAME = /[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}/g;
const ID_IN_CAPITALS = /[A-Z\d]{20,}/g;
/** Fewer than 1 in 500 random keys have this share of their length in what looks like words. */
const WORDS_OF_A_NAME = 0.6;
const SECRET_FILE = /\.env\b|credential|secret/i;

/**
 * The secrets of one episode. A password that is named once, as in "the password is …", often
 * comes again with no name: as a command's argument, or in the reply.
 */
export class KnownSecrets {
  readonly #values = new Set<string>();

  #notice(text: string): void {
    for (const secret of secretsIn(text.slice(0, SEARCHED_LENGTH))) {
      const value = /^.*\w/.exec(secret)?.[0] ?? '';
      // To hide a password like `postgres` everywhere would spoil ordinary commands.
      if (looksLikePassword(value) || looksRandom(value)) this.add(value);
    }
  }

  /** A long random word that a person pasted is taken for a key, whatever they call it. */
  noticeTyped(text: string): void {
    this.#notice(text);
    for (const [word] of text.slice(0, SEARCHED_LENGTH).matchAll(LONG_WORD)) {
      if (looksLikeKey(word)) this.add(word);
    }
  }

  /** The raw line is searched only if the redaction of its `actions` hid something. */
  noticeCommand({ command }: ShellUse, actions: Action[]): void {
    if (actions.some(hidesSecret)) this.#notice([command].flat().join(' '));
  }

  /** Likewise the raw output, or if the call read a file of secrets. */
  noticeOutput(output: string, call: Call): void {
    if (call.output.includes(REDACTED) || call.actions.some(readsSecrets)) this.#notice(output);
  }

  /** The same data, with each known secret hidden in all of its texts. */
  hiddenIn<Data extends object>(data: Data): Data {
    if (this.#values.size === 0) return data;
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    const pattern = new RegExp(longestFirst.map(wholeOrCut).join('|'), 'g');
    return JSON.parse(JSON.stringify(data), (key, value) =>
      typeof value === 'string' && !OWN_WORDS.has(key) ? value.replace(pattern, REDACTED) : value,
    );
  }

  add(value: string): void {
    const fits = value.length >= EDGE && value.length <= MAX_SECRET_LENGTH;
    if (fits && this.#values.size < MAX_SECRETS) this.#values.add(value);
  }
}

/** A long name in code, or a path that ends in an id, is rich in capitals too. */
function looksLikeKey(word: string): boolean {
  const words = (word.match(WORD_IN_NAME) ?? []).filter((it) => /[aeiou]/i.test(it));
  if (words.join('').length > WORDS_OF_A_NAME * word.length) return false;
  return hasRandomCase(word.replace(ID_IN_CAPITALS, '')) && looksRandom(word);
}

function hidesSecret(action: Action): boolean {
  const hasMark = (word: string) => word.includes(REDACTED);
  return action.kind === 'shell' && [...action.words, ...(action.env ?? [])].some(hasMark);
}

const readsSecrets = (action: Action) =>
  action.kind === 'read' && SECRET_FILE.test(action.path ?? '');

function wholeOrCut(secret: string): string {
  const [start, end] = [secret.slice(0, EDGE), secret.slice(-EDGE)].map(literally);
  return `${literally(secret)}|${start}\\S*(?=\\n?…)|(?<=…\\n)\\S*${end}`;
}
