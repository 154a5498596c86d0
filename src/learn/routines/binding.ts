import { firstValue } from '../../recall/plan.ts';
import type { Binding, Scalar } from '../../skill/procedure.ts';
import {
  count,
  groupByEach,
  maxBy,
  mostCommon,
  prevailing,
  share,
  tally,
  unique,
} from '../../text/tally.ts';
import { words } from '../../text/tokens.ts';
import { isOneOff } from '../actions/values.ts';

const LEAST_PRECISION = 0.85;
const LEAST_COVERAGE = 0.15;
const FEWEST_CASES = 3;

/** The value that a slot had in one run, which is undefined if the run left it out. */
export interface Sample {
  value: Scalar | undefined;
  request: string;
  at?: string;
  /** The outputs of the steps before it, by step id. */
  earlier: { step: string; output: string }[];
}

/** Works out where a slot's value comes from. A rule stays only if the samples bear it out. */
export function bindingsOf(samples: readonly Sample[]): Binding[] {
  if (samples.every(({ value }) => value === undefined)) return [];
  const rules = [...dateBindings(samples), requestBinding(samples), choiceBinding(samples)]
    .filter((rule) => holds(rule, samples))
    .sort((a, b) => scoreOf([b], samples).right - scoreOf([a], samples).right);
  const adds = (_: Binding, i: number) =>
    scoreOf(rules.slice(0, i + 1), samples).right > scoreOf(rules.slice(0, i), samples).right;
  const isFrequent = scoreOf(rules, samples).right >= LEAST_COVERAGE * samples.length;
  return isFrequent ? rules.filter(adds) : resultBindings(samples);
}

const same = (a: unknown, b: unknown) => String(a).toLowerCase() === String(b).toLowerCase();

function scoreOf(bindings: Binding[], samples: readonly Sample[]) {
  const given = samples.flatMap(({ value, request, at }) => {
    const found = firstValue(bindings, request, new Date(at ?? 0));
    return found === undefined ? [] : [same(found, value)];
  });
  return { given: given.length, right: count(given, Boolean) };
}

function holds(binding: Binding, samples: readonly Sample[]): boolean {
  const { given, right } = scoreOf([binding], samples);
  return right >= FEWEST_CASES && right >= LEAST_PRECISION * given;
}

/** A log with no times shows what day its agent took it to be only by the dates that it used. */
function dateBindings(samples: readonly Sample[]): Binding[] {
  const values = samples
    .map(({ value }) => String(value))
    .filter((it) => /^\d{4}-\d\d-\d\d/.test(it));
  const time = mostCommon(values.map((value) => value.slice('YYYY-MM-DD'.length)));
  if (time === undefined) return [];
  const isDated = samples.every(({ at }) => at);
  const median = values.toSorted()[Math.floor(values.length / 2)];
  const near = isDated ? undefined : median?.slice(0, 'YYYY-MM'.length);
  return (['first', 'last'] as const).map((which) => ({ from: 'date', which, time, near }));
}

const WORD_BEFORE = /(?:[a-z]+|[\u3400-\u9fff]{1,2})[^a-z\d\u3400-\u9fff]{0,3}$/;
const WORD_AFTER = /^(?: [a-z]+|[^a-z\d ]|$)/;

/** Where the request spells the value out, the words that it comes `after` and `before`. */
function requestBinding(samples: readonly Sample[]): Binding {
  const around = samples.flatMap(({ value, request }) => {
    const text = request.toLowerCase();
    const wanted = String(value ?? '').toLowerCase();
    const at = wanted ? text.indexOf(wanted) : -1;
    if (at < 0) return [];
    const lead = WORD_BEFORE.exec(text.slice(Math.max(0, at - 30), at))?.[0];
    const tail = WORD_AFTER.exec(text.slice(at + wanted.length))?.[0];
    return lead === undefined || tail === undefined ? [] : { lead, tail };
  });
  const recurring = (texts: string[]) => tally(texts).flatMap(([text, n]) => (n > 1 ? text : []));
  const before = recurring(around.map((it) => it.tail));
  const after = recurring(around.map((it) => it.lead)).filter((lead) => {
    const { given, right } = scoreOf([{ from: 'request', after: [lead], before }], samples);
    return right >= LEAST_PRECISION * given;
  });
  return { from: 'request', after, before };
}

/** For each value that recurs, the word of the request that gives it away. */
function choiceBinding(samples: readonly Sample[]): Binding {
  const byWord = groupByEach(
    samples,
    ({ request }) => new Set(words(request).map((word) => word.replace(/'s$/, ''))),
  );
  const telling = [...byWord].flatMap(([phrase, having]) => {
    const values = having.map((sample) => sample.value);
    const value = prevailing(values, 0.9);
    const isSteady = value !== undefined && !isOneOff(String(value));
    // A value that nearly all runs have would go with any word at all.
    const isTelling = share(samples, (sample) => sample.value === value) < 0.7;
    return isSteady && isTelling && having.length >= FEWEST_CASES
      ? { phrase, value, times: having.length }
      : [];
  });
  const best = unique(telling.map(({ value }) => value)).flatMap((value) => {
    const own = telling.filter((choice) => choice.value === value);
    const choice = maxBy(own, (it) => it.times + (String(value).includes(it.phrase) ? 0.5 : 0));
    return choice ? { phrase: choice.phrase, value } : [];
  });
  return { from: 'choice', choices: best };
}

function resultBindings(samples: readonly Sample[]): Binding[] {
  const sources = samples.flatMap(({ value, earlier }) => {
    const wanted = String(value ?? '');
    const source = wanted.length > 2 && earlier.findLast(({ output }) => output.includes(wanted));
    if (!source) return [];
    const lead = source.output.slice(0, source.output.indexOf(wanted)).slice(-60);
    return { step: source.step, field: /"(\w+)":\s*"?$/.exec(lead)?.[1] };
  });
  const step = mostCommon(sources.map((source) => source.step));
  const fields = sources.filter((source) => source.step === step).map((source) => source.field);
  if (!step || fields.length < Math.max(FEWEST_CASES, samples.length / 2)) return [];
  return [{ from: 'result', step, field: prevailing(fields, 0.5) }];
}
