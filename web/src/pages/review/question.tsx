import { Alert, Box, List, Tabs } from '@mantine/core';
import type { Question } from '../../../../src/index.ts';
import { Diff } from '../../components/diff.tsx';
import { Evidence } from '../../components/evidence.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { topicOf, useReasons, useWaitingWords } from '../../components/waiting.tsx';
import { useWords } from './words.ts';

export function QuestionView({ question }: { question: Question }) {
  const words = useWords();
  const waiting = useWaitingWords();
  const reasons = useReasons(question);
  const { skill, time, evidence, text, changes } = question;
  const why = time ? [words.keptTime(waiting.time(time), time.asked, time.worked)] : reasons;
  return (
    <>
      <Box c="dimmed">
        <Markdown text={skill.description} />
      </Box>
      <Alert color="gray" role="note" title={words.questions[topicOf(question)]}>
        <List size="sm">
          {why.map((reason) => (
            <List.Item key={reason}>{reason}</List.Item>
          ))}
        </List>
      </Alert>
      {evidence && <Evidence evidence={evidence} />}
      {changes ? <Content {...question} /> : <Markdown text={text} />}
    </>
  );
}

function Content({ skill, origin, text, changes }: Question) {
  const words = useWords();
  const isNew = skill.state !== 'active';
  // Rendering hides some text, and other authors can bring scripts: their source comes first.
  const startsWithText = isNew && origin === 'mined';
  return (
    <Tabs defaultValue={startsWithText ? 'text' : 'changes'} keepMounted={false}>
      <Tabs.List mb="md">
        <Tabs.Tab value="text">{words.text}</Tabs.Tab>
        <Tabs.Tab value="changes">{isNew ? words.files : words.changes}</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="text">
        <Markdown text={text} />
      </Tabs.Panel>
      <Tabs.Panel value="changes">
        <Diff diff={changes} />
      </Tabs.Panel>
    </Tabs>
  );
}
