import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestSignatures, signatureOf } from './signatures.ts';

const vector = fc.int8Array({ minLength: 96, maxLength: 96 });

test('of any vectors, one is nearest to itself and never near its opposite', () => {
  fc.assert(
    fc.property(fc.array(vector), vector, (others, wanted) => {
      const opposite = wanted.map((value) => (value > 0 ? -1 : 1));
      const all = [opposite, wanted, ...others].flatMap((each) => [...signatureOf(each)]);
      const places = nearestSignatures(signatureOf(wanted), new Int32Array(all), 100);
      expect(places[0]).toBe(1);
      expect(places).not.toContain(0);
    }),
  );
});
