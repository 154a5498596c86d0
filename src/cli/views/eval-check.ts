import type { CheckReport } from '../../library/api/eval.ts';
import type { Section } from '../output.ts';
import { fields, section } from './layout.ts';
import { count } from './words.ts';

export function view({ sound, faulty }: CheckReport): Section[] {
  return [
    section('Faulty', fields(faulty.map(({ path, cause }) => [path, cause]))),
    [`Sound: ${sound.length} of ${count(sound.length + faulty.length, 'task')}.`],
  ];
}
