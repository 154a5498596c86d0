import { anyOf } from '../patterns.ts';
import { SECRET_WORD } from './by-name.ts';
import { always, QUOTE, type Rule, type RuleGroup, rule, VALUE, WORD_START } from './rule.ts';
import { isLiteral, looksLikePassword } from './values.ts';

const USER = `${QUOTE}?[^\\s:]{0,100}:`;

/** Options that take a secret in these commands, and something else in others. */
const SECRET_OPTIONS: [command: RegExp, option: string][] = [
  [/curl/, `(?:-[a-zA-Z]{0,3}u ?|--(?:proxy-)?user[ =])${USER}`],
  [/mysql|mariadb/, '-p'],
  [/sshpass|(?:docker|podman|registry|az|oc) login|mongo(?:sh|dump|restore)/, '-p '],
  [/sqlcmd|mosquitto_[ps]ub|(?:un)?zip /, '-P '],
  [/redis-cli/, '-a '],
  [/ldap(?:search|add|modify)/, '-w '],
  [/keytool|jarsigner/, '-\\w{0,10}pass '],
  [/openssl/, '-pass\\w{0,4} pass:'],
  [/secret set/, '(?:-b|--body) '],
  [/config(?:ure)? set|config:set/, `\\S{0,80}?(?:${SECRET_WORD}|Token) `],
];

/** The start of a command that takes a secret from its input. */
export const READS_SECRET = anyOf(
  /sudo(?: -\w+){0,3} -\w{0,3}S\b|--password-stdin|--with-token/,
  /chpasswd|passwd --stdin|secrets? (?:set|put|create)|env add/,
);

/** A command ends at `&&`, and may go on in the next line after a backslash. */
const SAME_COMMAND = /(?:(?! && )[^\n|;]|(?<=\\\r?)\n){0,200}?/.source;

function afterOption([command, option]: [RegExp, string]): Rule {
  const lead = `${WORD_START}(?:${command.source})${SAME_COMMAND}(?<=[ \\t])${option}`;
  return rule(lead, VALUE, isLiteral, 'g');
}

const PIPED = /\\?"[^"\n]{1,200}?(?=\\?")|'[^'\n]{1,200}|[^\s"'|]{1,200}/.source;

/** Secrets that the command around them gives away. */
export const BY_COMMAND: RuleGroup[] = [
  {
    hint: anyOf(...SECRET_OPTIONS.map(([command]) => command)),
    rules: SECRET_OPTIONS.map(afterOption),
  },
  {
    // In a request that was copied from a browser, `curl` is far away.
    hint: /\s-[bu] |--(?:cookie|user) /,
    rules: [
      rule(`\\s(?:-u|--user) ${USER}(?!//)`, VALUE, looksLikePassword, 'g'),
      rule(`\\s(?:-b|--cookie) (?=${QUOTE}?[\\w.-]{1,80}=[^$])`, VALUE, always, 'g'),
    ],
  },
  {
    hint: READS_SECRET,
    rules: [
      rule(
        `(?:echo|printf)(?: -\\w+| ${QUOTE}%s[\\\\n]{0,3}${QUOTE})? `,
        `(?:${PIPED})(?=${QUOTE}? ?\\|${SAME_COMMAND}(?:${READS_SECRET.source}))`,
        isLiteral,
        'g',
      ),
    ],
  },
];
