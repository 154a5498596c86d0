import type { Token } from '../../library/tokens/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, paragraph, section, table } from './layout.ts';

export function view(tokens: Token[]): Section[] {
  if (tokens.length === 0) {
    return [paragraph('No tokens yet. To make one: wonted token create NAME')];
  }
  const rows = tokens.map(({ id, name, role, createdAt }) => [
    accent(id),
    faint(createdAt.slice(0, 10)),
    role,
    name,
  ]);
  return [section('Tokens', table(rows))];
}

export function created({ id, name, role, secret }: Token & { secret: string }): Section[] {
  return [
    [`Token ${id} is for the ${role} ${name}:`, `  ${secret}`],
    paragraph('Copy it now. Only its hash is kept, so it cannot be shown again.'),
  ];
}

export function revoked({ id, name }: Token): Section[] {
  return [paragraph(`Token ${id} of ${name} is revoked. Their library stays.`)];
}
