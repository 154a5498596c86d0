import { Badge } from '@mantine/core';
import type { Pending } from '../../../src/index.ts';
import type { TimePattern } from '../../../src/learn/time-pattern.ts';
import type { Shortfall } from '../../../src/skill/proposal.ts';
import { count, defineWords } from '../i18n/words.ts';

const UNITS_IN_CHINESE = { episode: '个片段', session: '个会话', day: '天' };
const PARTS_IN_CHINESE = { mornings: '上午', afternoons: '下午', evenings: '晚上' };

export const useWaitingWords = defineWords({
  en: {
    topics: {
      candidate: 'Candidate',
      draft: 'Draft',
      update: 'Update',
      drift: 'Drift',
      merge: 'Merge',
      archive: 'Retirement',
      time: 'Learned time',
    },
    lacks: ({ unit, amount }: Shortfall) => count(amount, `more ${unit}`),
    time: ({ says }: TimePattern) => says,
  },
  zh: {
    topics: {
      candidate: '候选',
      draft: '草稿',
      update: '更新',
      drift: '习惯变化',
      merge: '合并',
      archive: '停用',
      time: '学到的时间',
    },
    lacks: ({ unit, amount }) => `${amount} ${UNITS_IN_CHINESE[unit]}的记录`,
    time({ weekday, part }) {
      const day = weekday === undefined ? '工作日' : `每周${'日一二三四五六'[weekday]}`;
      return part ? day + PARTS_IN_CHINESE[part] : day;
    },
  },
});

export const reviewPath = (name: string) => `/review?skill=${encodeURIComponent(name)}`;

/** What an item of review asks. */
export function topicOf({ skill, time, archives, absorbs, hasDrifted }: Pending) {
  if (time) return 'time';
  if (archives) return 'archive';
  if (absorbs) return 'merge';
  if (hasDrifted) return 'drift';
  return skill.state === 'candidate' || skill.state === 'draft' ? skill.state : 'update';
}

export function TopicBadge({ pending }: { pending: Pending }) {
  return <Badge color="yellow">{useWaitingWords().topics[topicOf(pending)]}</Badge>;
}

/** Why a skill waits: in the chosen language, where the library gives that as figures. */
export function useReasons({ skill, reasons, evidence }: Omit<Pending, 'revision'>): string[] {
  const { lacks } = useWaitingWords();
  const shortfalls = skill.state === 'candidate' ? evidence?.shortOf : undefined;
  return shortfalls?.map(lacks) ?? reasons;
}
