import type { TestReport } from '../../skill/code.ts';
import { endsOf } from '../../text/excerpt.ts';
import type { NewNote } from '../notes/notes.ts';

const MAX_TRACE_LENGTH = 2000;

/** The note that tests leave behind, if they failed. */
export function failureNotes(version: number, tests?: TestReport): NewNote[] {
  if (tests?.status !== 'failed') return [];
  const trace = endsOf(tests.trace, MAX_TRACE_LENGTH);
  return [{ origin: 'tests', text: `Version ${version} failed its tests.\n${trace}` }];
}
