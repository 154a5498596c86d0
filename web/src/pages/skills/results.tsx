import { Button, Group, Paper } from '@mantine/core';
import { memo } from 'react';
import type { SkillPage } from '../../../../src/library/survey/api.ts';
import { HealthBadge, StateBadge } from '../../components/badges.tsx';
import { Hint } from '../../components/hint.tsx';
import { SkillList, SkillRow } from '../../components/skill-list.tsx';
import { useWords } from './words.ts';

interface Props {
  result: SkillPage;
  onTurn(page: number): void;
}

export function Results({ result: { skills, page, pages }, onTurn }: Props) {
  const words = useWords();
  return (
    <>
      <Paper px="lg" py={4}>
        <Rows skills={skills} />
      </Paper>
      {pages > 1 && (
        <Group justify="space-between" mt="md">
          <Button variant="default" disabled={page === 1} onClick={() => onTurn(page - 1)}>
            {words.previous}
          </Button>
          <Hint>{words.page(page, pages)}</Hint>
          <Button variant="default" disabled={page === pages} onClick={() => onTurn(page + 1)}>
            {words.next}
          </Button>
        </Group>
      )}
    </>
  );
}

/** They are not drawn again for each key that is typed. */
const Rows = memo(({ skills }: Pick<SkillPage, 'skills'>) => (
  <SkillList>
    {skills.map((skill) => (
      <SkillRow key={skill.name} skill={skill}>
        {skill.health !== undefined && <HealthBadge score={skill.health} />}
        <StateBadge state={skill.state} />
      </SkillRow>
    ))}
  </SkillList>
));
