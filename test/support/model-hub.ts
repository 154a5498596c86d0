import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const WIDTH = 384;
/** Enough that the table is downloaded in more than one part. */
const OTHER_PIECES = 4600;

/** Numbers from -1 to 1 that depend on nothing but the seed. */
function direction(seed) {
  const bytes = createHash('shake256', { outputLength: WIDTH }).update(seed).digest();
  return [...bytes].map((byte) => byte / 127.5 - 1);
}

/** A tiny model, in which the pieces of each group mean nearly the same. */
function modelOf(groups) {
  const others = Array.from({ length: OTHER_PIECES }, (_, number) => [`▁other${number}`]);
  const rows = [...others, ...groups].flatMap((group) => {
    const shared = direction(`group ${group[0]}`);
    return group.map((piece) => direction(piece).map((own, at) => shared[at] + own / 3));
  });
  const data = Buffer.from(new Float32Array(rows.flat()).buffer);
  const tensor = { dtype: 'F32', shape: [rows.length, WIDTH], data_offsets: [0, data.length] };
  const header = Buffer.from(JSON.stringify({ 'embeddings.word_embeddings.weight': tensor }));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  const vocab = [...others, ...groups].flat().map((piece) => [piece, -13]);
  return {
    'model.safetensors': Buffer.concat([length, header, data]),
    'tokenizer.json': Buffer.from(JSON.stringify({ model: { type: 'Unigram', vocab } })),
  };
}

const models = new Map();

/** Serves that model on loopback. Set `fails` to cut off the requests that it picks. */
export async function serveModel(groups) {
  if (!models.has(groups)) models.set(groups, modelOf(groups));
  const hub = { endpoint: '', files: { ...models.get(groups) }, sent: 0, fails: (_) => false };
  const server = createServer((request, response) => {
    const file = hub.files[request.url.split('/').at(-1)];
    if (!file) return response.writeHead(404).end();
    const [start = 0, last = file.length] = request.headers.range?.match(/\d+/g).map(Number) ?? [];
    const bytes = file.subarray(start, last + 1);
    response.writeHead(request.headers.range ? 206 : 200, { 'content-length': bytes.length });
    if (hub.fails({ start })) return response.write(bytes.subarray(0, 4), () => response.destroy());
    hub.sent += bytes.length;
    response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  hub.endpoint = `http://127.0.0.1:${server.address().port}`;
  return hub;
}
