const STATUS = [
  'done|completed?|shipped|in progress|in review|ongoing|wip|not started|planned|to ?do|pending',
  'blocked|on hold|delayed|cancell?ed|on track|at risk|off track|open|closed|resolved',
  'green|amber|yellow|red|已完成|未完成|完成|[进進]行中|未[开開]始|待[开開]始|已上[线線]|已延期|延期',
  '已取消|[暂暫]停|受阻|阻塞|有[风風][险險]|正常|待[确確][认認]',
].join('|');
/** A status stands apart from the sentence: in brackets, in a cell, or beside a dash or a colon. */
const STATUS_APART = new RegExp(
  `(?:^|[[(|*（【:：—–] ?| - )(${STATUS}) ?(?=$|[\\])|*）】:：—–]|- )`,
  'gim',
);
const STATUS_SIGN = /[✅❌🟢🟡🔴🚧⏳]/gu;
const MOST_STATUSES = 8;

export function statusesIn(text: string): string[] {
  const words = [...text.matchAll(STATUS_APART)].map(([, status = '']) => status);
  const found = [...words, ...(text.match(STATUS_SIGN) ?? [])];
  return [...new Set(found)].slice(0, MOST_STATUSES);
}

export const hasEmoji = (text: string) => /[\u{1f300}-\u{1faff}✅❌✨⭐⏳⚡]|\ufe0f/u.test(text);

/** In words. A Chinese character counts as one. */
export function lengthOf(text: string): number {
  return text.match(/[\u3400-\u9fff]|[\w\u00c0-\u1fff'’]+/g)?.length ?? 0;
}
