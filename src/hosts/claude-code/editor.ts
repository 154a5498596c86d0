import { anyOf } from '../../text/patterns.ts';

const EDITOR_FILE = anyOf(
  /<ide_opened_file>The user opened the file (.+?) in the IDE/,
  /<ide_selection>The user selected the lines \d+ to \d+ from (.+?):(?!.)/,
);

/** The file that an editor says is open, at the start of a message. */
export function editorFilesIn(text: string): string[] {
  const [, opened, selected] = EDITOR_FILE.exec(text.slice(0, 1000)) ?? [];
  const path = opened ?? selected;
  return path ? [path] : [];
}
