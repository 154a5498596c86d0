import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../store/replace-file.ts';
import { type ByteRange, fetchFile, type HubModel } from './hub.ts';

/** A model's first layer: one vector for each piece of a word. The other layers are not fetched. */
export interface TokenTable {
  width: number;
  tokens(): Iterable<Token>;
}

export interface Token {
  /** It starts with `▁` where it starts a word. */
  piece: string;
  logProbability: number;
  vector: Float32Array;
}

const WEIGHTS = 'model.safetensors';
const TENSOR = 'embeddings.word_embeddings.weight';
const FLOAT_BYTES = 4;
/** A safetensors file is the length of its header in this many bytes, the header, and the data. */
const LENGTH_BYTES = 8;
const MOST_HEADER_BYTES = 1e6;
const ROWS_IN_A_PART = 4096;
const WRONG_MODEL = 'what was sent is not the model that was asked for';

const Pair = z.tuple([z.int(), z.int()]);
const Header = z.object({
  [TENSOR]: z.object({ dtype: z.literal('F32'), shape: Pair, data_offsets: Pair }),
});
const Tokenizer = z.object({
  model: z.object({
    type: z.literal('Unigram'),
    vocab: z.array(z.tuple([z.string(), z.number()])),
  }),
});

/** Saves the table into `folder` in parts, and goes on from those that an earlier call left. */
export async function downloadTokenTable(
  model: HubModel,
  folder: string,
  onProgress: (bytes: number, total: number) => void,
): Promise<TokenTable> {
  const { start, width } = await locateTable(model);
  const { vocab } = parsed(Tokenizer, await fetchFile(model, 'tokenizer.json')).model;
  const rowBytes = width * FLOAT_BYTES;
  const parts = Array.from({ length: Math.ceil(vocab.length / ROWS_IN_A_PART) }, (_, number) => {
    const first = number * ROWS_IN_A_PART;
    const rows = vocab.slice(first, first + ROWS_IN_A_PART);
    const range: ByteRange = [start + first * rowBytes, start + (first + rows.length) * rowBytes];
    return { rows, range, path: join(folder, `${number}.part`) };
  });

  mkdirSync(folder, { recursive: true });
  for (const { rows, range, path } of parts) {
    const isSaved = existsSync(path) && statSync(path).size === rows.length * rowBytes;
    if (!isSaved) replaceFile(path, await fetchFile(model, WEIGHTS, range));
    onProgress(range[1] - start, vocab.length * rowBytes);
  }

  function* tokens() {
    for (const { rows, path } of parts) {
      // The copy aligns the bytes.
      const numbers = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
      for (const [row, [piece, logProbability]] of rows.entries()) {
        yield { piece, logProbability, vector: numbers.subarray(row * width, (row + 1) * width) };
      }
    }
  }
  return { width, tokens };
}

async function locateTable(model: HubModel): Promise<{ start: number; width: number }> {
  const length = (await fetchFile(model, WEIGHTS, [0, LENGTH_BYTES])).readUInt32LE(0);
  if (length > MOST_HEADER_BYTES) throw new Error(WRONG_MODEL);
  const dataStart = LENGTH_BYTES + length;
  const header = parsed(Header, await fetchFile(model, WEIGHTS, [LENGTH_BYTES, dataStart]));
  const { shape, data_offsets: offsets } = header[TENSOR];
  return { start: dataStart + offsets[0], width: shape[1] };
}

function parsed<Value>(schema: z.ZodMiniType<Value>, json: Buffer): Value {
  const result = schema.safeParse(JSON.parse(json.toString()));
  if (!result.success) throw new Error(WRONG_MODEL);
  return result.data;
}
