import { literally } from '../text/patterns.ts';
import { REDACTED, secretsIn } from '../text/redact.ts';
import { hasRandomCase, looksLikePassword, looksRandom } from '../text/secrets/values.ts';

const SEARCHED_LENGTH = 8000;
const MAX_SECRETS = 100;
const MAX_SECRET_LENGTH = 400;
/** So much of a secret tells its remnant at the cut of an excerpt. */
const EDGE = 6;
/** Fields whose values are Wonted's own, and must stay so even if a password reads the same. */
const OWN_WORDS = new Set(['kind', 'status']);
const LONG_WORD = /(?<![\w+/=.:-])[\w+/=-]{32,400}(?![\w+/=-]|\.\w)/g;

/**
 * The secrets of one episode. A password that is named once, as in "the password is …", often
 * comes again with no name: as a command's argument, or in the reply.
 */
export class KnownSecrets {
  readonly #values = new Set<string>();

  notice(text: string): void {
    for (const secret of secretsIn(text.slice(0, SEARCHED_LENGTH))) {
      const value = /^.*\w/.exec(secret)?.[0] ?? '';
      // To hide a password like `postgres` everywhere would spoil ordinary commands.
      if (looksLikePassword(value) || looksRandom(value)) this.add(value);
    }
  }

  /** A long random word that a person pasted is taken for a key, whatever they call it. */
  noticeTyped(text: string): void {
    this.notice(text);
    for (const [word] of text.slice(0, SEARCHED_LENGTH).matchAll(LONG_WORD)) {
      if (hasRandomCase(word) && looksRandom(word)) this.add(word);
    }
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

function wholeOrCut(secret: string): string {
  const [start, end] = [secret.slice(0, EDGE), secret.slice(-EDGE)].map(literally);
  return `${literally(secret)}|${start}\\S*(?=\\n?…)|(?<=…\\n)\\S*${end}`;
}
