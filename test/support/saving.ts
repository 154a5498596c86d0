/** The ways in which editors and shells save a text. Each must read like the text itself. */
export const SAVINGS = Object.entries({
  'a byte order mark': (text) => `\ufeff${text}`,
  'CRLF and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  CR: (text) => text.replaceAll('\n', '\r'),
  'blank lines first': (text) => `\n  \n${text}`,
  'no last line end': (text) => text.trimEnd(),
});

/** Each must be refused by name. The text needs a letter like é. */
export const OTHER_ENCODINGS = Object.entries({
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'Latin-1': (text) => Buffer.from(text.replace(/[^\n -ÿ]/g, '?'), 'latin1'),
});

export const NOT_UTF8 = 'not UTF-8 text; save it as UTF-8';
