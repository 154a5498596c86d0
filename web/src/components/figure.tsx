import { Text } from '@mantine/core';

interface Props {
  label: string;
  value?: number;
  format(value: number): string;
}

export function Figure({ label, value, format }: Props) {
  if (value === undefined) return null;
  return (
    <div>
      <Text fz="lg" fw={600}>
        {format(value)}
      </Text>
      <Text size="xs" c="dimmed" pe="lg">
        {label}
      </Text>
    </div>
  );
}
