import { type Document, isCollection, isMap, isNode, isScalar, parseDocument } from 'yaml';
import type { Place } from './declaration.ts';
import type { Editor } from './editor.ts';
import { appendLines, splice } from './splice.ts';

export const yaml: Editor = {
  parse: (text) => documentOf(text).toJS(),

  set: (text, place, value) =>
    editSection(text, place, (document) => {
      const parent = document.getIn(place.slice(0, -1));
      if (isCollection(parent) && parent.items.length === 0) parent.flow = false;
      document.setIn(place, document.createNode(value));
    }),

  remove: (text, place) => editSection(text, place, (document) => document.deleteIn(place)),
};

function documentOf(text: string): Document {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) throw new Error(`it is not valid YAML: ${error.message.replace(/:?\n.*/s, '')}`);
  return document;
}

/** Printing a document folds its lines anew, so only the top-level key that changes is printed. */
function editSection(text: string, [key]: Place, edit: (document: Document) => void): string {
  const range = rangeOf(text, key);
  const section = documentOf(range ? text.slice(...range) : '');
  edit(section);
  const isEmpty = isMap(section.contents) && section.contents.items.length === 0;
  const printed = isEmpty ? '' : section.toString(styleOf(text));
  return range ? splice(text, ...range, printed) : appendLines(text, printed);
}

function rangeOf(text: string, name: unknown): [start: number, end: number] | undefined {
  const { contents } = documentOf(text);
  if (!isMap(contents)) return undefined;
  if (contents.flow) return [0, text.length];
  const { key, value } =
    contents.items.find((it) => isScalar(it.key) && it.key.value === name) ?? {};
  if (!isNode(key) || !key.range) return undefined;
  const [, end] = (isNode(value) && value.range) || key.range;
  return [key.range[0], text.indexOf('\n', end - 1) + 1 || text.length];
}

function styleOf(text: string) {
  return {
    indent: /^ +(?=\w)/m.exec(text)?.[0].length ?? 2,
    indentSeq: !/^( *)\w+:\r?\n\1- /m.test(text),
    flowCollectionPadding: false,
    lineWidth: 0,
  };
}
