import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { fromBufferPromise } from 'yauzl';
import type { SkillFile } from '../../skill/skill.ts';
import { isUtf8Text, readBytes } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { Contents, TOO_LARGE } from './archive-contents.ts';
import { archiveKind } from './source.ts';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const FOREIGN_NAMES = 'its file names are not UTF-8; unpack it, and add the folder';

/** An archive's files. It writes nothing, and throws an error that names the cause. */
export async function unpack(path: string): Promise<SkillFile[]> {
  const bytes = readBytes(path, LIMITS.archive);
  return archiveKind(path) === 'zip' ? filesOfZip(bytes) : filesOfTar(gunzip(bytes));
}

function gunzip(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.archive });
  } catch (cause) {
    throw new Error(cause instanceof RangeError ? TOO_LARGE : 'it is not a whole gzip file');
  }
}

export async function filesOfTar(bytes: Buffer): Promise<SkillFile[]> {
  const contents = new Contents();
  await new Promise((resolve, reject) => {
    const parser = new Parser({ strict: true });
    parser.on('entry', (entry: ReadEntry) => takeTarEntry(entry, contents).catch(reject));
    parser.on('error', reject).on('end', () => setImmediate(resolve));
    parser.end(bytes);
  });
  return contents.files();
}

async function takeTarEntry(entry: ReadEntry, contents: Contents): Promise<void> {
  const { type, linkpath = '', mode = 0 } = entry;
  const path = contents.admit(entry.path, entry.size);
  const content = await entry.concat();
  if (type === 'SymbolicLink') contents.addLink(path, linkpath);
  else if (type === 'Link') contents.addLink(path, linkpath, '.');
  else if (type === 'File') contents.addFile(path, content, mode);
}

async function filesOfZip(bytes: Buffer): Promise<SkillFile[]> {
  const contents = new Contents();
  // Names are read as UTF-8, which many tools write without saying so.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    if (!isUtf8Text(entry.fileNameRaw)) throw new Error(FOREIGN_NAMES);
    const path = contents.admit(entry.fileNameRaw.toString(), entry.uncompressedSize);
    if (path.endsWith('/')) continue;
    const content = await buffer(await zip.openReadStreamPromise(entry));
    const mode = entry.externalFileAttributes >>> 16;
    if ((mode & FILE_TYPE) === LINK) contents.addLink(path, content.toString());
    else contents.addFile(path, content, mode);
  }
  return contents.files();
}
