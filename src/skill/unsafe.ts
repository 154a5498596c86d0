import { inert } from '../text/inert.ts';
import { maskPrivate } from '../text/private.ts';
import { redact } from '../text/redact.ts';
import { withoutMarkers } from './render.ts';

/** Text is safe when none of these would change it. */
const CLEANERS: [fault: string, clean: (text: string) => string][] = [
  ['it holds a secret', redact],
  ['it holds a private value, such as a home path or an e-mail address', maskPrivate],
  ['it holds syntax that a host would run or expand', inert],
];

/** Why text that Wonted wrote must not go into a skill. The reasons never repeat the text. */
export function unsafeText(text: string): string[] {
  const ownText = withoutMarkers(text);
  return CLEANERS.filter(([, clean]) => clean(ownText) !== ownText).map(([fault]) => fault);
}
