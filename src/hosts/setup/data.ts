import type { Place, PlacedCommand } from './declaration.ts';

export const isListOrMap = (value: unknown): value is Record<string | number, unknown> =>
  typeof value === 'object' && value !== null;

export function valueAt(data: unknown, place: Place): unknown {
  return place.reduce((inner, key) => (isListOrMap(inner) ? inner[key] : undefined), data);
}

/** Every hook or server at or under this place, in the order of the file. */
export function commandsAt(data: unknown, place: Place): PlacedCommand[] {
  const value = valueAt(data, place);
  if (!isListOrMap(value)) return [];
  if (typeof value.command === 'string' || Array.isArray(value.command)) {
    return [{ place, value: value as PlacedCommand['value'] }];
  }
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return keys.flatMap((key) => commandsAt(data, [...place, key]));
}

export const wordsOf = ({ value }: PlacedCommand) => [value.command, value.args ?? []].flat();
