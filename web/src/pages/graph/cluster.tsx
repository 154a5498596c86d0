import { Table } from '@mantine/core';
import type { SkillLinks } from '../../../../src/library/explaining/api.ts';
import { maxBy, sum } from '../../../../src/text/tally.ts';
import { Panel } from '../../components/panel.tsx';
import { ScrollRegion } from '../../components/scroll-region.tsx';
import { SkillLink } from '../../components/skill-link.tsx';
import { Diagram, useWarning } from './diagram.tsx';
import { useWords } from './words.ts';

/** With more arrows a drawing cannot be read, and its layout takes seconds. */
const MOST_ARROWS = 150;

export function Cluster({ skills }: { skills: SkillLinks[] }) {
  const words = useWords();
  const hub = maxBy(skills, ({ uses, usedBy }) => uses.length + usedBy.length);
  const title = words.cluster(hub?.name ?? '', skills.length - 1);
  const isDrawn = sum(skills, ({ uses }) => uses.length) <= MOST_ARROWS;
  return (
    <Panel title={title} description={!isDrawn && words.tooLarge}>
      <ScrollRegion label={title} maxHeight={isDrawn ? undefined : 480}>
        {isDrawn ? <Diagram skills={skills} /> : <Listing skills={skills} />}
      </ScrollRegion>
    </Panel>
  );
}

function Listing({ skills }: { skills: SkillLinks[] }) {
  const words = useWords();
  const warningOn = useWarning();
  const body = skills.map((skill) => [
    skill.state ? <SkillLink key="name" name={skill.name} /> : skill.name,
    warningOn(skill) ?? skill.uses.join(', '),
  ]);
  return <Table data={{ head: words.columns, body }} stickyHeader />;
}
