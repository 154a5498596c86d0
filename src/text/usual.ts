import { anyOf } from './patterns.ts';
import { simplified } from './simplified.ts';

const PHRASE = new RegExp(
  anyOf(
    /\b(?:(?:just )?(?:the|my|our|your) usual|(?:as|like) (?:per )?(?:usual|always))\b/,
    /\b(?:the )?same (?:thing )?(?:as (?:last time|before|usual|always)|again)\b/,
    /\b(?:as|like|what (?:we|you) did) last time\b/,
    /(?:还是)?(?:按照?|照|依照?)?(?:老规矩|老样子|惯例)|照旧|照例/,
    /[跟和像同](?:上次|上回|平时|平常|往常|之前)一样/,
  ).source,
  'i',
);
/** Most requests hold none of these, which spares a fresh process from compiling `PHRASE`. */
const MAY_HOLD = /usual|always|same|last time|[老例旧舊样樣]/i;
/** What may stand beside the phrase and add nothing to it. */
const FILLER =
  /\b(?:ok|okay|and|now|just|please|pls|thanks|can|could|you|let['’]?s|go|ahead|do|run|it|thing|stuff|routine|again|today)\b|帮我|处理|一下|一遍|就[行好]|今天|[请就来办做吧啊呗哦了]|[\s\p{P}]/giu;

/** The rest of a clause that asks for "the usual", or nothing if it does not. */
export function besideTheUsual(clause: string): string | undefined {
  const found = MAY_HOLD.test(clause) && PHRASE.exec(simplified(clause));
  if (!found) return undefined;
  const rest = `${clause.slice(0, found.index)} ${clause.slice(found.index + found[0].length)}`;
  return simplified(rest).replace(FILLER, '') === '' ? '' : rest;
}
