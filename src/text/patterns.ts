/** A pattern that matches where any of these does. Their flags are dropped. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'));
}

/** The source of a pattern that matches this very text. */
export const literally = (text: string) => text.replace(/\W/g, '\\$&');
