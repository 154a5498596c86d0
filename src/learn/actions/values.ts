import { maskPrivate } from '../../text/private.ts';
import { REDACTED } from '../../text/redact.ts';

const HASH = /\b(?=[0-9a-f]*\d)(?=[0-9a-f]*[a-f])[0-9a-f]{7,}\b/i;
const DATE_OR_VERSION = /\b\d{4}-\d\d-\d\d|\b\d+\.\d+\.\d+\b(?!\.\d)/;
const TEMPORARY = /^\/(private\/)?(tmp|var\/folders)\//;
const LONG_NUMBER = /(?<![:\d])\d{5,}|^#?\d{3,}$/;
const SCRIPT = /\n|\$\(/;
const ONE_OFF_SHAPES = [HASH, DATE_OR_VERSION, TEMPORARY, LONG_NUMBER, SCRIPT];
const LONGEST_VALUE = 120;

/** A value that belongs to one occasion or one person, however often it was repeated. */
export function isOneOff(value: string): boolean {
  return (
    value.length > LONGEST_VALUE ||
    value.includes(REDACTED) ||
    ONE_OFF_SHAPES.some((shape) => shape.test(value)) ||
    maskPrivate(value) !== value
  );
}
