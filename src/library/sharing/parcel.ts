import { withField } from '../../skill/compose.ts';
import {
  isText,
  PROCEDURE_FILE,
  SKILL_FILE,
  skillFileName,
  skillText,
  textIn,
} from '../../skill/files.ts';
import { parseSkillText } from '../../skill/parse.ts';
import { procedureYaml } from '../../skill/procedure/write.ts';
import type { Procedure } from '../../skill/procedure.ts';
import { BLOCK_END, BLOCK_START } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { Version } from '../../store/versions.ts';
import { isUtf8Text } from '../../text/file.ts';
import { newLines } from '../../text/new-lines.ts';
import { maskPrivate } from '../../text/private.ts';
import { redactButExamples } from '../../text/redact.ts';
import { groupBy } from '../../text/tally.ts';
import { isLitter } from '../publishing/edits.ts';
import type { ExportReport } from './api.ts';
import { evidenceIn, withoutTraces } from './traces.ts';

export interface Parcel extends Pick<ExportReport, 'leftOut' | 'redacted'> {
  files: SkillFile[];
}

const FOLDERS = /^(?:scripts|references?|resources|assets|templates|examples|tests|agents)\//;
const TOP_FILES = /^(?:skill\.md|wonted\.yaml|(?:licen[cs]e|notice|copying)(?:\.\w+)?)$/i;
const KEY_FILES = [
  /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)$/i,
  /(?:^|\/)(?:secrets?|credentials?|token)\.(?:json|ya?ml|toml|ini|txt)$/i,
  /\.(?:env|pem|key|p12|pfx|jks|tfvars)$/i,
];

const isSafe = ({ path }: SkillFile) => !isLitter(path) && !KEY_FILES.some((it) => it.test(path));

/**
 * What may leave of a version. `pastEvidence` has the lines of evidence that the miner ever wrote
 * in it, so none for a skill that a person wrote.
 */
export function parcelOf(
  name: string,
  version: Pick<Version, 'files' | 'procedure'>,
  pastEvidence: string[],
  keep: string[] = [],
): Parcel {
  const evidence = [...pastEvidence, ...evidenceIn(skillText(version.files) ?? '')];
  const parcel: Parcel = { files: [], leftOut: [], redacted: [] };
  const leaveOut = ({ path }: SkillFile, cause: string) => parcel.leftOut.push({ path, cause });
  const allowed = allowedAmong(version.files.filter(isSafe));

  function pack(file: SkillFile): void {
    if (keep.includes(file.path)) parcel.files.push(file);
    else packRedacted(parcel, file);
  }

  for (const file of version.files) {
    if (!isSafe(file)) leaveOut(file, 'it is hidden, or may hold a key');
    else if (!allowed.has(file)) leaveOut(file, 'the skill does not name it');
    else if (skillFileName([file.path])) pack(sharedSkillFile(file, name, evidence));
    else if (file.path === PROCEDURE_FILE && evidence.length > 0) {
      const steps = learnedSteps(version.procedure);
      if (steps) pack(steps);
      else leaveOut(file, 'it tells of your own work');
    } else pack(file);
  }
  parcel.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return parcel;
}

/** The usual places, and each file or folder at the top that an allowed file names. */
function allowedAmong(files: SkillFile[]): Set<SkillFile> {
  const allowed = new Set(files.filter(({ path }) => FOLDERS.test(path) || TOP_FILES.test(path)));
  const others = files.filter((file) => !allowed.has(file));
  const unnamed = groupBy(others, topOf);
  // A set also visits what is added to it meanwhile.
  for (const file of allowed) {
    if (unnamed.size === 0) break;
    const text = isText(file) ? textIn(file) : '';
    for (const [top, inside] of unnamed) {
      if (!isNamedIn(text, top)) continue;
      unnamed.delete(top);
      for (const other of inside) allowed.add(other);
    }
  }
  return allowed;
}

/** A folder keeps its slash. */
const topOf = ({ path }: SkillFile) => path.replace(/\/.*/s, '/');

/** By its path, or as Python names a module. */
function isNamedIn(text: string, top: string): boolean {
  const module = top.replace(/\.py$|\/$/, '');
  const names = [top, `import ${module}`, `from ${module} import`, `from ${module}.`];
  return names.some((name) => text.includes(name));
}

function sharedSkillFile(file: SkillFile, name: string, evidence: string[]): SkillFile {
  const text = textIn(file);
  const unwanted = [BLOCK_START, BLOCK_END, ...evidence];
  const lines = text.split('\n').filter((line) => !unwanted.includes(line.trimEnd()));
  let shared = lines.join('\n');
  if (evidence.length > 0) shared = `${withoutTraces(shared).trimEnd()}\n`;
  if (parseSkillText(text, name).name !== name) shared = withField(shared, 'name', name);
  return shared === text ? file : { path: SKILL_FILE, content: Buffer.from(shared) };
}

/** Its steps may go. How the user asks for it, when, and with which values, is their own. */
function learnedSteps(procedure?: Procedure): SkillFile | undefined {
  if (!procedure?.steps.length) return undefined;
  const text = procedureYaml(withoutHabits(procedure));
  if (maskPrivate(text) !== text) return undefined;
  return { path: PROCEDURE_FILE, content: Buffer.from(text) };
}

function withoutHabits({ format, steps, checks, uses, ...procedure }: Procedure): Procedure {
  const parameters = procedure.parameters.map(({ name, type, bindings = [] }) => {
    const fromSteps = bindings.filter(({ from }) => from === 'result');
    return { name, type, bindings: fromSteps.length > 0 ? fromSteps : undefined };
  });
  const { events = [] } = procedure.triggers;
  const triggers = events.length > 0 ? { events } : {};
  return { format, scope: 'global', triggers, parameters, steps, checks, uses };
}

function packRedacted(parcel: Parcel, file: SkillFile): void {
  const { path } = file;
  const isEditable = isUtf8Text(file.content);
  const text = Buffer.from(file.content).toString(isEditable ? 'utf8' : 'latin1');
  const clean = redactButExamples(text);
  if (clean === text) parcel.files.push(file);
  else if (!isEditable) parcel.leftOut.push({ path, cause: 'it holds a secret' });
  else {
    parcel.files.push({ ...file, content: Buffer.from(clean) });
    parcel.redacted = parcel.redacted.concat(changedLines(path, text, clean));
  }
}

export function changedLines(path: string, text: string, clean: string): Parcel['redacted'] {
  return newLines(clean, text).map((line) => ({ path, line: line.trim() }));
}
