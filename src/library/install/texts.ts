import type { ConfigFile, Entry, Format } from '../../hosts/setup/declaration.ts';
import { EDITORS } from '../../hosts/setup/editor.ts';
import { takenEntries, withEntries } from '../../hosts/setup/merge.ts';
import { contentId } from '../../text/hash.ts';
import type { InstalledFile } from './manifest.ts';
import { readConfig } from './read-config.ts';

// What a config should hold with Wonted and without it. An undefined text is no file.

const BOM = '\uFEFF';

export interface ConfigState {
  text: string | undefined;
  record: InstalledFile | undefined;
  binaries: string[];
}

export function dataIn(text: string | undefined, format: Format): unknown {
  return EDITORS[format].parse(withoutBom(text ?? ''));
}

export function textWith(file: ConfigFile, state: ConfigState): { text: string; taken: Entry[] } {
  if (file.format === 'own') {
    if (state.text !== file.text && textWithout(file, state) !== undefined) {
      throw new Error('it holds text that Wonted did not write');
    }
    return { text: file.text, taken: [] };
  }
  const text = state.text ?? file.blank ?? '';
  const taken = takenEntries(dataIn(text, file.format), file.entries, state.binaries);
  const entries = file.entries.filter((entry) => !taken.includes(entry));
  return { text: merged(text, file.format, entries, state), taken };
}

/** The original bytes, if nobody has changed the file since. Otherwise only our part goes. */
export function textWithout(
  { format, blank = '{}' }: Pick<InstalledFile, 'format' | 'blank'>,
  state: ConfigState,
): string | undefined {
  const { text, record } = state;
  if (text === undefined) return undefined;
  const isUnchanged = record && [record.written, record.replaced].includes(contentId(text));
  if (isUnchanged && record.original === undefined) return undefined;
  if (format === 'own') return text;

  const rest = (isUnchanged ? originalOf(record) : undefined) ?? merged(text, format, [], state);
  const isBlank = ['', withoutSpaces(blank)].includes(withoutSpaces(rest));
  return isBlank && record && !record.original ? undefined : rest;
}

function merged(text: string, format: Format, entries: Entry[], state: ConfigState): string {
  const original = dataIn(state.record ? originalOf(state.record) : undefined, format);
  const merge = { editor: EDITORS[format], binaries: state.binaries, original };
  return (text.startsWith(BOM) ? BOM : '') + withEntries(withoutBom(text), entries, merge);
}

const originalOf = ({ original }: InstalledFile) => (original ? readConfig(original) : undefined);
const withoutBom = (text: string) => (text.startsWith(BOM) ? text.slice(1) : text);
const withoutSpaces = (text: string) => text.replace(/\s/g, '');
