import { NativeSelect } from '@mantine/core';
import { useApi } from '../api/hooks.ts';

interface Props {
  label: string;
  /** What it is called to choose none. Its value is empty. */
  none: string;
  flex?: string;
  value: string;
  onChange(projectId: string): void;
}

export function ProjectSelect({ label, none, flex, value, onChange }: Props) {
  const projects = useApi('GET /profile/projects', {}).data ?? [];
  const options = projects.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <NativeSelect
      label={label}
      flex={flex}
      data={[{ value: '', label: none }, ...options]}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
