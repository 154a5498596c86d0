import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { holdsText, writeFiles } from '../support/library.ts';
import { modelIn } from '../support/model.ts';
import { scratch } from '../support/scratch.ts';
import { Desk } from './support/desk.js';
import { CHOSEN, commandOf } from './support/programs.js';
import { REPLY } from './support/wires.js';

/** Codex has no switch for these two, which reach nothing on the machine. */
const HARMLESS = ['message_user', 'list_agent_models'];

// Codex is run without the user's config, so here the mock has to be named on its command line.
const LAUNCHERS = {
  'claude-code': () => ({ command: 'claude', flags: '' }),
  codex: (url) => ({
    command: 'codex',
    flags: `-c model_provider=mock -c 'model_providers.mock={name="mock",base_url="${url}/v1"}'`,
  }),
};

/** A desk with Wonted installed in its host, which is also Wonted's model. */
async function deskWithModel(host) {
  const desk = await new Desk(host).open();
  onTestFinished(() => desk.close());
  await desk.wonted('install', '--yes');

  const { command, flags } = LAUNCHERS[host](desk.model.url);
  const script = `#!/bin/sh\nexec '${commandOf(host)}' "$@" ${flags}\n`;
  const bin = writeFiles(scratch(), { [command]: script });
  chmodSync(join(bin, command), 0o755);
  const env = { ...desk.env, PATH: `${bin}:${desk.env.PATH}`, WONTED_MODEL: `${host}:mock` };
  return { desk, ...(await modelIn(env)) };
}

describe.each(CHOSEN.filter((host) => host in LAUNCHERS))('%s as the model', (host) => {
  test('answers with no tools, attaches no file and leaves no history', async () => {
    const { desk, model, tokens } = await deskWithModel(host);
    const diary = join(writeFiles(scratch(), { 'diary.txt': 'a private line' }), 'diary.txt');
    const withTools = desk.model.follow([]);

    const prompt = `Name a colour. @${diary}`;
    expect(await model.text({ instructions: 'Be brief.', prompt })).toBe(REPLY);
    const sent = JSON.stringify(desk.model.received);
    expect(sent).toMatch(/Be brief\..*Name a colour\./);
    expect(sent).not.toContain('a private line');
    const offered = withTools.flatMap(({ tools }) => tools.map((it) => it.name ?? it.type));
    expect(offered.filter((name) => !HARMLESS.includes(name))).toEqual([]);
    expect((await tokens())[0].input).toBeGreaterThan(0);

    await desk.wonted('learn');
    expect(desk.episodes()).toEqual([]);
    expect(holdsText(desk.home, 'Name a colour')).toBe(false);
    expect(readdirSync(desk.project)).toEqual(['.git']);
  });

  test("passes on the provider's refusal", async () => {
    const { desk, model } = await deskWithModel(host);
    desk.model.refusal = 'No such model.';
    await expect(model.text({ prompt: 'Name a colour.' })).rejects.toMatchObject({
      code: 'model-failed',
      message: expect.stringContaining('No such model.'),
    });
  });
});
