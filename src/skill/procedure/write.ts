import { stringify } from 'yaml';
import { slashLine } from '../command-text.ts';
import type { Parameter, Procedure, Step, Value } from '../procedure.ts';
import { joinLine } from './command-line.ts';
import { allSteps, stepId } from './steps.ts';
import { mapTexts, sourceOf } from './values.ts';

/** The `wonted.yaml` that reads back as this procedure, with all defaults left out. */
export function procedureYaml(procedure: Procedure): string {
  const { triggers, parameters, steps } = procedure;
  const named = new Set(allSteps(steps).filter(({ id }, index) => id !== stepId(index)));
  const written = {
    ...procedure,
    triggers: unlessEmpty(triggers),
    parameters: unlessEmpty(Object.fromEntries(parameters.map(writtenParameter))),
    steps: unlessEmpty(writtenSteps(steps, named)),
  };
  return stringify(written, { aliasDuplicateObjects: false, lineWidth: 0 });
}

function writtenParameter({ name, default: usual, bindings = [], ...rest }: Parameter) {
  const value = usual === undefined ? undefined : writtenValue(usual);
  return [name, { ...rest, default: value, bindings: unlessEmpty(bindings) }];
}

function writtenSteps(steps: Step[], named: Set<Step>): object[] {
  return steps.map((step) => ({
    id: named.has(step) ? step.id : undefined,
    ...bodyOf(step, (inner) => writtenSteps(inner, named)),
    optional: step.optional,
    repeats: step.repeats,
  }));
}

function bodyOf(step: Step, inner: (steps: Step[]) => object[]): object {
  switch (step.kind) {
    case 'shell': {
      const { words, folder, input, parse } = step;
      return { run: joinLine(words), folder, input: input && sourceOf(input), parse };
    }
    case 'tool':
      return { tool: step.tool, with: writtenArguments(step.args) };
    case 'skill':
      return {
        skill: step.name,
        with: writtenArguments(step.args),
        means: step.steps && inner(step.steps),
      };
    case 'model':
      return { model: sourceOf(step.prompt), returns: step.returns };
    case 'decision':
      return {
        if: step.condition,
        // biome-ignore lint/suspicious/noThenProperty: it is the format's word, and no function
        then: inner(step.steps),
        else: unlessEmpty(inner(step.otherwise)),
      };
    case 'loop':
      return { each: step.list, as: step.item, do: inner(step.steps) };
    case 'output':
      return { output: sourceOf(step.text) };
    case 'edit':
      return { edit: step.path };
    case 'slash':
      return { slash: slashLine(step) };
  }
}

const writtenValue = (value: Value) => mapTexts(value, sourceOf);
const writtenArguments = (map: Record<string, Value>) => unlessEmpty(map) && writtenValue({ map });
const unlessEmpty = (parts: object) => (Object.keys(parts).length > 0 ? parts : undefined);
