import { BY_COMMAND } from './secrets/by-command.ts';
import { BY_FORM, PRIVATE_KEYS, withoutKeyEnds } from './secrets/by-form.ts';
import { BY_NAME } from './secrets/by-name.ts';
import type { Rule } from './secrets/rule.ts';
import { isExample } from './secrets/values.ts';

export { isSecretName } from './secrets/by-name.ts';

export const REDACTED = '<secret>';

const GROUPS = [PRIVATE_KEYS, ...BY_FORM, ...BY_COMMAND, ...BY_NAME];
const MAX_SEARCHED_AGAIN = 500;

/** Gives the text that takes a secret's place. */
type Hide = (secret: string) => string;

/** Replaces every secret in the text with `<secret>`, in time that is linear in its length. */
export const redact = (text: string) => hideSecrets(text, () => REDACTED);

/** For instructions and code, which a `<secret>` in place of `your-api-key` would spoil. */
export function redactButExamples(text: string): string {
  const isSpared = (secret: string) => isExample(secret) && !PRIVATE_KEYS.hint.test(secret);
  return hideSecrets(text, (secret) => (isSpared(secret) ? secret : REDACTED));
}

/** The values that `redact` would hide. */
export function secretsIn(text: string): string[] {
  const secrets: string[] = [];
  hideSecrets(text, (secret) => {
    secrets.push(secret);
    return REDACTED;
  });
  return secrets;
}

function hideSecrets(text: string, hide: Hide): string {
  let hidden = text;
  for (const { hint, rules } of GROUPS) {
    if (!hint.test(hidden)) continue;
    for (const rule of rules) hidden = applyRule(hidden, rule, hide);
  }
  return PRIVATE_KEYS.hint.test(hidden) ? withoutKeyEnds(hidden, hide) : hidden;
}

function applyRule(text: string, rule: Rule, hide: Hide): string {
  return text.replace(rule.pattern, (match, lead: string, quoted: string) => {
    const value = quoted.replace(/^\\*["'`]/, '');
    const before = lead + quoted.slice(0, quoted.length - value.length);
    if (rule.isSecret(value, before)) return before + hide(value);
    // What was passed over may hold a secret of its own: `token: "password=…"`.
    if (before === '' || value.length > MAX_SEARCHED_AGAIN || !/[:=]/.test(value)) return match;
    return before + applyRule(value, rule, hide);
  });
}
