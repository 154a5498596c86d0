import type { Status } from '../../episode/episode.ts';
import { isObject, type JsonObject, objectOf, parseOrUndefined, stringOf } from '../json.ts';

/** A tool's output without Codex's wrapping. */
export interface Output {
  output: string;
  /** Missing when the output does not tell. */
  status?: Status;
  /** The id of a process that is still running. */
  process?: string;
}

const HEADER_START = /^(?:Chunk ID|Command|Exit code|Wall time):/;
const HEADER_END = /(?:^|\n)Output:\n?/;
const TRUNCATION = /^(?:Warning: truncated output.*\n)?(?:Total output lines: \d+\n+)?/;
const VERDICTS: [RegExp, Status][] = [
  [/^[^\n]{0,200}rejected by user/, 'refused'],
  [/^(?:Wall time: .*\n)?aborted\b/, 'unknown'],
  [/^(?:apply_patch verification failed|failed to parse function|unsupported call)/, 'blocked'],
  [/^[^\n]{0,200}(?:Rejected\(|rejected:|blocked by policy)/, 'blocked'],
  [/^(?:\w+ failed\b|failed in sandbox|execution error|tool call (?:error|failed))/, 'failed'],
];

export function readOutput(text: string): Output {
  if (text.startsWith('{"output"')) {
    const [result] = processResultsIn(text);
    if (result) return result;
  }
  const end = HEADER_START.test(text) ? HEADER_END.exec(text) : null;
  if (!end) {
    const status = verdictIn(text);
    return { output: withoutTruncationNote(text), ...(status && { status }) };
  }
  const header = text.slice(0, end.index);
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  const process = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  return outputOf(text.slice(end.index + end[0].length), code, process);
}

/** What the host's own error text says about a call. */
export function verdictIn(text: string): Status | undefined {
  const start = text.slice(0, 300);
  return VERDICTS.find(([pattern]) => pattern.test(start))?.[1];
}

/** The results of commands that a script printed as JSON, alone or inside a list or an object. */
export function processResultsIn(text: string): Output[] {
  if (!/"(?:exit_code|session_id)":/.test(text)) return [];
  const printed = withoutTruncationNote(text);
  if (/^[[{]/.test(printed)) return resultsInJson(printed);
  return printed
    .split('\n')
    .filter((line) => line.startsWith('{"chunk_id"'))
    .flatMap(resultsInJson);
}

function resultsInJson(json: string): Output[] {
  const value = parseOrUndefined(json);
  if (value === undefined) return salvage(json);
  const values = isProcessResult(value) ? [value] : Object.values(value ?? {});
  return values.filter(isProcessResult).map((result) => {
    const code = result.exit_code ?? objectOf(result.metadata).exit_code;
    return outputOf(stringOf(result.output), code, result.session_id);
  });
}

/** Codex cuts the middle out of long output, which leaves a result's fields but breaks its JSON. */
function salvage(json: string): Output[] {
  const [fields = '', output] = json.split('"output":"', 2);
  if (output === undefined) return [];
  const numberAt = (name: string) => new RegExp(`"${name}":(-?\\d+)`).exec(fields)?.[1];
  const text = output.replace(/"\}$/, '').replace(/(?:\\r)?\\n/g, '\n');
  return [outputOf(text, numberAt('exit_code'), numberAt('session_id'))];
}

function isProcessResult(value: unknown): value is JsonObject {
  return isObject(value) && ('output' in value || 'exit_code' in value);
}

function outputOf(text: string, code: unknown, process: unknown): Output {
  const output = withoutTruncationNote(text);
  if (code != null) return { output, status: Number(code) === 0 ? 'ok' : 'failed' };
  return process == null ? { output } : { output, status: 'unknown', process: String(process) };
}

const withoutTruncationNote = (text: string) => text.replace(TRUNCATION, '');
