import { isDeepStrictEqual } from 'node:util';
import { type Document, isSeq, parseDocument } from 'yaml';
import { scheduleIn } from '../../learn/teach/schedule.ts';
import type { Procedure, TimeTrigger } from '../../skill/procedure.ts';
import { parseProcedure } from '../../skill/procedure-file.ts';
import { badInput } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { inWords } from '../offers/coming-times.ts';
import type { ProcedureForm } from './api.ts';
import { formSteps, writeSteps } from './form-steps.ts';

/** The procedure in the text of a `wonted.yaml`, which may be empty. A fault is bad input. */
export function requireProcedure(yaml: string): Procedure {
  const { procedure, fault } = parseProcedure(yaml);
  if (procedure) return procedure;
  // Whoever fills in a form sees no lines.
  throw badInput((fault ?? '').replace(/^.*?: (?:line \d+[,:] )?/, ''));
}

export function formOf(yaml: string): ProcedureForm {
  const { triggers, parameters, style = {}, checks = [] } = requireProcedure(yaml);
  return {
    keywords: triggers.keywords ?? [],
    times: triggers.times?.map(wordsFor) ?? [],
    inputs: parameters.map(({ name }) => name),
    steps: formSteps(parseDocument(yaml)),
    style: Object.entries(style).map(([key, value]) => ({ key, value })),
    checks: checks.map(({ says, holds = '' }) => ({ says, holds })),
  };
}

/** Writes only the parts that differ, so that all else stays, comments too. */
export function withForm(yaml: string, filledIn: ProcedureForm): string {
  const [before, form] = [formOf(yaml), withoutBlanks(filledIn)];
  if (isDeepStrictEqual(before, form)) return yaml;
  const differs = (part: keyof ProcedureForm) => !isDeepStrictEqual(before[part], form[part]);
  const document: Document = parseDocument(yaml);

  if (differs('keywords')) setList(document, ['triggers', 'keywords'], form.keywords);
  if (differs('times')) {
    const times = timesOf(form.times, requireProcedure(yaml).triggers.times);
    setList(document, ['triggers', 'times'], times);
  }
  const parameters = ({ inputs }: ProcedureForm) => new Map(inputs.map((name) => [name, {}]));
  updateMap(document, 'parameters', parameters(before), parameters(form));
  if (differs('steps')) writeSteps(document, form.steps);
  const style = (it: ProcedureForm) => new Map(it.style.map(({ key, value }) => [key, value]));
  updateMap(document, 'style', style(before), style(form));
  if (differs('checks')) {
    const checks = form.checks.map(({ says, holds }) => ({ says, holds: holds || undefined }));
    setList(document, ['checks'], checks);
  }
  return document.toString({ lineWidth: 0 });
}

/** A row that was added and left empty says nothing. */
function withoutBlanks(form: ProcedureForm): ProcedureForm {
  const isFilled = (text: string) => text.trim() !== '';
  const style = form.style.filter(({ key, value }) => isFilled(key + value));
  if (!style.every(({ key }) => isFilled(key))) {
    throw badInput('Each line of the style needs a key, like tone.');
  }
  return {
    keywords: form.keywords.filter(isFilled),
    times: form.times.filter(isFilled),
    inputs: form.inputs.filter(isFilled),
    steps: form.steps.filter(({ text, kept }) => kept || isFilled(text)),
    style,
    checks: form.checks.filter(({ says, holds }) => isFilled(says + holds)),
  };
}

function setList(document: Document, path: string[], items: unknown[]): void {
  if (items.length === 0) {
    if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  const [old, list] = [document.getIn(path), document.createNode(items)];
  if (isSeq(old)) list.commentBefore = old.commentBefore;
  document.setIn(path, list);
}

type Entries = Map<string, unknown>;

function updateMap(document: Document, name: string, before: Entries, after: Entries): void {
  for (const key of before.keys()) {
    if (!after.has(key)) document.deleteIn([name, key]);
  }
  for (const [key, value] of after) {
    if (!isDeepStrictEqual(before.get(key), value)) document.setIn([name, key], value);
  }
}

/** A time whose words are unchanged keeps what they do not say, such as its window. */
function timesOf(said: string[], earlier: TimeTrigger[] = []): TimeTrigger[] {
  return unique(said).flatMap((words) => {
    const kept = earlier.filter((time) => wordsFor(time) === words);
    if (kept.length > 0) return kept;
    const { time, rest } = scheduleIn(words);
    if (time && !/[\p{L}\p{N}]/u.test(rest)) return [time];
    const advice = 'Write it like "every Friday at 4pm".';
    throw badInput(`The time "${words}" cannot be read. ${advice}`);
  });
}

/** One that cannot be used must still be shown, so that it can be removed. */
function wordsFor(time: TimeTrigger): string {
  try {
    return inWords(time);
  } catch {
    return time.cron ?? '';
  }
}
