import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeTable, integersIn, tableIn } from './table.ts';

const key = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '提'), maxLength: 5 });
const value = fc.oneof(fc.uint8Array(), fc.array(fc.integer()));
const entries = fc.array(fc.tuple(key, value), { maxLength: 8 });

test('a table gives back what was put in, with numbers readable in place', () => {
  const holds = fc.property(entries, key, (pairs, other) => {
    const all = new Map(pairs);
    const table = tableIn(encodeTable(all));
    for (const [key, value] of all) {
      const stored = table.get(key) as Buffer;
      expect([...(Array.isArray(value) ? integersIn(stored) : stored)]).toEqual([...value]);
    }
    expect(table.get(other) !== undefined).toBe(all.has(other));
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
