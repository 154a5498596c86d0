import { isSecretName } from './by-name.ts';
import { looksRandom } from './values.ts';

/** A header or a variable may come as `{ name, value }`, and typing as `{ element, text }`. */
const LABELS = ['name', 'key', 'label', 'element', 'selector'];
const PASSWORD_BOX = /pass(?:word|wd|code)|密[码碼]/i;
const RANDOM_WORD = /^[\w+/=-]{20,}$/;

/** Whether a field of a tool's arguments holds a secret, which its value alone would not tell. */
export function isSecretField(holder: object, key: string, value: unknown): boolean {
  if (isSecretName(key)) return true;
  if (typeof value !== 'string') return false;
  if (/.key$/i.test(key)) return RANDOM_WORD.test(value) && looksRandom(value);
  if (key !== 'value' && key !== 'text') return false;
  return LABELS.some((field) => {
    const label: unknown = Reflect.get(holder, field);
    if (typeof label !== 'string') return false;
    if (key === 'value' && isSecretName(label)) return true;
    return PASSWORD_BOX.test(label) && !/\s/.test(value);
  });
}
