import { anyOf } from '../patterns.ts';
import { always, BLANK, QUOTE, type RuleGroup, rule, VALUE, WORD_START } from './rule.ts';
import { isCode, isLiteral, looksLikePassword, looksRandom } from './values.ts';

export const SECRET_WORD = anyOf(
  /pass(?:word|wd|phrase)|[_-](?:pass|pwd|auth|pat)|secret|token|credentials?|cookie/,
  /(?:api|access|secret|private|signing|encryption|account|master|license|app)[_ -]?key/,
).source;
const CHINESE_WORD = /密码|密碼|口令|密钥|密鑰|秘钥|金鑰|令牌/.source;
const NAME = `(?:${SECRET_WORD})`;
const SECRET_NAME = new RegExp(`(?:${NAME}|${CHINESE_WORD}|^pass|^pwd|^authorization)$`, 'i');
const PASSWORD = `(?:pass(?:word|wd|phrase|code)|${WORD_START}pwd?|[_-]pw)`;
/** A word in ASCII, without quotes. It ends where Chinese goes on with no space. */
const PRINTABLE = /[!#-&(-[\]-_a-~]+/.source;

/** Whether a value under this key, such as `apiKey` or `db_password`, is a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !/(?:page|next|continuation)[_-]?token$/i.test(name);
}

const ASSIGNS = [
  // A typed constant: `key: string = "…"`
  `:? [\\w.&]{1,20} = (?=${QUOTE})`,
  // A pair in Kubernetes, XML or JSON: `name: KEY`, then `value: …`
  `${QUOTE}?,?(?:${BLANK}|[>+-]){1,30}${QUOTE}?value${QUOTE}?[:=] ?`,
  // A label in Markdown: `**Key:** …`
  '(?::\\*\\*|\\*\\*:) ',
  `${QUOTE}?\\]?[ \\t]{0,30}(?::=|=>|[:=：]|%3D)[ \\t]{0,30}`,
].join('|');

const KEYWORD = anyOf(
  /^(?:true|false|null|nil|none|undefined|required|optional|read|write|include|omit)\W*$/,
  /^(?:str|string|number|int|bool|boolean|any|await|new|function)\W*$/,
  /^(?:the|an?|at|failed|invalid)$/,
);
/** A variable that is handed on under its own name: `connect(password=password)` */
const PASSED_ON = new RegExp(`^${NAME}[,;)}]+$`, 'i');
/** In `input("Password: ")` and `log('Token:', token)` the quote ends a text, and opens none. */
const AFTER_CLOSING_QUOTE = /^(?:\)+[;,:]?(?:\s|$)|, | \+ )/;

function isAssignedSecret(value: string, lead: string): boolean {
  if (!isLiteral(value)) return false;
  if (/["']$/.test(lead)) return !AFTER_CLOSING_QUOTE.test(value);
  if (KEYWORD.test(value.toLowerCase()) || PASSED_ON.test(value) || isCode(value)) return false;
  if (/\S=$/.test(lead) || /^pass/i.test(lead)) return true;
  // `token: expired` is prose, and `secret = config` is code.
  return value.length >= 6 && /[\d!#%@+]/.test(value);
}

function isFlagValue(value: string, lead: string): boolean {
  return (
    isLiteral(value) && !/^(?:flag|option|and|or|to|is|for)$/.test(value) && !/^--no-/.test(lead)
  );
}

const isSaidPassword = (value: string) => /^\d{4,}\W*$/.test(value) || looksLikePassword(value);

/** What may stand between a name and its value in markup, a call or a table. */
const MARKS = /(?:\\{1,4}[nrt]|[\s\\"'`*\]|,:=]){1,12}/.source;
/** `SECRET_KEY_BASE` holds a secret, and `KEY_FILE` says where one is. */
const SUFFIX = /(?:_(?!file|path|dir)\w{1,12})?/.source;
/** `the password for the staging database is` */
const IS = /(?: (?:for|of|on|to|in)(?: [\w.@'-]{1,30}){1,5}?)? (?:is|was|to)\b/.source;
const CHINESE_IS = /(?:[:：=]|[就都还]?是|[改设設]?[为為]|改成)/.source;

const IN_HEADER: RuleGroup = {
  hint: /authorization|bearer |basic |cookie/i,
  rules: [
    rule(
      `authorization${QUOTE}?[:=] ?${QUOTE}?(?:(?:bearer|basic|token|bot|api-?key|ssws) )?`,
      /[\w.~+/=:|-]{8,}/.source,
      isLiteral,
    ),
    {
      pattern: /(\b(?:bearer|basic) )([\w.~+/=-]{12,})/gi,
      isSecret: (value, lead) => looksRandom(value) || (/^bearer/i.test(lead) && /\d/.test(value)),
    },
    { pattern: /(cookie: ?)([\w.-]{1,80}=[^\s$<][^\r\n"'\\]*)/gi, isSecret: always },
  ],
};

const AFTER_NAME: RuleGroup = {
  hint: /pass|pw|secret|token|key|auth|credential|cookie|[_-]pat\b|signature|\bsig/i,
  rules: [
    rule(`--[\\w-]{0,30}?${NAME} (?!-)`, VALUE, isFlagValue),
    rule(`${NAME}(?:${ASSIGNS})`, VALUE, isAssignedSecret),
    rule(`<[\\w:-]{0,30}?${NAME}>`, /[^\s<]{1,2000}(?=<\/)/.source, isLiteral),
    rule(
      `(?:key|token|secret|password|auth|signature|\\bsig)${SUFFIX}(?:${IS})?${MARKS}`,
      /[\w+/=-]{20,}(?:[.%][\w+/=-]{2,})*/.source,
      (value) => looksRandom(value.replace(/\..*/, '')),
    ),
  ],
};

const AFTER_PASSWORD: RuleGroup = {
  hint: /pass|pw|identified/i,
  rules: [
    rule(
      `(?:identified (?:with \\w+ )?by|(?:with|login|encrypted) password) (?=')`,
      VALUE,
      isLiteral,
    ),
    rule(`${PASSWORD}${IS}${MARKS}`, PRINTABLE, isSaidPassword),
    rule(`${PASSWORD}${SUFFIX}${MARKS}`, PRINTABLE, looksLikePassword),
    rule(`${WORD_START}pass${QUOTE}?[:=] ?${QUOTE}?`, PRINTABLE, looksLikePassword, 'g'),
  ],
};

const AFTER_CHINESE_NAME: RuleGroup = {
  hint: /[密令钥鑰是为為]/,
  rules: [
    rule(
      `(?:${CHINESE_WORD})${QUOTE}? ?${CHINESE_IS}[:：]? ?${QUOTE}?[“「]?`,
      /[!-~]{3,}/.source,
      isLiteral,
    ),
    rule(`(?:${CHINESE_WORD})用?(?:${MARKS})?`, PRINTABLE, isSaidPassword),
    rule(`${NAME} ?[是为為][:：]? ?`, PRINTABLE, isSaidPassword),
  ],
};

/** Secrets that the name before them gives away, in a file, a header or a sentence. */
export const BY_NAME: RuleGroup[] = [IN_HEADER, AFTER_NAME, AFTER_PASSWORD, AFTER_CHINESE_NAME];
