import { type Document, isMap, isScalar, isSeq, type YAMLMap } from 'yaml';
import { joinLine } from '../../skill/procedure/command-line.ts';
import { STEP_KEYS } from '../../skill/procedure/schema.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import { parseText } from '../../skill/procedure/values.ts';
import { badInput } from '../../text/error.ts';
import type { FormStep } from './api.ts';

const INNER_STEPS = ['then', 'else', 'do', 'means'];
const PLACE_AS_ID = /\bstep-\d+\b/;

/** The top-level steps of a valid `wonted.yaml`. */
export function formSteps(document: Document): FormStep[] {
  return stepsIn(document.get('steps')).map((step, place) => {
    const kind = STEP_KEYS.find((key) => step.has(key)) ?? '';
    const keys = step.items
      .map(({ key }) => String(key))
      .filter((key) => key !== kind && key !== 'optional');
    const optional = step.get('optional') === true;
    return { kind, text: textOf(step.get(kind, true)), optional, kept: { place, keys } };
  });
}

/** A step that was there keeps its own node, and so all that the form does not show. */
export function writeSteps(document: Document, steps: FormStep[]): void {
  const list = document.get('steps');
  const [nodes, shown] = [stepsIn(list), formSteps(document)];
  // A step without an id is known by its place, which may now change.
  const pinned = PLACE_AS_ID.test(document.toString()) ? pinIds(nodes) : undefined;

  const written = steps.map(({ kind, text, optional, kept }) => {
    const node = kept ? nodes[kept.place] : document.createNode({});
    const before = kept && shown[kept.place];
    if (!isMap(node) || (before && before.kind !== kind)) {
      throw badInput('The form has a step that its version does not have.');
    }
    if (text !== before?.text) node.set(kind, document.createNode(text));
    if (optional) node.set('optional', true);
    else node.delete('optional');
    if (!kept && pinned) node.set('id', freeId(pinned));
    return node;
  });
  if (isSeq(list)) list.items = written;
  else document.set('steps', document.createNode(written));
}

function stepsIn(list: unknown): YAMLMap[] {
  return isSeq(list) ? list.items.filter((item) => isMap(item)) : [];
}

/** As it was typed: `1.10` is no number here. */
function textOf(node: unknown): string {
  if (isSeq(node)) return joinLine(node.items.map((word) => parseText(textOf(word))));
  return isScalar(node) ? (node.source ?? String(node.value)) : '';
}

/** Writes down the id of each step, and returns them all. */
function pinIds(steps: YAMLMap[]): Set<unknown> {
  const all = steps.flatMap(withInnerSteps);
  for (const [index, step] of all.entries()) {
    if (!step.has('id')) step.set('id', stepId(index));
  }
  return new Set(all.map((step) => step.get('id')));
}

function withInnerSteps(step: YAMLMap): YAMLMap[] {
  return [step, ...INNER_STEPS.flatMap((key) => stepsIn(step.get(key))).flatMap(withInnerSteps)];
}

function freeId(taken: Set<unknown>): string {
  let index = taken.size;
  while (taken.has(stepId(index))) index++;
  taken.add(stepId(index));
  return stepId(index);
}
