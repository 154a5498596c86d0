import {
  type Document,
  type ErrorCode,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { messageOf } from '../text/error.ts';
import { asTyped } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';
import { misnamedProcedure, PROCEDURE_FILE } from './files.ts';
import { Mistake, type Path } from './procedure/mistake.ts';
import { procedureFrom } from './procedure/read.ts';
import type { Procedure } from './procedure.ts';
import type { SkillFile } from './skill.ts';

const TOO_DEEP = 'it nests too deeply, or an alias holds itself';
const PLAIN_CAUSES: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY:
    'a text with ": " in it needs quotes around all of it, or a key is indented too far',
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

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
  if (text !== '') return parseProcedure(text);
  const fault = misnamedProcedure(files.map(({ path }) => path));
  return fault ? { fault } : {};
}

export function parseProcedure(saved: string): Reading {
  const ignored = (cause: string) => ({ fault: `${PROCEDURE_FILE} is not followed: ${cause}` });
  if (saved.length > LIMITS.procedureCharacters) {
    return ignored(`it has more than ${LIMITS.procedureCharacters} characters`);
  }
  const text = asTyped(saved);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, logLevel: 'error', prettyErrors: false });
  const lineAt = (offset: number) => `line ${lineCounter.linePos(offset).line}`;

  const [syntax] = document.errors;
  if (syntax) {
    const cause = PLAIN_CAUSES[syntax.code] ?? syntax.message;
    return ignored(`${lineAt(syntax.pos[0])}: ${cause}`);
  }
  try {
    keepTextAsTyped(document);
    return { procedure: procedureFrom(document.toJS() ?? {}) };
  } catch (error) {
    if (error instanceof RangeError) return ignored(TOO_DEEP);
    if (!(error instanceof Mistake)) return ignored(messageOf(error));
    const keys = error.path.filter((key) => typeof key === 'string').join('.');
    const place = [lineAt(offsetOf(document, error.path)), keys].filter(Boolean).join(', ');
    return ignored(`${place}: ${error.message}`);
  }
}

/** YAML reads `1.10` and `007` as numbers, but a command or a text must get them as they stand. */
function keepTextAsTyped(document: Document): void {
  visit(document, {
    Map(_, map) {
      const keys = map.get('type') === 'string' ? ['default'] : ['run', 'output'];
      const nodes = keys.map((key): unknown => map.get(key, true));
      for (const node of nodes.flatMap((it) => (isSeq(it) ? it.items : [it]))) {
        if (isScalar(node) && node.value !== null) node.value = node.source;
      }
    },
    // A tool's arguments keep their types, whatever they are called.
    Pair: (_, { key }) => (isScalar(key) && key.value === 'with' ? visit.SKIP : undefined),
  });
}

/** What is missing is placed at that which should hold it. */
function offsetOf(document: Document, path: Path): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}
