import { Alert, Button, Text } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import { useErrorText } from './notify.ts';
import { useSharedWords } from './words.ts';

export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  const words = useSharedWords();
  const textOf = useErrorText();
  return (
    <Alert color="red" title={words.failed} icon={<CircleAlert size={18} />}>
      <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
        {textOf(error)}
      </Text>
      {onRetry && (
        <Button variant="default" size="xs" mt="sm" onClick={() => onRetry()}>
          {words.retry}
        </Button>
      )}
    </Alert>
  );
}
