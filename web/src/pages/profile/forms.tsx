import { Autocomplete, Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ProfileEntry } from '../../../../src/library/profile/api.ts';
import { useAction } from '../../api/hooks.ts';
import { ErrorState } from '../../components/error-state.tsx';
import { useNotify } from '../../components/notify.ts';
import { ProjectSelect } from '../../components/project-select.tsx';
import { useSharedWords } from '../../components/words.ts';
import { useWords } from './words.ts';

/** The keys that Wonted learns, with the values that it understands. */
const SUGGESTIONS = new Map([
  ['tone', ['formal', 'casual']],
  ['length', ['short', 'detailed']],
  ['bullets', ['yes', 'no']],
  ['headings', ['yes', 'no']],
  ['emoji', ['yes', 'no']],
  ['dates', ['YYYY-MM-DD']],
  ['language', ['English', 'Chinese', 'Traditional Chinese']],
]);

interface Props {
  /** The one to change. Without it, the form adds one. */
  entry?: ProfileEntry;
  all: ProfileEntry[];
  onDone(): void;
}

export function EntryForm({ entry, all, onDone }: Props) {
  const words = useWords();
  const notify = useNotify();
  const { allProjects } = useSharedWords();
  const [key, setKey] = useState(entry?.key ?? '');
  const [value, setValue] = useState(entry?.value ?? '');
  const [projectId, setProjectId] = useState(entry?.projectId);
  const save = useAction('PUT /profile', {
    onSuccess(saved) {
      notify.done(words.saved(words.named(saved.key, saved.project)));
      onDone();
    },
    // The form shows it, beside what was typed.
    onError: undefined,
  });
  const plainKey = key.trim().toLowerCase();
  const taken = all.find((it) => it.key === plainKey && it.projectId === projectId);

  return (
    <Form
      onSubmit={() => save.mutate({ key, value, projectId })}
      onCancel={onDone}
      label={words.save}
      isBusy={save.isPending}
    >
      {!entry && (
        <Autocomplete
          label={words.key}
          description={words.keyHint}
          data={[...SUGGESTIONS.keys()]}
          value={key}
          onChange={setKey}
          openOnFocus={false}
          required
          data-autofocus
        />
      )}
      <Autocomplete
        label={words.value}
        description={!entry && taken && words.replaces(taken.value)}
        data={SUGGESTIONS.get(plainKey)}
        value={value}
        onChange={setValue}
        openOnFocus={false}
        required
        data-autofocus
      />
      {!entry && (
        <ProjectSelect
          label={words.scope}
          none={allProjects}
          value={projectId ?? ''}
          onChange={(id) => setProjectId(id || undefined)}
        />
      )}
      {save.error && <ErrorState error={save.error} />}
    </Form>
  );
}

interface RemoveProps {
  entry: ProfileEntry;
  onDone(): void;
  onCancel(): void;
}

export function RemoveForm({ entry, onDone, onCancel }: RemoveProps) {
  const words = useWords();
  const notify = useNotify();
  const { key, value, project, projectId } = entry;
  const remove = useAction('DELETE /profile', {
    onSuccess() {
      notify.done(words.removed(words.named(key, project)));
      onDone();
    },
  });
  return (
    <Form
      onSubmit={() => remove.mutate({ key, projectId })}
      onCancel={onCancel}
      label={words.confirm}
      color="red"
      isBusy={remove.isPending}
    >
      <Text fw={500}>{value}</Text>
      <Text size="sm">{project ? words.removeHint : words.removeEverywhereHint}</Text>
    </Form>
  );
}

interface FormProps {
  /** Of the button that submits it. */
  label: string;
  color?: string;
  isBusy: boolean;
  onSubmit(): void;
  onCancel(): void;
  children: ReactNode;
}

function Form({ label, color, isBusy, onSubmit, onCancel, children }: FormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack gap="sm">{children}</Stack>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onCancel}>
          {useWords().cancel}
        </Button>
        <Button type="submit" color={color} loading={isBusy}>
          {label}
        </Button>
      </Group>
    </form>
  );
}
