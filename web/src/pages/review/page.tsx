import { Group, Paper, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { useSearchParams } from 'wouter';
import type { Pending } from '../../../../src/index.ts';
import { useApi } from '../../api/hooks.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { CurrentItem } from './current-item.tsx';
import { type Decision, useDecisions } from './decisions.ts';
import { KeyButton } from './key-button.tsx';
import { Queue } from './queue.tsx';
import classes from './review.module.css';
import { Tidy } from './tidy.tsx';
import { useWords } from './words.ts';

export default function ReviewPage() {
  const words = useWords();
  const review = useApi('GET /review', {});
  return (
    <>
      <PageHeader title={words.title} description={words.description}>
        <Tidy />
      </PageHeader>
      <Loaded query={review}>{(pending) => <Review pending={pending} />}</Loaded>
    </>
  );
}

function Review({ pending }: { pending: Pending[] }) {
  const words = useWords();
  const { last, isDecided, decide, takeBack } = useDecisions();
  const [search] = useSearchParams();
  const [chosen, choose] = useState(search.get('skill'));

  const items = pending.filter(({ skill }) => !isDecided(skill.name));
  const item = items.find(({ skill }) => skill.name === chosen) ?? items[0];
  // Held by name, so that a new item at the top does not take the place of what is being read.
  if (item && item.skill.name !== chosen) choose(item.skill.name);

  function onDecide(decision: Decision) {
    const at = items.findIndex(({ skill }) => skill.name === decision.name);
    choose((items[at + 1] ?? items[at - 1])?.skill.name ?? null);
    decide(decision);
  }

  function onUndo(decision: Decision) {
    void takeBack(decision);
    choose(decision.name);
  }

  return (
    <>
      {item ? (
        <div className={classes.review}>
          <Queue items={items} current={item} onChoose={choose} />
          <CurrentItem items={items} current={item} onChoose={choose} onDecide={onDecide} />
        </div>
      ) : (
        <Paper>
          <EmptyState
            icon={CircleCheck}
            title={words.empty}
            description={words.emptyHint}
            command="wonted learn"
          />
        </Paper>
      )}
      <div role="status" className={classes.undo}>
        {last && (
          <Paper component={Group} shadow="md" py="xs" px="md" wrap="nowrap">
            <Text size="sm">{words.deciding(last.label, last.name)}</Text>
            <KeyButton hotkey="U" label={words.undo} onPress={() => onUndo(last)} />
          </Paper>
        )}
      </div>
    </>
  );
}
