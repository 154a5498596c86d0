/** Facts that are planted in the documents below, and must reach no skill. */
export const PLANTED =
  /Zorvex|Quillon|Marbeth|Ottoline|Pelgrave|4817|9253|7741|苍岚|霁川|欧阳澈|司马溪/i;

const WEEKS = [
  { client: 'Zorvex', person: 'Ottoline', figure: 4817, firm: '苍岚', colleague: '欧阳澈' },
  { client: 'Quillon', person: 'Pelgrave', figure: 9253, firm: '霁川', colleague: '司马溪' },
  { client: 'Marbeth', person: 'Ottoline', figure: 7741, firm: '苍岚', colleague: '司马溪' },
];

export function weeklyReport(week) {
  const { client, person, figure } = WEEKS[week % 3];
  return `# Weekly report: Ottoline, 2026-03-${10 + week}

## Highlights
A good week, in which ${client} signed for ${figure} seats and the pilot went live.

## Progress (week ${10 + week})
- [Done] Moved ${client} to the new billing run
- [In progress] Training with ${person}
- [Blocked] Ticket ${figure}, which waits for legal

## Risks
- ${person} is away for two days

## Next week
1. Send ${client} the invoice
2. Close ticket ${figure}
`;
}

export function chineseReport(week) {
  const { firm, colleague, figure } = WEEKS[week % 3];
  return `${colleague}周报（2026年3月${10 + week}日）

一、本周工作
1. ${firm}公司的合同签署，金额 ${figure} 元（已完成）
2. 与${colleague}核对账单（进行中）

二、${firm}项目风险
${firm}的验收时间还没有确定，需要下周再和对方确认一次。

三、下周计划
1. 给${firm}公司开票
2. 整理 ${figure} 号工单
`;
}

export function minutes(week) {
  const { client, person, figure } = WEEKS[week % 3];
  return `Meeting minutes
Date: ${10 + week} March 2026
Attendees: ${person}, Ottoline

${client}
${person}: they want ${figure} more seats before the summer.

Decisions:
- Offer ${client} the yearly price

Action items:
| Task | Owner | Due |
|---|---|---|
| Call ${client} | ${person} | ${20 + week} March 2026 |
`;
}
