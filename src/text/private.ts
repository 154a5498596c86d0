import { anyOf } from './patterns.ts';

const USER = /[^\s/\\:*?"'`<>|,;()[\]]+/.source;
const HOME_PATH = new RegExp(
  [
    // A Windows name may hold a space, when more of the path follows it.
    `(?:\\b[A-Za-z]:|/mnt/[a-z]|(?<![\\w.])/[a-z])[\\\\/]{1,2}Users[\\\\/]{1,2}(?:${USER} ${USER}(?=\\\\)|${USER})`,
    `(?<![\\w.~/-])(?:/var)?/(?:Users|home)/${USER}`,
    `(?<=file://)/(?:Users|home)/${USER}`,
    '(?<![\\w.~/-])/root(?![\\w.-])',
  ].join('|'),
  'g',
);

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,8}[A-Za-z]{2,24}\b/g;
/** An SSH login or an image for dense screens, which only look like addresses. */
const NOT_EMAIL = /^git@|@\dx\.\w+$/;
const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
const ACCOUNT = alone([
  /\d{12,19}X?/,
  /\d{4}(?:[ -]\d{4}){3}(?:[ -]\d{1,3})?/,
  /\d{4}[ -]\d{6}[ -]\d{5}/,
  /\d{3}-\d{2}-\d{4}/,
  /[A-Z]{2}\d{2} ?[A-Z\d]{4}(?: ?\d{4}){2,6}(?: ?\d{1,3})?/,
]);
const PHONE = alone([
  /\+\d{1,3}(?:[ .-]?\(?\d\)?){7,12}/,
  /(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}/,
  /1[3-9]\d[ -]?\d{4}[ -]?\d{4}/,
  /0\d{2,3}-\d{7,8}/,
]);

/** Any of these numbers, when it is no part of a longer word, version or date. */
function alone(patterns: RegExp[]): RegExp {
  const any = anyOf(...patterns).source;
  return new RegExp(`(?<![\\w+-]|\\d\\.)(?:${any})(?!\\w|[.-]\\d)`, 'g');
}

/** Turns the home folder of any user, on any system, into `~`. */
export function maskHome(text: string): string {
  return /[\\/](?:Users|home|root)/.test(text) ? text.replace(HOME_PATH, '~') : text;
}

/** Hides what points to a person: home paths, e-mail addresses, phone and account numbers, ids. */
export function maskPrivate(text: string): string {
  return maskHome(text)
    .replace(EMAIL, (address) => (NOT_EMAIL.test(address) ? address : '<email>'))
    .replace(UUID, '<id>')
    .replace(PHONE, '<phone>')
    .replace(ACCOUNT, '<account>');
}
