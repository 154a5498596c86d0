import { type AnyNode, type CallExpression, parse } from 'acorn';
import { isObject, type JsonObject, objectOf, parseOrUndefined } from '../json.ts';

export interface NamedCall {
  name: string;
  args: JsonObject;
}

type Scope = Map<string, unknown>;

/** Stands for a value that is known only when the script runs. */
const UNKNOWN = '$value';
const FIRST_CALL = /^(?:const|let)\b[\w {},.]{1,80}= ?await tools\.(\w+)\((?=\{)/;
const STRING_OR_KEY = /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(\w+)(?=:)/g;
const MAX_STEPS = 20_000;
const MAX_TEXT = 2 ** 20;

/** The `tools.NAME(…)` calls of a script, with the arguments that are plain to see. Nothing runs. */
export function callsInScript(source: string): NamedCall[] {
  const only = onlyCallIn(source);
  return only ? [only] : parsedCalls(source);
}

function parsedCalls(source: string): NamedCall[] {
  const calls: NamedCall[] = [];
  const scope: Scope = new Map();
  let steps = 0;

  function visit(node: AnyNode): void {
    if (++steps > MAX_STEPS) return;
    const loop = loopAt(node, scope);
    if (loop) {
      for (const item of loop.items) {
        bind(loop.variable, item, scope);
        visit(loop.body);
      }
      return;
    }
    const name = node.type === 'CallExpression' ? toolName(node) : undefined;
    if (name && node.type === 'CallExpression') {
      const input = evaluate(node.arguments[0], scope);
      calls.push({ name, args: typeof input === 'string' ? { input } : objectOf(input) });
      return;
    }
    for (const field of Object.values(node)) visitField(field);
    if (node.type === 'VariableDeclarator') bind(node.id, evaluate(node.init, scope), scope);
  }

  function visitField(field: unknown): void {
    if (Array.isArray(field)) field.forEach(visitField);
    else if (isNode(field)) visit(field);
  }

  const program = parseScript(source);
  if (program) visit(program);
  return calls;
}

/** Most scripts are one call whose arguments are JSON but for bare keys, and need no parser. */
function onlyCallIn(source: string): NamedCall | undefined {
  const [opening, name] = FIRST_CALL.exec(source) ?? [];
  if (!opening || !name || source.includes('tools.', opening.length)) return undefined;
  const json = source
    .slice(opening.length, source.indexOf('})', opening.length) + 1)
    .replace(STRING_OR_KEY, (token, key?: string) => (key ? `"${key}"` : token));
  const args = parseOrUndefined(json);
  return isObject(args) ? { name, args } : undefined;
}

/** A script that does not parse never ran. */
function parseScript(source: string): AnyNode | undefined {
  try {
    return parse(source, {
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    });
  } catch {
    return undefined;
  }
}

function isNode(value: unknown): value is AnyNode {
  return isObject(value) && typeof value.type === 'string';
}

function toolName({ callee }: CallExpression): string | undefined {
  if (callee.type !== 'MemberExpression' || nameOf(callee.object) !== 'tools') return undefined;
  return nameOf(callee.property);
}

function nameOf(node: AnyNode): string | undefined {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'Literal' ? String(node.value) : undefined;
}

/** `for (const x of list)` or `list.map((x) => …)`, over a list that is known. */
function loopAt(node: AnyNode, scope: Scope) {
  if (node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration') {
    const items = evaluate(node.right, scope);
    const variable = node.left.declarations[0]?.id;
    return Array.isArray(items) ? { items, variable, body: node.body } : undefined;
  }
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const [callback] = node.arguments;
  if (callback?.type !== 'ArrowFunctionExpression') return undefined;
  const items = evaluate(node.callee.object, scope);
  const variable = callback.params[0];
  return Array.isArray(items) ? { items, variable, body: callback.body } : undefined;
}

function bind(pattern: AnyNode | null | undefined, value: unknown, scope: Scope): void {
  if (pattern?.type === 'Identifier') scope.set(pattern.name, value);
  if (pattern?.type !== 'ArrayPattern') return;
  for (const [index, element] of pattern.elements.entries()) {
    bind(element, Array.isArray(value) ? value[index] : undefined, scope);
  }
}

function evaluate(node: AnyNode | null | undefined, scope: Scope): unknown {
  const valueAt = (child: AnyNode | null | undefined) => evaluate(child, scope);
  switch (node?.type) {
    case 'Literal':
      return node.regex || node.bigint ? node.raw : node.value;
    case 'Identifier':
      return scope.get(node.name);
    case 'ArrayExpression':
      return node.elements.map(valueAt);
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) =>
          property.type === 'Property' ? [[nameOf(property.key), valueAt(property.value)]] : [],
        ),
      );
    case 'MemberExpression':
      return new Map(Object.entries(objectOf(valueAt(node.object)))).get(
        nameOf(node.property) ?? '',
      );
    case 'TemplateLiteral':
      return joined(
        node.quasis.flatMap(({ value, tail }, at) =>
          tail ? [value.cooked] : [value.cooked, valueAt(node.expressions[at])],
        ),
      );
    case 'TaggedTemplateExpression':
      return node.quasi.quasis.map(({ value }) => value.raw).join(UNKNOWN);
    case 'BinaryExpression':
      return node.operator === '+' ? joined([valueAt(node.left), valueAt(node.right)]) : undefined;
    case 'CallExpression':
      return evaluateCall(node, scope);
    default:
      return undefined;
  }
}

/** The two calls by which scripts put a command together: `list.join` and `JSON.stringify`. */
function evaluateCall({ callee, arguments: args }: CallExpression, scope: Scope): unknown {
  if (callee.type !== 'MemberExpression') return undefined;
  const method = nameOf(callee.property);
  const argument = evaluate(args[0], scope);
  if (method === 'stringify') return JSON.stringify(joined([argument]));
  const list = method === 'join' ? evaluate(callee.object, scope) : undefined;
  return Array.isArray(list)
    ? joined(list, typeof argument === 'string' ? argument : ',')
    : undefined;
}

function joined(values: unknown[], separator = ''): string {
  const isPlain = (value: unknown) => typeof value === 'string' || typeof value === 'number';
  return values
    .map((value) => (isPlain(value) ? value : UNKNOWN))
    .join(separator)
    .slice(0, MAX_TEXT);
}
