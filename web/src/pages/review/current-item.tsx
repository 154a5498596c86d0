import { Alert, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useLocation } from 'wouter';
import { useApi } from '../../api/hooks.ts';
import { Loaded } from '../../components/loaded.tsx';
import { SkillLink, skillPath } from '../../components/skill-link.tsx';
import { TopicBadge } from '../../components/waiting.tsx';
import { useSharedWords } from '../../components/words.ts';
import type { Decision } from './decisions.ts';
import { KeyButton } from './key-button.tsx';
import { QuestionView } from './question.tsx';
import type { QueueProps } from './queue.tsx';
import classes from './review.module.css';
import { useWords } from './words.ts';

/** An item is not fetched again while it is on show, since the answer is to what was read. */
const AS_FIRST_READ = { staleTime: 'static', gcTime: 0 } as const;

interface Props extends QueueProps {
  onDecide(decision: Decision): void;
}

/** The one item that is being read, and the keys that answer it. */
export function CurrentItem({ items, current, onChoose, onDecide }: Props) {
  const words = useWords();
  const shared = useSharedWords();
  const [, navigate] = useLocation();
  const { name, kind, project = shared.allProjects } = current.skill;
  const question = useApi('GET /review/:name', { name }, AS_FIRST_READ);
  const revision = question.data?.revision;
  const at = items.indexOf(current);
  useDidUpdate(() => void scrollTo(0, 0), [name]);

  const move = (by: number) => onChoose(items[at + by]?.skill.name ?? name);
  // Beside a skill's name, "Approve" would read as the opposite of archiving it.
  const labels = question.data?.archives
    ? { approve: words.archive, dismiss: words.keep }
    : { approve: words.approve, dismiss: words.dismiss };
  function decide(verdict: Decision['verdict']) {
    if (revision) onDecide({ verdict, label: labels[verdict], name, revision });
  }
  const edit = () => navigate(`${skillPath(name)}/edit`);

  return (
    <Paper component="article" miw={0}>
      <Stack p="lg" mih="20rem">
        <div aria-live="polite" aria-atomic>
          <Group gap="xs" mb={6}>
            <TopicBadge pending={current} />
            <Text size="xs" c="dimmed">
              {shared.kinds[kind]} · {project} · {words.place(at + 1, items.length)}
            </Text>
          </Group>
          <Title order={2}>
            <SkillLink name={name} />
          </Title>
        </div>
        {revision && revision !== current.revision && (
          <Alert color="yellow" title={words.changed}>
            <Button variant="default" size="xs" onClick={() => question.refetch()}>
              {words.reload}
            </Button>
          </Alert>
        )}
        <Loaded query={question}>{(it) => <QuestionView key={it.revision} question={it} />}</Loaded>
      </Stack>
      <div className={classes.keys}>
        <Group gap="xs">
          <KeyButton
            hotkey="A"
            label={labels.approve}
            variant="filled"
            onPress={() => decide('approve')}
          />
          <KeyButton hotkey="E" label={words.edit} onPress={edit} />
          <KeyButton hotkey="D" label={labels.dismiss} onPress={() => decide('dismiss')} />
        </Group>
        <Group gap={0}>
          <KeyButton
            hotkey="K"
            label={words.previous}
            variant="subtle"
            repeats
            onPress={() => move(-1)}
          />
          <KeyButton
            hotkey="J"
            label={words.next}
            variant="subtle"
            repeats
            onPress={() => move(1)}
          />
        </Group>
      </div>
    </Paper>
  );
}
