import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create } from 'tar';
import { ZipFile } from 'yazl';
import { withScratch } from '../../sandbox/scratch.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { writeCopy } from '../publishing/working-copy.ts';

// Both put the files in a folder of the skill's name, and tell neither who packed them nor when.

export function packTar(name: string, files: SkillFile[]): Promise<Buffer> {
  return withScratch((cwd) => {
    writeCopy(join(cwd, name), files);
    const paths = files.map(({ path }) => `${name}/${path}`);
    return create({ cwd, gzip: true, portable: true, mtime: new Date(0) }, paths).concat();
  });
}

export function packZip(name: string, files: SkillFile[]): Promise<Buffer> {
  const zip = new ZipFile();
  const mtime = new Date(1980, 0, 1);
  for (const { path, content, executable } of files) {
    const options = { mtime, mode: executable ? 0o100755 : 0o100644, forceDosTimestamp: true };
    zip.addBuffer(Buffer.from(content), `${name}/${path}`, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}
