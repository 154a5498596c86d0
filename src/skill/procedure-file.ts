import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import { PROCEDURE_FILE } from './files.ts';
import { Mistake, type Path } from './procedure/mistake.ts';
import { procedureFrom } from './procedure/read.ts';
import type { Procedure } from './procedure.ts';
import type { SkillFile } from './skill.ts';

const MAX_LENGTH = 100_000;

export interface Reading {
  procedure?: Procedure;
  /** What is wrong, and on which line. */
  fault?: string;
}

export function procedureText(files: SkillFile[]): string {
  return new TextDecoder().decode(files.find(({ path }) => path === PROCEDURE_FILE)?.content);
}

/** The file is kept whatever it holds, but only a valid procedure is followed. */
export function readProcedure(files: SkillFile[]): Reading {
  const text = procedureText(files);
  return text === '' ? {} : parseProcedure(text);
}

export function parseProcedure(text: string): Reading {
  const ignored = (cause: string) => ({ fault: `${PROCEDURE_FILE} is not followed: ${cause}` });
  if (text.length > MAX_LENGTH) return ignored(`it has more than ${MAX_LENGTH} characters`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, logLevel: 'error', prettyErrors: false });
  const lineAt = (offset: number) => `line ${lineCounter.linePos(offset).line}`;

  const [syntax] = document.errors;
  if (syntax) return ignored(`${lineAt(syntax.pos[0])}: ${syntax.message}`);
  try {
    return { procedure: procedureFrom(document.toJS() ?? {}) };
  } catch (error) {
    if (!(error instanceof Mistake)) return ignored((error as Error).message);
    const keys = error.path.filter((key) => typeof key === 'string').join('.');
    const place = [lineAt(offsetOf(document, error.path)), keys].filter(Boolean).join(', ');
    return ignored(`${place}: ${error.message}`);
  }
}

/** What is missing is placed at that which should hold it. */
function offsetOf(document: Document, path: Path): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}
