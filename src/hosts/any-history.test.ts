import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonLines, OUR_FAULT, readAll, writeHistory } from '../../test/support/history-files.ts';
import { REQUESTS, SAMPLE_HISTORIES } from '../../test/support/sample-histories.ts';
import { bytesIn } from './bytes.ts';
import { linesOf } from './lines.ts';

// What holds for the reader of every format.

const saving = fc.record({
  start: fc.constantFrom('', '\ufeff', '\n', '\ufeff\r\n \t\r\n', '\n'.repeat(20)),
  between: fc.constantFrom('\n', '\r\n', '\n\n', ' \t\r\n\r\n'),
  end: fc.constantFrom('', '\n', '\r\n', '\n\n '),
});

const oddValue = fc.oneof(
  fc.constantFrom(undefined, null, '', 0, -1, 1e300, true, [], {}, [null], '__proto__', 'root'),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Each value in the records, as what holds it and its key there. */
function placesIn(holder) {
  if (typeof holder !== 'object' || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])]);
}

describe.each(Object.entries(SAMPLE_HISTORIES))('%s', (_, records) => {
  const bytes = Buffer.from(jsonLines(records));
  const path = writeHistory(bytes);
  const read = (content, cursor?) => readAll(writeHistory(content, path), cursor);

  test('gives the same work, whatever its line ends and blank lines', async () => {
    const clean = await read(bytes);
    expect(clean.episodes.map(({ request }) => request)).toEqual(expect.arrayContaining(REQUESTS));
    const property = fc.asyncProperty(saving, async ({ start, between, end }) => {
      const lines = records.map((record) => JSON.stringify(record));
      const { episodes, problems } = await read(start + lines.join(between) + end);
      expect(problems).toEqual([]);
      expect(episodes).toEqual(clean.episodes);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test('reads the same in steps as at once, wherever its writer has paused', async () => {
    const { episodes } = await read(bytes);
    const cuts = fc.array(fc.nat(bytes.length), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(cuts, async (ends) => {
      const stored = new Map();
      let cursor: string | undefined;
      for (const end of [...ends.sort((a, b) => a - b), bytes.length]) {
        const step = await read(bytes.subarray(0, end), cursor);
        for (const episode of step.episodes) stored.set(episode.id, episode);
        cursor = step.cursor;
      }
      expect([...stored.values()]).toEqual(episodes);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('takes a value of any type in any place, or says what is wrong with it', async () => {
    const place = fc.noBias(fc.nat(placesIn(records).length - 1));
    const changes = fc.array(fc.tuple(place, oddValue), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(changes, async (changed) => {
      const copy = JSON.parse(JSON.stringify(records));
      const places = placesIn(copy);
      for (const [at, value] of changed) Reflect.set(...places[at], value);
      const { episodes, problems } = await read(jsonLines(copy));
      for (const { cause } of problems) expect(cause).not.toMatch(OUR_FAULT);
      for (const { id, request, reply = '' } of episodes) {
        expect([id, request, reply].map((it) => typeof it)).toEqual(['string', 'string', 'string']);
      }
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test('names a byte that is no text, and never passes it on', async () => {
    const property = fc.asyncProperty(fc.noBias(fc.nat(bytes.length - 3)), async (at) => {
      const { episodes, problems } = await read(Buffer.from(bytes).fill(0xff, at, at + 1));
      expect(problems).not.toEqual([]);
      expect(JSON.stringify(episodes)).not.toContain('\ufffd');
    });
    await fc.assert(property, { numRuns: 15 });
  });
});

test('lines are the same, wherever in them a chunk of the file ends', () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom('a', '好', '\r') }), { minLength: 1 });
  const property = fc.property(lines, fc.nat(30), (texts, beforeChunkEnd) => {
    const content = Buffer.from(`${'x'.repeat(2 ** 20 - beforeChunkEnd)}\n${texts.join('\n')}\n`);
    const [, ...found] = Array.from(linesOf(bytesIn(content), 0), ({ bytes }) => String(bytes));
    expect(found).toEqual(texts);
  });
  fc.assert(property, { numRuns: 50 });
});
