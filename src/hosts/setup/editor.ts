import type { Format, Place } from './declaration.ts';
import { json } from './json-editor.ts';
import { toml } from './toml-editor.ts';
import { yaml } from './yaml-editor.ts';

/** Changes one value in a text without a BOM, and leaves every other line as it is. */
export interface Editor {
  /** Throws an error that names the cause. */
  parse(text: string): unknown;
  /** The parent of the place must exist. The index after a list's last item appends. */
  set(text: string, place: Place, value: unknown): string;
  remove(text: string, place: Place): string;
}

export const EDITORS: Record<Format, Editor> = { json, yaml, toml };
