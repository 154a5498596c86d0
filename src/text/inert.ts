const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const TERMINAL_CODES = /\u001b\[[0-?]*[ -/]*[@-~]/g;
/** Controls, and characters that reorder text or hide it from a person but not from a model. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** What a host would act on in a skill's text, and a spelling that it leaves alone. */
const LIVE_SYNTAX: [pattern: RegExp, harmless: string][] = [
  // A fence followed by "!", and !`command`, run in a shell when the skill loads.
  [/(?<=```|~~~)!/g, ' !'],
  [/(?<=^|\s)!(?=`)/g, '! '],
  // These have no escape, but a shell reads the name alike without its braces.
  [/\$\{(CLAUDE_\w+)\}/g, '$$$1'],
  [/\$\{(?=CLAUDE_)/g, '$$ {'],
  // Exactly one backslash keeps an argument literal.
  [/(?<!\\)\\*\$(?=\d|ARGUMENTS)/g, '\\$$'],
  // @path attaches a file, in Claude Code also straight after a Chinese stop.
  [/(?<=^|[\s。、？！])@(?=\S)/g, '\\@'],
  // A comment could hide text, or pass for the marker of Wonted's block.
  [/<!--/g, '<! --'],
];

/** The text without anything that a terminal would obey or a reader could not see. */
export function visible(text: string): string {
  return text.replace(LINE_BREAKS, '\n').replace(TERMINAL_CODES, '').replace(UNSEEN, '');
}

/** What is confirmed must be what runs, so here a character that no screen shows is escaped. */
export function spelledOut(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{C}\u2028\u2029]/gu,
    (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`,
  );
}

/** Mined text, made harmless for hosts that treat a skill as a template. It is idempotent. */
export function inert(text: string): string {
  return LIVE_SYNTAX.reduce(
    (result, [pattern, harmless]) => result.replace(pattern, harmless),
    visible(text),
  );
}
