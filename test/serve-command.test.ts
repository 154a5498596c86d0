import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, newCli } from './support/cli.ts';
import { holdsText, refund } from './support/library.ts';
import { clientOf } from './support/service.ts';

const PATIENCE = { timeout: 10_000 };

async function serve({ env }) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json'], { env });
  onTestFinished(() => child.kill('SIGKILL'));
  const [line] = await once(child.stdout, 'data');
  return { child, url: JSON.parse(line).url };
}

test('a token is shown once, works on a running server, and stops when it is revoked', async () => {
  const cli = newCli();
  const { url } = await serve(cli);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await clientOf(url).call('GET /skills')).status).toBe(401);

  const { secret, ...token } = cli.json('token', 'create', 'ana', '--role', 'maintainer');
  const ana = clientOf(url, { authorization: `Bearer ${secret}` });
  expect(await ana.ok('GET /me')).toEqual({ name: 'ana', role: 'maintainer' });
  expect(cli.json('token', 'list')).toEqual([token]);

  const messages = [{ role: 'user', content: `try ${secret} there` }];
  await ana.ok('POST /conversations', { messages });
  expect(holdsText(cli.env.WONTED_HOME, secret.slice(-32))).toBe(false);

  cli.json('token', 'revoke', token.id);
  await expect.poll(async () => (await ana.call('GET /me')).status, PATIENCE).toBe(401);
  expect(cli.run('token', 'revoke', token.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('wonted token list'),
  });
  expect(cli.run('token', 'create', 'shop/ana').status).toBe(1);
});

describe.skipIf(process.platform === 'win32')('after SIGTERM', () => {
  /** A server that takes no new connection, and waits for the body of one request. */
  async function draining() {
    const cli = newCli();
    const { secret } = cli.json('token', 'create', 'ana');
    const { child, url } = await serve(cli);
    const headers = { authorization: `Bearer ${secret}`, expect: '100-continue' };
    const sent = request(`${url}/api/conversations`, { method: 'POST', headers });
    await once(sent, 'continue');

    const exit = once(child, 'exit');
    child.kill('SIGTERM');
    const isListening = () => fetch(`${url}/health`).then(Boolean, () => false);
    await expect.poll(isListening, PATIENCE).toBe(false);
    return { child, sent, exit };
  }

  test('a request in flight is finished', async () => {
    const { sent, exit } = await draining();
    const [response] = await once(sent.end(JSON.stringify(refund(1))), 'response');
    expect(await json(response)).toEqual({ episodes: 1 });
    expect(await exit).toEqual([0, null]);
  });

  test('Ctrl-C ends the process at once', async () => {
    const { child, sent, exit } = await draining();
    const hungUp = once(sent, 'error');
    child.kill('SIGINT');
    expect(await exit).toEqual([null, 'SIGINT']);
    await hungUp;
  });
});
