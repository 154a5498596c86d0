import { Badge, Button, Code, Stack, Text } from '@mantine/core';
import { Play } from 'lucide-react';
import type { SkillDetail } from '../../../../src/index.ts';
import { useAction } from '../../api/hooks.ts';
import { Hint } from '../../components/hint.tsx';
import { Panel } from '../../components/panel.tsx';
import classes from './skill.module.css';
import { useWords } from './words.ts';

const COLORS = { passed: 'pine', failed: 'red', untested: 'gray' };

export function Tests({ skill }: { skill: SkillDetail }) {
  const words = useWords();
  const run = useAction('POST /skills/:name/test');
  const files = skill.files.filter((path) => path.startsWith('tests/'));
  if (files.length === 0) {
    return (
      <Panel title={words.tests}>
        <Hint>{words.noTests}</Hint>
      </Panel>
    );
  }

  const status = run.data?.status ?? skill.tests;
  return (
    <Panel
      title={words.tests}
      action={
        <Badge role="status" color={COLORS[status]}>
          {words.statuses[status]}
        </Badge>
      }
    >
      <Stack gap="xs" align="flex-start">
        <Text size="xs" ff="monospace" className={classes.typed}>
          {files.join('\n')}
        </Text>
        <Button
          variant="default"
          size="xs"
          leftSection={<Play size={14} />}
          loading={run.isPending}
          onClick={() => run.mutate({ name: skill.name })}
        >
          {words.runTests}
        </Button>
        {run.data && (
          <Code block w="100%" className={classes.typed}>
            {words.version(run.data.version)}
            {`\n${run.data.trace}`}
          </Code>
        )}
      </Stack>
    </Panel>
  );
}
