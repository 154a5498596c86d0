import { Button, Group, Paper, Stack, TextInput } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type SubmitEvent, useState } from 'react';
import { useApi } from '../../api/hooks.ts';
import { Loaded } from '../../components/loaded.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Panel } from '../../components/panel.tsx';
import { ProjectSelect } from '../../components/project-select.tsx';
import { Answer } from './answer.tsx';
import { DecisionLog } from './decision-log.tsx';
import { useWords } from './words.ts';

export default function TryPage() {
  const words = useWords();
  const [typed, setTyped] = useState('');
  // Not asked at each keystroke, since a provider's embedding model would charge for that.
  const [request, setRequest] = useState('');
  const [projectId, setProjectId] = useState('');
  const query = useApi(
    'POST /recall/trial',
    { request, projectId },
    { enabled: request !== '', placeholderData: keepPreviousData, refetchOnWindowFocus: false },
  );

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setRequest(typed.trim());
  }

  return (
    <>
      <PageHeader title={words.title} description={words.description} />
      <Stack>
        <Paper component="form" p="lg" onSubmit={submit}>
          <Group align="flex-end" gap="sm">
            <TextInput
              label={words.request}
              placeholder={words.placeholder}
              flex="6 1 18rem"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <ProjectSelect
              flex="1 1 10rem"
              label={words.project}
              none={words.noProject}
              value={projectId}
              onChange={setProjectId}
            />
            <Button type="submit">{words.try}</Button>
          </Group>
        </Paper>
        {request !== '' && (
          <Panel title={words.answer}>
            <Loaded query={query}>{(recall) => <Answer recall={recall} />}</Loaded>
          </Panel>
        )}
        <DecisionLog />
      </Stack>
    </>
  );
}
