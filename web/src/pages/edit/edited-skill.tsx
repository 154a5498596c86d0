import { Stack, Tabs } from '@mantine/core';
import { useState } from 'react';
import type { EditPreview } from '../../../../src/library/editing/api.ts';
import { Verdict } from '../../components/authoring/verdict.tsx';
import { Diff } from '../../components/diff.tsx';
import { Hint } from '../../components/hint.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { useWords } from './words.ts';

interface Props {
  result: EditPreview;
  /** The verdict is on a version that has been overtaken. */
  isStale: boolean;
}

export function EditedSkill({ result: { text, diff, verdict }, isStale }: Props) {
  const words = useWords();
  const [chosen, choose] = useState<string | null>(null);
  const isUnchanged = diff === '' && verdict.decision !== 'refuse';
  return (
    <Stack>
      {!isUnchanged && !isStale && <Verdict verdict={verdict} />}
      <Tabs value={chosen ?? (diff ? 'changes' : 'result')} onChange={choose} keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="result">{words.result}</Tabs.Tab>
          <Tabs.Tab value="changes">{words.changes}</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="result">
          <Markdown text={text} />
        </Tabs.Panel>
        <Tabs.Panel value="changes">
          {diff && <Diff diff={diff} />}
          {isUnchanged && <Hint>{words.noChanges}</Hint>}
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}
