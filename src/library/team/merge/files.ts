import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { PROCEDURE_FILE, skillText, textIn, withFiles } from '../../../skill/files.ts';
import { withRendered } from '../../../skill/from-procedure.ts';
import { procedureYaml } from '../../../skill/procedure/write.ts';
import type { Procedure } from '../../../skill/procedure.ts';
import { parseProcedure, procedureText, readProcedure } from '../../../skill/procedure-file.ts';
import { findBlock } from '../../../skill/render.ts';
import type { SkillFile } from '../../../skill/skill.ts';
import { isUtf8Text, withLineEndsOf } from '../../../text/file.ts';
import { unique } from '../../../text/tally.ts';
import {
  mapSides,
  mergeLists,
  type Side,
  type Sides,
  sufficientSide,
  withAdditions,
} from './lists.ts';
import { mergeProcedures } from './procedure.ts';

export interface Merged {
  files: SkillFile[];
  /** Where both sides changed the same thing. There the files have the winner's. */
  conflicts: string[];
}

/** A three-way merge of a skill. The result never holds conflict markers. */
export function mergeSkill(given: Sides<SkillFile[]>, winner: Side): Merged {
  const { sides, conflicts } = withOneProcedure(given, winner);
  const onSides = mapSides(sides, byPath);
  const files: SkillFile[] = [];
  for (const path of unique([...onSides.theirs.keys(), ...onSides.mine.keys()])) {
    const versions = mapSides(onSides, (side) => side.get(path));
    const { file, hasConflict } = mergeFile(versions, winner);
    if (file) files.push(file);
    if (hasConflict) conflicts.push(path);
  }
  return { files, conflicts };
}

/** The paths at which two sets of files differ in more than how an editor saved them. */
export function differingPaths(files: SkillFile[], others: SkillFile[]): string[] {
  const [one, other] = [byPath(files), byPath(others)];
  const paths = unique([...one.keys(), ...other.keys()]);
  return paths.filter((path) => !readAlike(one.get(path), other.get(path))).sort();
}

/** Where both changed the procedure, each side gets the merged one, also in its `SKILL.md`. */
function withOneProcedure(sides: Sides<SkillFile[]>, winner: Side) {
  const texts = mapSides(sides, procedureText);
  const untouched = { sides, conflicts: [] as string[] };
  if (sufficientSide(texts, Object.is)) return untouched;
  const procedures = mapSides(texts, (text) => parseProcedure(text).procedure);
  const { mine, base, theirs } = procedures;
  if (!mine || !base || !theirs || !texts.mine || !texts.theirs) return untouched;

  const { procedure, conflicts } = mergeProcedures({ mine, base, theirs }, winner);
  const file = { path: PROCEDURE_FILE, content: Buffer.from(textFor(procedure, texts, winner)) };
  const areRendered = Object.values(sides).every((files) => findBlock(skillText(files) ?? ''));
  const rendered = (files: SkillFile[]) =>
    areRendered ? withRendered(files, procedure, '', readProcedure(files).procedure) : files;
  return {
    sides: mapSides(sides, (files) => withFiles(rendered(files), [file])),
    conflicts: unique(conflicts).map((path) => `${path} in ${PROCEDURE_FILE}`),
  };
}

/** People's own layout and comments stay, where merging the lines comes to the same procedure. */
function textFor(procedure: Procedure, texts: Sides<string>, winner: Side): string {
  const plain = procedureYaml(procedure);
  const lines = mergeLists(mapSides(texts, linesOf), (it) => withAdditions(it) ?? it[winner]);
  const saysTheSame = (text: string) => {
    const read = parseProcedure(text).procedure;
    return read !== undefined && isDeepStrictEqual(parse(procedureYaml(read)), parse(plain));
  };
  return [texts.theirs, `${lines.join('\n')}\n`].find(saysTheSame) ?? plain;
}

function mergeFile(versions: Sides<SkillFile | undefined>, winner: Side) {
  const { mine, base, theirs } = versions;
  const executable = (mine?.executable === base?.executable ? theirs : mine)?.executable;
  const withMode = (file?: SkillFile) => (file && mine && theirs ? { ...file, executable } : file);
  const side = sufficientSide(versions, readAlike);
  if (side) return { file: withMode(versions[side]), hasConflict: false };
  if (!mine || !base || !theirs || ![mine, base, theirs].every(isEditable)) {
    return { file: versions[winner], hasConflict: true };
  }

  let hasConflict = false;
  // In a program, lines that touch may well depend on each other.
  const isProse = /\.(?:md|txt)$/i.test(theirs.path);
  const texts = mapSides({ mine, base, theirs }, (file) => linesOf(textIn(file)));
  const lines = mergeLists(texts, (stretch) => {
    const settled = isProse ? withAdditions(stretch) : undefined;
    hasConflict ||= !settled;
    return settled ?? stretch[winner];
  });
  const content = Buffer.from(withLineEndsOf(textIn(theirs), `${lines.join('\n')}\n`));
  return { file: withMode({ ...theirs, content }), hasConflict };
}

function readAlike(one?: SkillFile, other?: SkillFile): boolean {
  if (!one || !other) return one === other;
  if (Buffer.compare(one.content, other.content) === 0) return true;
  return (
    isEditable(one) && isEditable(other) && plainText(textIn(one)) === plainText(textIn(other))
  );
}

const byPath = (files: SkillFile[]) => new Map(files.map((file) => [file.path, file]));
const isEditable = (file: SkillFile) => isUtf8Text(file.content);
const linesOf = (text: string) => plainText(text).split('\n');

/** Without what editors differ in: a byte order mark, carriage returns and the last line end. */
const plainText = (text: string) => text.replace(/^\ufeff|\r(?=\n)|\r?\n$/g, '');
