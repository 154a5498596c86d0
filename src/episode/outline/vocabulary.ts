import { simplified } from '../../text/simplified.ts';

// The words that documents are organised by. One document cannot show which of its words are
// facts, so only these are trusted to be none.

const ENGLISH = new Set(
  `a about absent absentees accomplished accomplishment achieved achievement acceptance action
  activity added additional affected agenda agreed agreement ahead alternative an analysis and
  announcement any apologies appendix approach approval approved are ask assignee assumption at
  attendance attendee author background backlog blocked blocker blocking board breaking brief budget
  bug business by carried cause cc chair challenge change changed changelog client closed closing
  coming comment completed concern conclusion consequence considered constraint contact context cost
  could criteria current customer daily date day deadline decided decision deliverable delivered
  dependency deprecated description design detail detection development did didn't digest discussed
  discussion do doing done draft due duration effort engineering escalation estimate eta evidence
  executive expected expense facilitator feature feedback finance financial finding fix fixed flight
  focus follow for forecast from future general glance goal going happened headline health help
  highlight hiring hold how i idea impact improve improved improvement in incident info information
  insight introduction issue item key kpi kudos last learned learning lesson link list location log
  looking lot lowlight made main marketing matter meeting member memo message metric milestone
  minute mitigation month monthly motion my name need needed new news newsletter next non not note
  number objective observation of okr old on ongoing open operation opportunity option or other our
  out outcome outlook outstanding over overall overview owner parking participant pending people
  performance period pipeline plan planned point postmortem prepared present prevention previous
  priority problem product progress project proposal proposed purpose quarter quarterly question
  reading reason recap recommendation reference release remark reminder removed report request
  required requirement resolution resolved resource response responsible result retrospective
  revenue review risk roadmap root sales schedule scope security severity shipped solution sprint
  stakeholder standup start status step stop subject success summary support takeaway target task
  team test testing thanks the this time timeline tl dr tldr to today todo tomorrow topic total
  up upcoming update upgrade venue version we week weekly well went what when where who why win with
  work working wrong year yesterday`.split(/\s+/),
);

const CHINESE =
  `本周 上周 下周 本月 上月 下月 本季度 下季度 本年 今日 明日 昨日 今天 明天 昨天 本期 下期 下一步 下次
  上次 后续 近期 当前 周报 日报 月报 季报 年报 简报 报告 汇报 纪要 会议 记录 例会 周会 工作 总结 小结 计划
  规划 安排 进展 进度 完成 情况 内容 事项 问题 风险 阻塞 困难 挑战 需要 需求 支持 协助 协调 帮助 资源 重点
  要点 亮点 不足 成果 成绩 结果 结论 决定 决议 决策 讨论 议题 议程 主题 待办 行动 任务 跟进 负责人 责任人
  截止 日期 时间 地点 参会 与会 出席 列席 缺席 主持 人员 状态 备注 说明 背景 目标 目的 概述 概要 概览 摘要
  数据 指标 关键 核心 主要 其他 其它 思考 心得 反思 复盘 回顾 改进 建议 措施 方案 解决 原因 根因 分析 影响
  范围 经过 经验 教训 项目 产品 团队 客户 业务 销售 运营 市场 研发 测试 发布 上线 版本 新增 修复 优化 变更
  功能 预算 成本 收入 优先级 里程碑 进行中 遇到 存在 遗留 整体 总体 下阶段 附件 序号 名称 反馈 学习 收获
  事故 故障 以及 与 和 及 的 已 未 待 需 项 人 线`.split(/\s+/);

const CHINESE_WORD = new RegExp(CHINESE.sort((a, b) => b.length - a.length).join('|'), 'g');
const WORD =
  /[\u3400-\u9fff]+|[^\s\u2000-\u206f\u3000-\u303f\u3400-\u9fff\uff00-\uffef!-&(-/:-@]+/g;

/** The text with each word that is not of the vocabulary replaced. */
export function replaceOtherWords(text: string, replacer: (word: string) => string): string {
  return text.replace(WORD, (word) => {
    if (/^[\u3400-\u9fff]/.test(word)) return replaceOtherChinese(word, replacer);
    return isEnglishWord(word) ? word : replacer(word);
  });
}

export const isInVocabulary = (text: string) => replaceOtherWords(text, () => '') === text;

/** Chinese has no spaces, so all that lies between two known words is taken for one. */
function replaceOtherChinese(run: string, replacer: (word: string) => string): string {
  const masked = simplified(run).replace(CHINESE_WORD, (known) => ' '.repeat(known.length));
  return masked.replace(/ +|[^ ]+/g, (part, at: number) => {
    const original = run.slice(at, at + part.length);
    return part.startsWith(' ') ? original : replacer(original);
  });
}

function isEnglishWord(word: string): boolean {
  const plain = word.toLowerCase().replace(/'s$/, '');
  const singulars = [plain.replace(/ies$/, 'y'), plain.replace(/e?s$/, ''), plain.slice(0, -1)];
  return ENGLISH.has(plain) || (plain.endsWith('s') && singulars.some((it) => ENGLISH.has(it)));
}
