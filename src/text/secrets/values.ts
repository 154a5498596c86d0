import { anyOf } from '../patterns.ts';

const STAND_IN = anyOf(
  /^\$(?:[{(]|(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)(?![\w$@!#]))/,
  /^(?:\{\{|[<{][\w -]+[>}]|%\w+%|\*{3}|\.{3}|…)/,
  // The gaps of a format string: `%q` and `{user.token!r}`
  /^(?:%[sqv][,;.]?|\{[A-Za-z_][\w.]*(?:!r)?\})$/,
);

/** Not a variable, a template or a placeholder. */
export const isLiteral = (value: string) => !STAND_IN.test(value);

const EXAMPLE = anyOf(
  /(?:^|[_-])(?:your|example|placeholder|dummy|fake|not[_-]needed)(?:$|[_-])/,
  /x{4}|\.{3}$|…$|^\/path\/to\/|^process\.env\./,
  /^(?:key|token|secret|password|values?)[,;.]?$/,
);
const VARIABLE_NAME = /^\[?[A-Z_]{1,40}_(?:KEY|TOKEN|SECRET|PASSWORD)\]?$/;

/** It says that it stands for a secret, and has nothing random in it. */
export function isExample(value: string): boolean {
  return VARIABLE_NAME.test(value) || (EXAMPLE.test(value.toLowerCase()) && !looksRandom(value));
}

/** Has a long run of mixed letters and digits, which names and paths do not. */
export function looksRandom(value: string): boolean {
  const runs = value.split(/[/._-]/).filter((run) => run.length >= 10);
  return runs.some((run) => {
    const start = run.slice(0, 80);
    return /\d[A-Za-z]|[A-Za-z]\d\d|=$/.test(start) || hasRandomCase(start);
  });
}

/** Capitals are as common as small letters, and stand among them. In a name they are rare. */
export function hasRandomCase(run: string): boolean {
  const capitals = run.replace(/[^A-Z]/g, '').length;
  return capitals > run.length / 4 && run.split(/[a-z\d][A-Z]/).length > 4;
}

const CODE = /^[=>:[{(&]|^[A-Za-z_][\w.:?]*[(<[]|^[A-Za-z_]+(?:\??\.[A-Za-z_]+)+[,;)]*$/;

/** An expression. A generated password has brackets too, but among other signs. */
export function isCode(value: string): boolean {
  const start = value.slice(0, 200);
  return CODE.test(start) && !/\w[!#%@^~]\w/.test(start);
}

const ORDINARY = anyOf(
  /^[#/~.-]|\/.*\/|\.[a-z]{1,5}(?::\d+)*\W*$/,
  /^(?:v|sha|md|base|utf|aes|argon|pbkdf|oauth|u?int|float)-?\d/,
  /^\d+[.:-]\d|^\d+-?[a-z]+\W*$/,
);

/** Has letters with digits or signs, and is no path, version, algorithm or expression. */
export function looksLikePassword(value: string): boolean {
  const start = value.slice(0, 200);
  const isMixed = /[A-Za-z]/.test(start) && /\d|\w[!#%@]\w/.test(start);
  const isOdd = !ORDINARY.test(start.toLowerCase()) && !isCode(start);
  return start.length >= 6 && isMixed && isOdd && isLiteral(start);
}
