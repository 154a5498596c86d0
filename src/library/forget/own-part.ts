import { withField } from '../../skill/compose.ts';
import { isText, PROCEDURE_FILE, skillFileName, textIn } from '../../skill/files.ts';
import { parseSkill, parseSkillText } from '../../skill/parse.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { EditedProposal, Line } from '../../skill/proposal.ts';
import { BLOCK_END, BLOCK_START, findBlock } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { hasHeldUpdate } from '../states.ts';
import type { Loss } from './loss.ts';
import {
  holdsAny,
  isByMachine,
  isMergeWith,
  lostLines,
  type Past,
  tellingLines,
  textsOf,
} from './tainted.ts';

const PLAIN_NAME = 'kept-skill';
const PLAIN_DESCRIPTION = 'What you wrote of a skill whose source was forgotten.';
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])/;

/** A person added or edited it, so not all of it can be learned again. */
export const hasOwnPart = ({ versions }: Past) =>
  versions.some((version) => !isByMachine(version) && !version.restores);

/** Its latest text, without what came from the forgotten work, as the start of a new skill. */
export function ownPartOf(past: Past, loss: Loss, tainted: Past[]): EditedProposal {
  const { skill, versions } = past;
  const isEditHeld = hasHeldUpdate(skill) && skill.held?.origin === 'edited' && !skill.held.absorbs;
  const number = isEditHeld ? skill.lastVersion : skill.version;
  const latest = versions.find((version) => version.number === number)?.files ?? [];
  const sieve = sieveOf(past, loss, tainted);

  const name = sieve.isTaken(skill.name) ? PLAIN_NAME : skill.name;
  const files = latest.flatMap((file) => sifted(file, name, sieve));
  return {
    origin: 'edited',
    action: 'write',
    reason: 'what was left of it after forgetting',
    name,
    description: parseSkill(files, name).description,
    files,
    procedure: readProcedure(files).procedure,
    takesOver: true,
    needsApproval: isEditHeld ? 'an edit of it was waiting for review' : undefined,
  };
}

/** Where the learned lines that stay came from, so that a later `forget` can still find them. */
export function keptLines({ skill }: Past, { files }: EditedProposal, loss: Loss): Line[] {
  const texts = files.filter(isText).map(textIn);
  return skill.lines
    .filter(({ text }) => holdsAny(texts, [text]))
    .map(({ text, episodes }) => ({
      text,
      episodes: episodes.filter((id) => !loss.includes(id, skill.project)),
    }));
}

interface Sieve {
  /** It has a word that a machine brought into the skill from the forgotten work. */
  isTaken(text: string): boolean;
  /** It is, or holds, a line that a machine wrote from there. */
  isLost(line: string): boolean;
}

function sieveOf(past: Past, loss: Loss, tainted: Past[]): Sieve {
  const { skill, versions } = past;
  const merged = tainted.filter((other) => versions.some((it) => isMergeWith(it.reason, other)));
  const own = [past, ...merged].flatMap((it) => lostLines(it, loss));
  const lost = [...own, ...tellingLines(tainted, loss)];
  const added = versions.filter(({ author }) => author === 'added').flatMap(textsOf);
  const written = [...versions.filter(isByMachine).flatMap(textsOf), ...mergedIn(past, merged)];
  const theirs = new Set(loss.echoesIn(added));
  const taken = new Set(loss.echoesIn([written, lost]).filter((word) => !theirs.has(word)));
  const quote = skill.evidence?.quote;
  const lostQuotes = quote && holdsAny(lost, [quote]) ? [quote] : [];
  const machineLines = new Set(written.flatMap((text) => text.split(/\r?\n/)));

  const isTaken = (text: string) =>
    holdsAny([text], lostQuotes) || loss.echoesIn(text).some((word) => taken.has(word));
  return {
    isTaken,
    isLost: (line) => holdsAny([line], lost) || (machineLines.has(line.trimEnd()) && isTaken(line)),
  };
}

/** The lines that its merges with these skills brought. */
function mergedIn({ versions }: Past, merged: Past[]): string[] {
  const linesOf = (number?: number) =>
    versions
      .filter((version) => version.number === number)
      .flatMap(textsOf)
      .flatMap((text) => text.split(/\r?\n/));
  return versions
    .filter(({ reason }) => merged.some((other) => isMergeWith(reason, other)))
    .flatMap(({ number, basedOn }) => {
      const earlier = new Set(linesOf(basedOn));
      return linesOf(number).filter((line) => !earlier.has(line));
    });
}

function sifted(file: SkillFile, name: string, sieve: Sieve): SkillFile[] {
  if (!isText(file)) return [file];
  const text = textIn(file);
  // A procedure that lacked a line would do something else.
  if (file.path === PROCEDURE_FILE) return sieve.isTaken(text) ? [] : [file];
  const kept = skillFileName([file.path])
    ? siftedSkillText(text, name, sieve)
    : without(text, sieve.isLost);
  return [kept === text ? file : { ...file, content: Buffer.from(kept) }];
}

/** In the block, a line that the user reworded may still have its source's words. */
function siftedSkillText(text: string, name: string, { isTaken, isLost }: Sieve): string {
  const { name: oldName, description } = parseSkillText(text, name);
  const sentences = description.split(SENTENCE_END).filter((sentence) => !isTaken(sentence));
  const shorter = sentences.join(' ') || PLAIN_DESCRIPTION;
  let kept = isTaken(description) ? withField(text, 'description', shorter) : text;
  if (isTaken(oldName)) kept = withField(kept, 'name', name);
  const block = findBlock(kept);
  if (block) kept = block.before + without(block.inside, isTaken) + block.after;
  const isFrame = (line: string) =>
    /^(?:name|description):/.test(line) || holdsAny([line], [BLOCK_START, BLOCK_END]);
  return without(kept, (line) => !isFrame(line) && isLost(line));
}

function without(text: string, goes: (line: string) => boolean): string {
  return text
    .split('\n')
    .filter((line) => !goes(line))
    .join('\n');
}
