import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entry } from '../../test/support/index-entry.ts';
import { rankerOf } from './rank.ts';

const routine = (name, requests, details = {}) =>
  entry(name, { kind: 'routine', requests, trigger: 0.9, ...details });

function fired(entries, request) {
  const { decision, matches } = rankerOf(entries)(request);
  return decision === 'none' ? undefined : matches[0].name;
}

describe('guides', () => {
  const guides = [
    entry('pdf', {
      description: 'Merge, split and fill in PDF files.',
      body: 'To merge, list the PDF files in order. Check the layout and the sidebar of each page.',
    }),
    entry('database-migrations', {
      description: 'Write and roll back schema migrations for Postgres.',
      body: 'Add an index concurrently. Every migration can be rolled back.',
    }),
    entry('weekly-report', { description: '根据本周的提交记录撰写周报，并发送给团队。' }),
  ];
  const others = Array.from({ length: 1000 }, (_, number) =>
    entry(`topic${number}`, { description: `Explain subject${number} and check its files.` }),
  );

  test.each([
    ['merge these two PDFs', 'pdf'],
    ['roll back the last migration', 'database-migrations'],
    ['幫我撰寫週報', 'weekly-report'],
    ['weekly report', 'weekly-report'],
    ['make the sidebar narrower', undefined],
    ['what should I cook tonight?', undefined],
    ['今天天气怎么样', undefined],
  ])('"%s" gives %s among three skills and among a thousand', (request, name) => {
    expect(fired(guides, request)).toBe(name);
    expect(fired([...guides, ...others], request)).toBe(name);
  });

  test('weak matches are still listed, five at most', () => {
    const { decision, matches } = rankerOf(others)('check');
    expect(decision).toBe('none');
    expect(matches).toHaveLength(5);
  });

  test('an accepted request becomes a trigger, and a rejected one stops being one', () => {
    const [pdf, ...rest] = guides;
    const [stitch, merge] = ['stitch the scanned invoices together', 'merge these two PDFs'];
    expect(fired(guides, stitch)).toBeUndefined();
    const taught = [{ ...pdf, requests: [stitch], counterRequests: [merge] }, ...rest];
    expect(fired(taught, stitch)).toBe('pdf');
    expect(fired(taught, merge)).toBeUndefined();
    expect(fired(taught, 'fill in this PDF')).toBe('pdf');
  });

  test('a request that was accepted for one guide does not draw in those of its sibling', () => {
    const wish = (thing) => `walk me through setting up ${thing} on the staging cluster`;
    const siblings = [
      entry('redis', { description: 'Setting up Redis.', requests: [wish('redis')] }),
      entry('kafka', { description: 'Setting up Kafka on a cluster.', body: 'Kafka. '.repeat(9) }),
      ...others.map((other) => ({ ...other, body: wish('it') })),
    ];
    expect(fired(siblings, wish('kafka'))).toBe('kafka');
    expect(fired(siblings, wish('redis'))).toBe('redis');
  });

  test('a request is found before or after a huge paste', () => {
    const paste = 'at line 40\n'.repeat(100_000);
    expect(fired(guides, `merge these two PDFs\n${paste}`)).toBe('pdf');
    expect(fired(guides, `${paste}merge these two PDFs`)).toBe('pdf');
  });

  test('any text gets scores from 0 to 1, and blank text gets nothing', () => {
    const recall = rankerOf(guides);
    expect(recall(' \n')).toMatchObject({ decision: 'none', matches: [] });
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        const { matches } = recall(`pdf\n${text}`);
        expect(matches[0].score).toBeGreaterThan(0);
        expect(matches[0].score).toBeLessThanOrEqual(1);
      }),
    );
  });
});

describe('routines', () => {
  const asks = ['commit', 'commit this', 'commit the changes', '提交代码'];
  const commit = routine('commit-changes', asks);
  const push = routine('push-branch', ['push', 'push it', 'push the branch']);

  test.each([
    ['ok, commit that', 'commit-changes'],
    ["Fix the typo, don't push, just commit", 'commit-changes'],
    ["Don't forget to commit", 'commit-changes'],
    ['Rename the billing tab and move its totals under the chart. Then commit.', 'commit-changes'],
    ['請提交代碼', 'commit-changes'],
    ["Don't commit yet", undefined],
    ["Reword the commit template, but don't commit", undefined],
    ['先不要提交代码', undefined],
    ['Why is the commit graph drawn upside down in the history view?', undefined],
  ])('"%s" starts %s', (request, name) => {
    expect(fired([commit, push], request)).toBe(name);
  });

  test('siblings are told apart by their cues, whatever the values', () => {
    const parcels = ['lamp to Oslo', 'desk to Lima', 'rug to Pune', 'mat to Baku', 'fan to Doha'];
    const urgent = ['sofa to Kyiv', 'vase to Bern', 'bed to Riga', 'pot to Rome', 'mug to Nice'];
    const plain = parcels.map((what) => `ship the ${what}`);
    const express = urgent.map((what) => `ship express the ${what}`);
    const siblings = [routine('send-parcel', plain), routine('send-courier', express)];
    expect(fired(siblings, 'ship express the lamp to Cork')).toBe('send-courier');
    expect(fired(siblings, 'ship the sofa to Cork')).toBe('send-parcel');
  });

  test('a request nearer to a counter-request does not fire', () => {
    const careful = { ...commit, counterRequests: ['revert that commit'] };
    expect(fired([commit], 'revert the commit')).toBe('commit-changes');
    expect(fired([careful], 'revert the commit')).toBeUndefined();
    expect(fired([careful], 'commit it')).toBe('commit-changes');
  });

  test.each([
    [0.75, 'use'],
    [0.74, 'suggest'],
    [undefined, 'suggest'],
    [0.49, 'none'],
  ])('a record of %s allows %s', (trigger, decision) => {
    expect(rankerOf([{ ...commit, trigger }])('commit this').decision).toBe(decision);
  });

  test('a keyword still suggests a routine with a poor record', () => {
    const poor = routine('commit-changes', asks, { trigger: 0.2, keywords: ['check in'] });
    expect(rankerOf([poor])('check in').decision).toBe('suggest');
  });

  test('advice on the same subject follows the routine', () => {
    const advice = entry('commit', { kind: 'preference', keywords: ['commit'] });
    const { matches } = rankerOf([advice, commit])('commit this');
    expect(matches.map((match) => match.name)).toEqual(['commit-changes', 'commit']);
  });

  test('a routine comes with its plan and a reason', () => {
    const steps = [{ id: 'list', kind: 'tool', tool: 'list_orders', args: { open: true } }];
    const recall = rankerOf([routine('list-orders', ['what is still unshipped'], { steps })]);
    expect(recall('anything still unshipped?')).toMatchObject({
      reason: 'The request is like earlier ones for list-orders.',
      matches: [{ plan: [{ tool: 'list_orders', args: { open: true } }] }],
    });
  });
});

describe('keywords', () => {
  const skills = [
    entry('ship-it', { description: 'Ship it to the customer.' }),
    entry('release', { keywords: ['ship it', '发布'] }),
    entry('hotfix', { keywords: ['urgent'], priority: 2 }),
  ];

  test.each([
    ['Ship it!', 'release'],
    ['現在發布吧', 'release'],
    ['ship it, this is urgent', 'hotfix'],
    ["don't ship it", undefined],
    ['membership items', undefined],
  ])('"%s" gives %s', (request, name) => {
    expect(fired(skills, request)).toBe(name);
  });
});
