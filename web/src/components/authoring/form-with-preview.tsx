import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '../panel.tsx';
import classes from './authoring.module.css';
import { useAuthoringWords } from './words.ts';

interface Props {
  preview: ReactNode;
  saveButton: ReactNode;
  /** Drops what was typed. Leave it out while nothing is. */
  onDiscard?(): void;
  children: ReactNode;
}

export function FormWithPreview({ preview, saveButton, onDiscard, children }: Props) {
  const words = useAuthoringWords();
  const actions = (
    <Group gap="xs" wrap="nowrap">
      {onDiscard && (
        <Button variant="subtle" color="gray" onClick={onDiscard}>
          {words.discard}
        </Button>
      )}
      {saveButton}
    </Group>
  );
  return (
    <div className={classes.columns}>
      {children}
      <div className={classes.preview}>
        <Panel title={words.preview} action={actions}>
          {preview}
        </Panel>
      </div>
    </div>
  );
}
