import { Button } from '@mantine/core';
import { Link } from 'wouter';
import type { Overview } from '../../../../src/library/survey/api.ts';
import { Hint } from '../../components/hint.tsx';
import { Panel } from '../../components/panel.tsx';
import { SkillList, SkillRow } from '../../components/skill-list.tsx';
import { reviewPath, TopicBadge, useWaitingWords } from '../../components/waiting.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

export function Latest({ latest }: Pick<Overview, 'latest'>) {
  const words = useWords();
  const { date } = useFormat();
  const toAll = (
    <Button component={Link} href="/skills" variant="default" size="xs">
      {words.allSkills}
    </Button>
  );
  return (
    <Panel title={words.latest} action={toAll}>
      {latest.length === 0 && <Hint>{words.noneActive}</Hint>}
      <SkillList>
        {latest.map(({ skill, at }) => (
          <SkillRow key={skill.name} skill={skill}>
            {skill.version > 1 ? words.updated(date(at)) : date(at)}
          </SkillRow>
        ))}
      </SkillList>
    </Panel>
  );
}

export function Waiting({ waiting: { count, first } }: Pick<Overview, 'waiting'>) {
  const words = useWords();
  const { time } = useWaitingWords();
  const toReview = (
    <Button component={Link} href="/review" size="xs">
      {words.review(count)}
    </Button>
  );
  return (
    <Panel title={words.waiting} action={count > 0 && toReview}>
      {count === 0 && <Hint>{words.noneWaiting}</Hint>}
      <SkillList>
        {first.map((pending) => (
          <SkillRow
            key={pending.skill.name}
            skill={pending.skill}
            href={reviewPath(pending.skill.name)}
            detail={pending.time && time(pending.time)}
          >
            <TopicBadge pending={pending} />
          </SkillRow>
        ))}
      </SkillList>
    </Panel>
  );
}
