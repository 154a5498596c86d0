import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHistory } from '../../src/hosts/read-history.ts';
import { scratch } from './scratch.ts';

export const jsonLines = (records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function writeHistory(content, path = join(scratch(), 'history.jsonl')) {
  writeFileSync(path, content);
  return path;
}

export const writeJsonLines = (records, path) => writeHistory(jsonLines(records), path);

/** All the batches of a file as one. */
export async function readAll(path, cursor) {
  const all = { episodes: [], problems: [], cursor };
  for await (const batch of readHistory(path, cursor)) {
    all.episodes.push(...batch.episodes);
    all.problems.push(...batch.problems);
    all.cursor = batch.cursor;
  }
  return all;
}

export const episodesOf = async (transcript) => (await readAll(transcript.write())).episodes;

/** Each call as `status action; action`, to compare at a glance. */
export const callsOf = (episode) =>
  episode.calls.map(({ status, actions }) => `${status} ${actions.map(label).join('; ')}`);

export const foldersOf = (episode) =>
  episode.calls.flatMap(({ actions }) => actions.map(({ folder }) => folder));

const label = ({ kind, words, path, name }) => words?.join(' ') ?? `${kind}:${path ?? name}`;

/** Node's words for a fault in our code, which tell a user nothing. */
export const OUR_FAULT =
  /Cannot (read|convert|destructure)|is not (a function|iterable)|Invalid time|call stack/;
