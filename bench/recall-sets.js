// A set is a folder with `skills.jsonl` and `queries.jsonl`, gzipped or not. See docs/benchmarks.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export function* setsIn(folder) {
  let corpus;
  const fromCorpus = (id) => {
    corpus ??= new Map(rowsOf(join(folder, '..', 'skills.jsonl')).map((row) => [row.id, row]));
    const { repo, path, text } = corpus.get(id);
    return { id, name: `${repo}/${path}`.split('/').at(-2), text };
  };
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const rows = rowsOf(join(folder, entry.name, 'skills.jsonl'));
    yield {
      name: entry.name,
      skills: rows.map((row) => ('name' in row ? written(row) : fromCorpus(row.id))),
      queries: rowsOf(join(folder, entry.name, 'queries.jsonl')),
    };
  }
}

function written({ id, name, description, body }) {
  const head = `name: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}`;
  return { id, name: name.replace(/[^\w-]+/g, '-'), text: `---\n${head}\n---\n${body}\n` };
}

function rowsOf(path) {
  const bytes = existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));
  const lines = new TextDecoder().decode(bytes).split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}
