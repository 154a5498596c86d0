import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from './limits.ts';

const UNITS = { MB: 1e6, kB: 1e3 };

test('docs/limits.md states each limit, in this order', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const stated = Array.from(
    page.matchAll(/ \| ([\d,]+) (\w+)[\w ]* \| /g),
    ([, figure, unit]) => Number(figure.replaceAll(',', '')) * (UNITS[unit] ?? 1),
  );
  expect(stated).toEqual(Object.values(LIMITS));
});
