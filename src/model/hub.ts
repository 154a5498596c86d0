/** One revision of a model on the Hugging Face Hub, or on a mirror of it. */
export interface HubModel {
  endpoint: string;
  name: string;
  revision: string;
}

/** From `start` up to, but without, `end`. */
export type ByteRange = [start: number, end: number];

const TIMEOUT_MS = 300_000;

/** Fetches a file, or a part of it, of a few megabytes. */
export async function fetchFile(model: HubModel, file: string, range?: ByteRange): Promise<Buffer> {
  const { endpoint, name, revision } = model;
  const url = `${endpoint.replace(/\/$/, '')}/${name}/resolve/${revision}/${file}`;
  const response = await fetch(url, {
    headers: range ? { range: `bytes=${range[0]}-${range[1] - 1}` } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const expected = range ? 206 : 200;
  if (response.status !== expected) {
    await response.body?.cancel();
    throw new Error(`${file} was answered with status ${response.status}, not ${expected}`);
  }
  const bytes = Buffer.from(await response.arrayBuffer());
  if (range && bytes.length !== range[1] - range[0]) throw new Error(`${file} is cut short`);
  return bytes;
}
