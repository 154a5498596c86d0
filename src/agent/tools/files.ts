import { isUtf8 } from 'node:buffer';
import { accessSync, constants, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../../store/replace-file.ts';
import { inMegabytes, LIMITS } from '../../text/limits.ts';
import { REDACTED } from '../../text/redact.ts';
import { requireApproval } from './approval.ts';
import { boundsOf, mayRead, mayWrite, resolvePath } from './bounds.ts';
import { defineTool } from './define.ts';
import { pageOf } from './page.ts';
import { replaceOnce } from './replace-once.ts';
import type { Surroundings, Toolbox } from './tool.ts';
import { marksIn, unveil, veil } from './veil.ts';

export async function fileTools(surroundings: Surroundings): Promise<Toolbox> {
  const bounds = boundsOf(surroundings);

  async function allowedPath(verb: 'read' | 'write' | 'edit', given: string): Promise<string> {
    const path = resolvePath(surroundings, given);
    const isInBounds = verb === 'read' ? mayRead(bounds, path) : mayWrite(bounds, path);
    const target = `${verb} ${path}`;
    if (!isInBounds) await requireApproval(surroundings, { need: 'outside', target });

    const found = statSync(path, { throwIfNoEntry: false });
    if (!found && verb !== 'write') throw new Error(`There is no ${given}.`);
    const isFit = !found || found.isFile() || (verb === 'read' && found.isDirectory());
    if (!isFit) throw new Error(`${given} is not a plain file.`);
    return path;
  }

  const read = defineTool({
    name: 'read_file',
    description: 'Read a text file, or list a folder. A long one comes in pages.',
    input: z.object({ path: z.string(), from_line: z.optional(z.number()) }),
    isRepeatable: true,
    call: async ({ path, from_line = 1 }, signal) =>
      pageOf(await allowedPath('read', path), from_line, signal),
  });
  const write = defineTool({
    name: 'write_file',
    description: 'Create a file, or replace all of it.',
    input: z.object({ path: z.string(), content: z.string() }),
    isRepeatable: false,
    async call({ path, content }) {
      const file = await allowedPath('write', path);
      requireNoLoss(file, content);
      save(file, content);
      return `Wrote ${path}.`;
    },
  });
  const edit = defineTool({
    name: 'edit_file',
    description: 'Replace old_text with new_text. old_text must be in the file exactly once.',
    input: z.object({
      path: z.string(),
      old_text: z.string().check(z.minLength(1)),
      new_text: z.string(),
    }),
    isRepeatable: false,
    keepsSecrets: true,
    async call({ path, old_text, new_text }) {
      const file = await allowedPath('edit', path);
      save(file, edited(textToEdit(file), old_text, new_text));
      return `Edited ${path}.`;
    },
  });
  return { tools: [read, write, edit] };
}

function save(path: string, content: string): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old) {
    // A rename would replace even a file that is marked read-only.
    accessSync(path, constants.W_OK);
    replaceFile(path, content, { mode: old.mode, flush: true });
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: 'wx' });
  }
}

/** The model cannot write again what it was not shown. */
function requireNoLoss(path: string, content: string): void {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (!size || size > LIMITS.editedFile) return;
  const { values } = veil(readFileSync(path, 'utf8'));
  if (values.every((value) => value === REDACTED || content.includes(value))) return;
  throw new Error('It holds values that are hidden from you, and would be lost. Use edit_file.');
}

function edited(text: string, old: string, replacement: string): string {
  if (marksIn(old + replacement) === 0) return replaceOnce(text, old, replacement);
  // Of two, each could end up with the other's value.
  if (marksIn(old) !== 1 || marksIn(replacement) !== 1) {
    throw new Error(`An edit may take in one ${REDACTED}, in both old_text and new_text.`);
  }
  const { shown, values } = veil(text);
  if (unveil({ shown, values }) !== text) throw new Error(`Edit only the text around ${REDACTED}.`);
  return unveil({ shown: replaceOnce(shown, old, replacement), values });
}

function textToEdit(path: string): string {
  if (statSync(path).size > LIMITS.editedFile) {
    throw new Error(`It is over ${inMegabytes(LIMITS.editedFile)}. Use the shell.`);
  }
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Error('It is not UTF-8 text, so an edit would damage it.');
  return bytes.toString();
}
