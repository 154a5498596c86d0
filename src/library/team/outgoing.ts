import { isMap, parseDocument } from 'yaml';
import { PROCEDURE_FILE, textIn } from '../../skill/files.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { isUtf8Text } from '../../text/file.ts';
import { maskPrivate } from '../../text/private.ts';
import { changedLines, type Parcel, parcelOf } from '../sharing/parcel.ts';

interface Packing {
  /** Its name in the team's repository. */
  name: string;
  /** The lines of evidence that the miner ever wrote in it. */
  evidence: string[];
  keep: string[];
  /** It has a template, on which the user's style and usual values are an overlay. */
  follows: boolean;
}

/** What an export would hold, less all that points to the user or is their own taste. */
export function outgoing(files: SkillFile[], { name, evidence, keep, follows }: Packing): Parcel {
  const { procedure } = readProcedure(files);
  const parcel = parcelOf(name, { files, procedure }, evidence, keep);

  function cleaned(file: SkillFile): SkillFile {
    const { path, content } = file;
    if (keep.includes(path) || !isUtf8Text(content)) return file;
    const text = follows && path === PROCEDURE_FILE ? withoutTaste(textIn(file)) : textIn(file);
    const masked = maskPrivate(text);
    parcel.redacted = parcel.redacted.concat(changedLines(path, text, masked));
    return { ...file, content: Buffer.from(masked) };
  }

  parcel.files = parcel.files.map(cleaned);
  return parcel;
}

/** Without its style, and the usual values of its parameters. */
function withoutTaste(yaml: string): string {
  const document = parseDocument(yaml);
  if (document.errors.length > 0 || !isMap(document.contents)) return yaml;
  document.delete('style');
  const parameters = document.get('parameters');
  for (const { value } of isMap(parameters) ? parameters.items : []) {
    if (isMap(value)) value.delete('default');
  }
  return document.toString({ lineWidth: 0 });
}
