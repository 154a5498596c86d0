import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { Place } from './declaration.ts';
import type { Editor } from './editor.ts';
import { appendLines, splice } from './splice.ts';

// The library's own `modify` reformats the lines around an edit, and drops comments beside it.

export const json: Editor = {
  parse(text) {
    const tree = treeOf(text);
    return tree && getNodeValue(tree);
  },

  set(given, place, value) {
    const text = treeOf(given) ? given : appendLines(given, '{}\n');
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const newLine = (depth: number) => `\n${unit.repeat(depth)}`;
    const printed = JSON.stringify(value, null, unit).replaceAll('\n', newLine(place.length));
    const old = nodeAt(text, place);
    if (old) return splice(text, old.offset, endOf(old), printed);

    const parent = nodeAt(text, place.slice(0, -1));
    if (!parent) throw new Error(`it has no place for ${place.join('.')}`);
    const key = parent.type === 'object' ? `${JSON.stringify(place.at(-1))}: ` : '';
    const close = endOf(parent) - 1;
    const at = text.slice(0, close).trimEnd().length;
    const closing = text.slice(at, close).includes('\n') ? '' : newLine(place.length - 1);
    const added = splice(text, at, at, newLine(place.length) + key + printed + closing);

    const last = parent.children?.at(-1);
    const needsComma = last && commaAfter(text, last) === undefined;
    return needsComma ? splice(added, endOf(last), endOf(last), ',') : added;
  },

  remove(text, place) {
    const node = nodeAt(text, place);
    const member = node?.parent?.type === 'property' ? node.parent : node;
    if (!member) return text;
    const start = text.slice(0, member.offset).trimEnd().length;
    const own = commaAfter(text, member);
    if (own !== undefined) return splice(splice(text, own, own + 1), start, endOf(member));

    const previous = member.parent?.children?.at(-2);
    const comma = previous && commaAfter(text, previous);
    const cut = splice(text, start, endOf(member));
    return comma === undefined ? cut : splice(cut, comma, comma + 1);
  },
};

/** A text of nothing but comments has no tree. */
function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return tree;
  const line = text.slice(0, first.offset).split('\n').length;
  throw new Error(`it is not valid JSON: ${printParseErrorCode(first.error)} on line ${line}`);
}

function nodeAt(text: string, place: Place): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, place);
}

const endOf = ({ offset, length }: Node) => offset + length;

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
