import { Button, Group, Stack, Text } from '@mantine/core';
import { PenLine } from 'lucide-react';
import { useLocation } from 'wouter';
import { useAction } from '../../api/hooks.ts';
import { FormWithPreview } from '../../components/authoring/form-with-preview.tsx';
import { usePreview, useUnsaved } from '../../components/authoring/hooks.ts';
import { Verdict } from '../../components/authoring/verdict.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { useNotify } from '../../components/notify.ts';
import { PageHeader } from '../../components/page-header.tsx';
import { skillPath } from '../../components/skill-link.tsx';
import { BLANK, inputOf, type Lesson } from './lesson.ts';
import { LessonFields } from './lesson-fields.tsx';
import { TaughtSkill } from './taught-skill.tsx';
import { useWords } from './words.ts';

export default function TeachPage() {
  const words = useWords();
  const notify = useNotify();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useUnsaved<Lesson>('lesson');
  const lesson = typed ?? BLANK;
  const input = inputOf(lesson);
  const isBlank = lesson.text.trim() === '';

  const { query, isCurrent } = usePreview('POST /lessons/preview', input, !isBlank);
  const teach = useAction('POST /lessons', {
    onSuccess({ name, reasons }) {
      setTyped(null);
      notify.done(reasons.length > 0 ? words.waits(name) : words.saved(name));
      navigate(skillPath(name));
    },
  });
  // To save is to confirm, so what is on show must be what is saved.
  const maySave = !isBlank && isCurrent && query.data?.verdict.decision !== 'refuse';

  const saveButton = (
    <Button disabled={!maySave} loading={teach.isPending} onClick={() => teach.mutate(input)}>
      {words.save}
    </Button>
  );
  const modelOffer = (
    <Group gap="xs">
      <Text size="sm" c="dimmed" flex="1 1 12rem">
        {words.noSteps}
      </Text>
      <Button
        variant="default"
        size="xs"
        disabled={!maySave || teach.isPending}
        onClick={() => teach.mutate({ ...input, model: true })}
      >
        {words.askModel}
      </Button>
    </Group>
  );
  const preview = isBlank ? (
    <EmptyState icon={PenLine} title={words.empty} description={words.emptyHint} />
  ) : (
    <Loaded query={query}>
      {({ skill, verdict, asksModel }) => (
        <Stack>
          <Verdict verdict={verdict} />
          {asksModel && modelOffer}
          {skill && <TaughtSkill skill={skill} />}
        </Stack>
      )}
    </Loaded>
  );

  return (
    <>
      <PageHeader title={words.title} description={words.description} />
      <FormWithPreview
        preview={preview}
        saveButton={saveButton}
        onDiscard={typed ? () => setTyped(null) : undefined}
      >
        <LessonFields lesson={lesson} onChange={(change) => setTyped({ ...lesson, ...change })} />
      </FormWithPreview>
    </>
  );
}
