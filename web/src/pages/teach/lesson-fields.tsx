import {
  Anchor,
  Divider,
  Group,
  SegmentedControl,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { ProcedureFields } from '../../components/authoring/procedure-fields.tsx';
import { Panel } from '../../components/panel.tsx';
import { ProjectSelect } from '../../components/project-select.tsx';
import { useSharedWords } from '../../components/words.ts';
import type { Lesson } from './lesson.ts';
import { useWords } from './words.ts';

const WAYS = ['sentence', 'form'] as const;

interface Props {
  lesson: Lesson;
  onChange(change: Partial<Lesson>): void;
}

export function LessonFields({ lesson, onChange }: Props) {
  const words = useWords();
  const { allProjects } = useSharedWords();
  const { way, text } = lesson;
  const ways = (
    <SegmentedControl
      aria-label={words.way}
      size="xs"
      data={WAYS.map((value) => ({ value, label: words.ways[value] }))}
      value={way}
      onChange={(way) => onChange({ way })}
    />
  );
  return (
    <Panel title={words.lesson} action={ways}>
      <Stack>
        <Textarea
          label={words.task}
          description={words.hints[way]}
          placeholder={words.placeholders[way]}
          autosize
          minRows={3}
          value={text}
          onChange={({ target }) => onChange({ text: target.value })}
        />
        <Group gap="sm">
          <ProjectSelect
            flex="1 1 10rem"
            label={words.project}
            none={allProjects}
            value={lesson.projectId}
            onChange={(projectId) => onChange({ projectId })}
          />
          <TextInput
            label={words.name}
            flex="1 1 10rem"
            placeholder={words.automatic}
            value={lesson.name}
            onChange={({ target }) => onChange({ name: target.value })}
          />
        </Group>
        {way === 'sentence' && text === '' && <Examples onChoose={(text) => onChange({ text })} />}
        {way === 'form' && (
          <>
            <Divider color="var(--line)" />
            <ProcedureFields form={lesson.form} onChange={(form) => onChange({ form })} />
          </>
        )}
      </Stack>
    </Panel>
  );
}

function Examples({ onChoose }: { onChoose(text: string): void }) {
  const words = useWords();
  return (
    <Stack gap={8} align="flex-start">
      <Text size="xs" c="dimmed">
        {words.examplesTitle}
      </Text>
      {words.examples.map((text) => (
        <Anchor key={text} component="button" size="sm" ta="left" onClick={() => onChoose(text)}>
          {text}
        </Anchor>
      ))}
    </Stack>
  );
}
