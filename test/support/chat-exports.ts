import { crc32, deflateRawSync } from 'node:zlib';

const secondsOn = (day, turn) => Date.UTC(2026, 2, day, 12, turn) / 1000;

/** A conversation as ChatGPT exports it. Turns alternate, and one may be a message's own fields. */
export function chatGpt(day, turns) {
  const mapping = { root: { id: 'root', message: null, parent: null, children: [] } };
  let parent = 'root';
  for (const [at, turn] of turns.entries()) {
    const id = `gpt-${day}-${at}`;
    const message = {
      id,
      author: { role: at % 2 ? 'assistant' : 'user' },
      create_time: secondsOn(day, at),
      content: { content_type: 'text', parts: [turn] },
      recipient: 'all',
      ...(typeof turn === 'object' && turn),
    };
    mapping[id] = { id, message, parent, children: [] };
    mapping[parent].children.push(id);
    parent = id;
  }
  const create_time = secondsOn(day, 0);
  return { title: 'Chat', create_time, mapping, current_node: parent, conversation_id: `c${day}` };
}

/** A conversation as Claude exports it. A turn is a text, or a list of blocks. */
export function claudeChat(day, turns) {
  const chat_messages = turns.map((turn, at) => ({
    uuid: `claude-${day}-${at}`,
    parent_message_uuid: at ? `claude-${day}-${at - 1}` : '00000000-0000-4000-8000-000000000000',
    sender: at % 2 ? 'assistant' : 'human',
    created_at: new Date(1000 * secondsOn(day, at)).toISOString(),
    text: '',
    content: Array.isArray(turn) ? turn : [{ type: 'text', text: turn }],
  }));
  return { uuid: `c${day}`, name: 'Chat', chat_messages };
}

export function zipOf(files) {
  const [entries, directory] = [[], []];
  for (const [path, text] of Object.entries(files)) {
    const [name, data, packed] = [Buffer.from(path), Buffer.from(text), deflateRawSync(text)];
    const sizes = [crc32(data), packed.length, data.length].map((n) => number(n, 4));
    const about = [
      number(20),
      number(0),
      number(8),
      number(0, 4),
      ...sizes,
      number(name.length, 4),
    ];
    const offset = number(Buffer.concat(entries).length, 4);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), ...about, Buffer.alloc(10), offset, name);
    entries.push(Buffer.from('PK\x03\x04'), ...about, name, packed);
  }
  const [body, index] = [Buffer.concat(entries), Buffer.concat(directory)];
  const count = number(Object.keys(files).length);
  const end = [number(0, 4), count, count, number(index.length, 4), number(body.length, 4)];
  return Buffer.concat([body, index, Buffer.from('PK\x05\x06'), ...end, number(0)]);
}

function number(value, bytes = 2) {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value, 0, bytes);
  return buffer;
}
