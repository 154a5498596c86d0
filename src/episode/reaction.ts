import { anyOf } from '../text/patterns.ts';

/** What a request says about the work before it. Most say nothing. */
export type Reaction = 'accepted' | 'corrected' | 'rejected' | 'resumed';

/** A reaction opens a message. Further in, the same words belong to a new task or pasted text. */
const OPENING_LENGTH = 160;

const FILLER =
  /^(?:(?:ok(?:ay)?|oh|hmm+|wait|actually|please|now|yes|yeah|and|let'?s|can you|could you)\b[\s,.!]*|(?:嗯|好的|好|那|请|請|帮我|幫我|现在|現在|等等|等一下)[\s,，。!！]*){0,4}/;
const NO = /^(?:(?:no+|nope)\s*[,.!:;—-]+\s*|(?:不|不是|不对|不對|不行)[,，。!！\s]+)+/;

const REJECTS = anyOf(
  /^(?:revert|undo|roll ?back|discard|scrap)(?: all(?: of)?)?(?: (?:that|this|it|everything|what you (?:just )?did|(?:those|these|your|the)(?: last)? (?:changes?|edits?)))?(?:,? please)?\s*(?:$|[,.!?;\n]|and\b)/,
  /^(?:that|this)(?:'s| is) (?:all|completely|totally) wrong|^start (?:over|again)\b/,
  /^(?:把)?(?:刚才|剛才|这些|這些|全部|都)?的?(?:改动|改動|修改)?都?(?:撤销|撤銷|撤回|回滚|回滾|还原|還原|改回去)掉?(?:刚才|剛才|这些|這些|这个|這個|你)?的?(?:改动|改動|修改)?吧?(?:$|[,，。!！\s])/,
  /^(?:全错了|全錯了|完全不对|完全不對|重来|重來)/,
);
const CORRECTS = anyOf(
  /^(?:(?:that|this)(?:'s| is) (?:wrong|incorrect|not (?:right|correct|what i))|wrong\b|not (?:like )?that\b|not what i)/,
  /^i (?:said|meant|told you|asked (?:you|for)|didn'?t (?:ask|say|want))\b/,
  /^you (?:should(?:n'?t| not)? have|forgot|missed|were supposed)\b|^why did you\b/,
  /^(?:use|run|do) [^.\n]{1,60} instead\b|^(?:don'?t|do not) do that\b/,
  /^(?:不对|不對|错了|錯了|不是这样|不是這樣|你?(?:搞|弄)[错錯]了|你(?:忘|漏)了|我(?:说|說)(?:的是|过|過)|我的意思是)/,
  /^(?:别|別|不要)用.{1,30}[,，]\s*(?:要|改|请|請)?用/,
);
/** After "no", these make a correction and not an answer or a goodbye. */
const INSTRUCTS =
  /\b(?:use|instead|don'?t|do not|never|always|should|must|meant?|want|rather|not|keep|only|just|put|run|make)\b|用|改|应该|應該|要|别|別/;
const DECLINES = /^(?:thanks|thank you|that'?s (?:all|it|fine|ok)|nothing|谢谢|謝謝|不用了)/;
const PRAISES = anyOf(
  /^(?:thanks|thank you|thx|lgtm|ship it|well done|(?:good|great|nice) (?:job|work))\b/,
  /^(?:perfect|great|nice|awesome|excellent|good|cool)\s*(?:$|[,.!\n])/,
  /^(?:(?:that|this|it|all|everything) )?(?:looks? (?:good|great)|work(?:s|ed)(?: now| great| perfectly| fine)?)(?: to me)?\s*(?:$|[,.!\n])/,
  /^(?:谢谢|謝謝|多谢|多謝|感谢|感謝|很好|太好了|完美|不错|不錯|可以了|没问题|沒問題|搞定|辛苦了)/,
);
const KEEPS = anyOf(
  /^(?:git )?(?:commit|push)(?:\s*$|[,.!?]| (?:and|&|it|this|that|these|them|all|everything|the (?:changes?|fix|work)|changes?|please|now|to)\b)/,
  /^(?:open|create|make) (?:a|the) (?:pr|pull request|commit)\b/,
  /^(?:提交|推送)(?:$|[,，。!！\s]|吧|一下|代码|代碼|并|並|到)/,
);
const RESERVATION = /\b(?:but|however|except|though|still)\b|但|不过|不過|可是|还是|還是/;
const RESUMES =
  /^(?:continue|go on|go ahead|carry on|proceed|resume|retry|try again|sorry)\b|^(?:继续|繼續)/;

/** `wasAsked` says that the agent ended on a question, to which "no" is only an answer. */
export function reactionIn(request: string, wasAsked: boolean): Reaction | undefined {
  const opening = request.slice(0, OPENING_LENGTH).trim().toLowerCase().replaceAll('’', "'");
  const text = opening.replace(FILLER, '');
  const afterNo = text.replace(NO, '').replace(FILLER, '');
  if (REJECTS.test(afterNo)) return 'rejected';
  if (CORRECTS.test(text) || CORRECTS.test(afterNo)) return 'corrected';
  if (afterNo !== text) {
    return !wasAsked && INSTRUCTS.test(afterNo) && !DECLINES.test(afterNo)
      ? 'corrected'
      : undefined;
  }
  if (KEEPS.test(text) || (PRAISES.test(text) && !RESERVATION.test(text))) return 'accepted';
  return RESUMES.test(text) ? 'resumed' : undefined;
}
