import { terms } from '../../text/tokens.ts';

// A library cannot tell how common a word is in requests, and a small one cannot tell at all.
const COMMON = `able add actually already always another anything ask available back based best better
  bring change check come current day detail different easy else even ever every everything explain
  far few find first get give go good great happen hello help hi idea information instead keep kind
  know last like little long look lot make many maybe mean need never new next one people place
  possible pretty provide put question quick really recommend right say see seem set several show
  something specific start still suggest sure take tell thing think time today try two understand
  use way well work yet above around below between case create end enough example exist feel follow
  full high include input issue large less list low name number old output part point problem
  result same second since small sort stuff under until value within without wrong
  code com data file fix http https run www
  好 请 想 要 是 在 有 和 给 把 就 都 也 需要 想要 现在 今天 知道 觉得 应该 还是 或者 但是 因为 所以 如果
  已经 没有 有没 是否 能否 能不 不能 不是 是不 就是 这样 这些 哪些 哪里 一些 一点 一家 一种 以上 以下 之间
  时候 问题 东西 事情 地方 推荐 建议 告诉 看看 使用 进行 提供 希望 比较 最好 最近 非常 谢谢`;

const NUMBER_OR_LETTER = /^(?:\d+|[a-z])$/;

let common: Set<string> | undefined;

/** Whether a term turns up in requests on any subject. */
export function isCommon(term: string): boolean {
  common ??= new Set(terms(COMMON));
  return common.has(term) || NUMBER_OR_LETTER.test(term);
}
