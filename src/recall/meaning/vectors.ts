/** A direction of meaning. Its length says how much the text tells. */
export type Vector = Float32Array;

export function addTo(total: Vector, vector: Vector, factor = 1): void {
  for (let at = 0; at < total.length; at++) {
    total[at] = (total[at] ?? 0) + factor * (vector[at] ?? 0);
  }
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

export const lengthOf = (vector: Vector) => Math.sqrt(dot(vector, vector));

/** The length at which a stored vector's numbers just fit a byte each. */
const FULL_LENGTH = 500;

/** The same direction in one byte a number, at this share of the full length. */
export function packed(vector: Vector, share = 1): Uint8Array {
  const scale = (share * FULL_LENGTH) / (lengthOf(vector) || 1);
  const bytes = new Uint8Array(vector.length);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = Math.max(-127, Math.min(Math.round(scale * (vector[at] ?? 0)), 127));
  }
  return bytes;
}

/** Back to floats, because each further kind of array has the loops above compiled again. */
export function unpacked({ buffer, byteOffset, length }: Uint8Array): Vector {
  return new Float32Array(new Int8Array(buffer, byteOffset, length));
}

/** 1 for the same meaning, and about 0 for none in common. `stored` is of the full length. */
export function cosineTo(stored: Vector, vector: Vector, length: number): number {
  return dot(stored, vector) / (FULL_LENGTH * length || 1);
}
