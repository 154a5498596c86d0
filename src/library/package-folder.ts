import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** Where Wonted is installed. It is found by name, so the source and the bundle agree on it. */
export function packageFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('wonted/wonted.schema.json'));
}
