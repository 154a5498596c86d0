import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { EXAMPLES, lacks } from './support/cli.ts';
import { CodexRollout } from './support/codex-rollout.ts';
import { weeklyReport } from './support/documents.ts';
import { History, PROJECT, topic } from './support/habits.ts';
import { newHooks } from './support/hooks.ts';
import { holdsText, openHome, refund, skillFile, textOf, writeFiles } from './support/library.ts';
import { APPROVING } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

const MARKER = 'zanzibarquux';

/** The paths that hold the marker, in their names or in any byte. */
function traces(...folders) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((it) => join(folder, it)))
    .filter((path) => !path.includes(join('.claude', 'projects')))
    .filter((path) => {
      const bytes = statSync(path).isFile() ? readFileSync(path, 'latin1') : '';
      return `${path} ${bytes}`.toLowerCase().includes(MARKER);
    });
}

const release = (session, request = 'release the package') =>
  session.user(request).bash('npm run build').bash('npm publish --access public').reply('Out.');

/** A user whose agent is set up, and whose session `secret` has the marker all over. */
function markedMachine() {
  const hooks = newHooks();
  mkdirSync(hooks.history, { recursive: true });
  const [shop, blog] = [scratch(), scratch()];
  const session = (day, cwd, id = `day-${day}`) =>
    new ClaudeTranscript({ cwd, session: id, at: `2026-03-${day}T12:00:00Z` });
  const save = (transcript, name = transcript.fields.sessionId) =>
    transcript.write(join(hooks.history, `${name}.jsonl`));

  for (let day = 11; day < 19; day++) {
    save(release(session(day, shop).user(topic(day)).reply('Done.')));
    save(session(day, blog, `blog-${day}`).user(topic(day)).reply('Done.'));
  }
  const secret = release(session(10, shop, 'secret'), `release the package for ${MARKER}`)
    .user(`From now on, never mention ${MARKER} in a changelog.`)
    .tool('Edit', { file_path: join(shop, 'docs', `${MARKER}.md`) })
    .bash(`grep -r ${MARKER} .`, `${MARKER} found`)
    .reply(`I will not name ${MARKER}.`);
  save(secret);

  hooks.json('install', '--host', 'claude-code', '--yes');
  hooks.json('learn');
  const guide = writeFiles(scratch(), { 'SKILL.md': skillFile('brew', 'Brews green tea.') });
  hooks.json('add', guide);
  hooks.json('note', 'brew', `${MARKER} takes it strong.`, '--everywhere');
  hooks.json('note', 'brew', 'Rinse the kettle.', '--everywhere');
  hooks.json('feedback', 'brew', 'accept', '--request', `tea for ${MARKER}`);
  const left = () => traces(hooks.env.HOME, hooks.home);
  return { ...hooks, shop, blog, secret, session, save, left };
}

describe('wonted forget', () => {
  test.each([
    ['--session', () => 'secret'],
    ['--project', ({ shop }) => shop],
    ['--before', () => '2026-03-11T00:00Z'],
  ])('%s leaves no byte, and none comes back', (option, valueIn) => {
    const machine = markedMachine();
    const { json, claude, shop, secret, save, left } = machine;
    expect(claude('SessionStart', { cwd: shop, source: 'startup' })).toContain(MARKER);
    const held = { cwd: shop, conversation_id: 'c', workspace_roots: [shop] };
    machine.send('cursor', {
      ...held,
      hook_event_name: 'beforeSubmitPrompt',
      prompt: `tea for ${MARKER}`,
    });
    for (const part of ['wonted.db', 'index', 'SKILL.md', '.memory.md', '.held']) {
      expect(left().join()).toContain(part);
    }

    expect(json('forget', option, valueIn(machine), '--yes').applied).toBe(true);
    expect(left()).toEqual([]);
    expect(json('show', 'brew').notes).toMatchObject([{ text: 'Rinse the kettle.' }]);
    expect(json('log', 'brew')).toHaveLength(1);

    const fork = machine.session(20, shop, 'fork');
    fork.records = secret.records.map((record) => ({ ...record, sessionId: 'fork' }));
    save(fork.user('translate the footer').reply('Done.'));
    save(secret.user(`one more thing about ${MARKER}`).reply('Yes.'));
    const isProject = option === '--project';
    expect(json('learn').episodes).toBe(isProject ? 0 : 1);
    expect(left()).toEqual([]);
  });

  test('says what would go, and without a terminal erases nothing', () => {
    const { run, left } = markedMachine();
    const { status, stdout, stderr } = run('forget', '--session', 'secret');
    expect(stdout).toContain('2 episodes of 1 session');
    expect(stdout).toMatch(/Skills to erase.*never-mention.*Your own notes.*takes it strong/s);
    expect([status, stderr]).toEqual([1, expect.stringContaining('add --yes')]);
    expect(left()).not.toEqual([]);
    expect(run('forget').status).toBe(2);
  });

  test("prints in full each of the user's notes that it erases, also with --yes", () => {
    const { json, run } = markedMachine();
    const { name } = json('list').find((skill) => skill.name.includes(MARKER));
    json('note', 'brew', `${'Let it steep. '.repeat(12)}Keep the changelog dry.`, '--everywhere');
    json('note', name, 'Legal asked for this.');
    const stdout = run('forget', '--session', 'secret', '--yes').stdout.replace(/\s+/g, ' ');
    expect(stdout).toMatch(/Your own notes.*Keep the changelog dry\. It has a word that only/);
    expect(stdout).toContain('Legal asked for this. It goes with its skill');
  });

  test('leaves nothing of where a project was, and still knows it', () => {
    const { json, home, history, env } = newHooks();
    const cwd = `/srv/${MARKER}`;
    const folder = join(history, `-srv-${MARKER}`);
    mkdirSync(folder, { recursive: true });
    const claude = new ClaudeTranscript({ cwd }).user('fix the footer').reply('Done.');
    const codex = new CodexRollout({ cwd }).user('fix the header').reply('Done.');
    function learn() {
      for (const [at, it] of [claude, codex].entries()) it.write(join(folder, `${at}.jsonl`));
      return json('learn', folder);
    }
    codex.user('and the menu').reply('Done.');
    expect(learn().episodes).toBe(3);
    json('forget', '--project', MARKER, '--yes');
    expect(traces(env.HOME, home)).toEqual([]);

    for (const it of [claude, codex]) it.user('and the logo').reply('Done.');
    const below = new ClaudeTranscript({ cwd: `${cwd}/web` }).user('fix the cart').reply('Done.');
    below.write(join(folder, 'below.jsonl'));
    expect(learn()).toMatchObject({ episodes: 0, projects: [] });
    expect(traces(env.HOME, home)).toEqual([]);
  });

  test.skipIf(lacks('script', '--version'))(
    'asks at a terminal, where Enter means no',
    async () => {
      const { atTerminal, left } = markedMachine();
      await atTerminal(['forget', '--session', 'secret'], [['cannot be undone', '\r']]);
      expect(left()).not.toEqual([]);
      await atTerminal(['forget', '--session', 'secret'], [['cannot be undone', 'y']]);
      expect(left()).toEqual([]);
    },
  );

  test("takes a global skill out of the hosts' folders", () => {
    const { json, session, save, blog, left, env } = markedMachine();
    const wish = `From now on, never mention ${MARKER} in a changelog.`;
    save(session('09', blog).user(wish).reply('Noted.'));
    const { pending } = json('learn');
    const { name } = pending.find(
      ({ skill }) => skill.name.includes(MARKER) && !skill.project,
    ).skill;
    json('review', '--approve', name);
    expect(existsSync(join(env.HOME, '.claude', 'skills', name))).toBe(true);

    json('forget', '--before', '2026-03-11T00:00Z', '--yes');
    expect(left()).toEqual([]);
  });
});

describe('forget()', () => {
  async function releases() {
    const history = new History().chatter().days(8, (session) => release(session));
    history.days(1, (session) => {
      session.fields.sessionId = 'secret';
      release(session, `release the package for ${MARKER}`);
    });
    const [skill] = await history.active('routine');
    return { history, wonted: history.wonted, skill };
  }

  test('learns a skill again from the other work, with its notes, while the home is open', async () => {
    const { wonted, skill } = await releases();
    await wonted.note(skill.name, 'Mind the registry.');
    const { skills } = await wonted.forget({ session: 'secret' });
    expect(skills).toEqual([{ name: skill.name, isPartlyKept: false, successor: skill.name }]);
    expect(await wonted.show(skill.name)).toMatchObject({
      state: 'active',
      evidence: { episodes: 8 },
      notes: [{ text: 'Mind the registry.' }],
    });
    expect(traces(wonted.home)).toEqual([]);
  });

  test("leaves another project's skill as it is, though it reads the same", async () => {
    const { history, wonted } = await releases();
    const cwd = '/home/dev/blog';
    await history
      .chatter(8, { cwd })
      .days(6, (session) => release(session), { cwd })
      .learn();
    const skill = (await wonted.list()).find(({ project }) => project === 'blog');
    appendFileSync(join(skill.path, 'SKILL.md'), 'Tweet about it.\n');
    const [text, log] = [textOf(skill), await wonted.log(skill.name)];
    await wonted.forget({ project: 'shop' });
    expect([textOf(skill), await wonted.log(skill.name)]).toEqual([text, log]);
  });

  test.each([{ before: '2099-01-01' }, { project: 'shop' }])(
    'with %o leaves nothing of a drift, a template, the profile or a run',
    async (options) => {
      const cwd = join(writeFiles(scratch(), { 'shop/README.md': '' }), 'shop');
      const publish = (manager) => (session) =>
        session.user('release the package').bash(`${manager} publish --tag ${MARKER}`);
      const report = (session, n) =>
        session
          .user('Write my weekly report')
          .reply(weeklyReport(n).replace('Risks', `Risks of ${MARKER}`))
          .user('thanks');
      const wording = (session, n) =>
        session.user(topic(n)).reply('Well.').user(`say "${MARKER}", not "client"`);
      const history = new History().chatter(8, { cwd }).days(8, publish('npm'), { cwd });
      await history.days(3, report, { cwd }).days(3, wording, { cwd }).learn();
      await history.days(5, publish('pnpm'), { cwd }).learn();
      const { wonted } = history;
      const greet = writeFiles(scratch(), {
        'SKILL.md': skillFile('greet', 'Greets.'),
        'wonted.yaml': 'format: 1\nparameters: {who: {type: string}}\nsteps:\n- run: cat {{who}}',
      });
      await wonted.add([greet]);
      await wonted.run('greet', { cwd, values: { who: MARKER }, ask: APPROVING });

      const tables = await wonted.exportAll();
      const holding = (table, text = '') =>
        tables[table].map((row) => JSON.stringify(row)).filter((row) => row.includes(text));
      for (const [table, text] of [
        ['files', 'pnpm'],
        ['files', 'Next week'],
        ['profile', 'client'],
        ['episodes', 'greet'],
      ]) {
        expect(holding(table, text).join(), `${table} ${text}`).toContain(MARKER);
      }
      await wonted.forget(options);
      expect(traces(wonted.home)).toEqual([]);
    },
  );

  test('does not bring back a skill that was dismissed', async () => {
    const { wonted, skill } = await releases();
    await wonted.dismiss(skill.name);
    await wonted.forget({ session: 'secret' });
    expect((await wonted.show(skill.name)).state).toBe('archived');
  });

  test('keeps what the user wrote into a skill', async () => {
    const history = new History().days(1, (session) =>
      session.user(`From now on, never mention ${MARKER} in a changelog.`),
    );
    const [skill] = await history.active('preference');
    appendFileSync(join(skill.path, 'SKILL.md'), 'Ask legal when in doubt.\n');
    writeFiles(skill.path, { 'contacts.md': 'Legal is upstairs.', 'SKILL.md~': skill.text });

    const { wonted } = history;
    await wonted.forget({ project: PROJECT });
    const [kept] = await wonted.list();
    expect(textOf(kept)).toContain('Ask legal when in doubt.');
    expect(readFileSync(join(kept.path, 'contacts.md'), 'utf8')).toBe('Legal is upstairs.');
    expect(traces(wonted.home)).toEqual([]);
  });

  test('a second call still finds the learned lines of an edited skill', async () => {
    const wonted = await openHome();
    await wonted.learn({ paths: [EXAMPLES] });
    const { version, text, form } = await wonted.source('open-pull-request');
    await wonted.edit('open-pull-request', {
      basedOn: version,
      text: text.replace('## Steps', 'Ask the team first.\n\n## Steps'),
      form,
    });

    await wonted.forget({ session: 's0313' });
    expect(holdsText(wonted.home, 'needs-qa')).toBe(true);
    await wonted.forget({ project: 'storefront' });
    expect(holdsText(wonted.home, 'needs-qa')).toBe(false);
    expect(holdsText(wonted.home, 'Ask the team first.')).toBe(true);
  });

  test('finds Chinese text, and a quote whose episode retention has erased', async () => {
    const { folder } = new History().days(1, (session) => session.user('以后都不要提到蓝鲸计划'));
    let now = new Date('2026-04-01');
    const wonted = await openHome({ now: () => now });
    await wonted.learn({ paths: [folder] });
    for (now of [new Date('2029-01-01'), new Date('2029-01-08')]) {
      await wonted.learn({ paths: [folder] });
    }
    expect(holdsText(wonted.home, '蓝鲸')).toBe(true);
    expect(await wonted.forget({ before: '2026-04-01' })).toMatchObject({ episodes: 0 });
    expect(holdsText(wonted.home, '蓝鲸')).toBe(false);
  });

  test("goes on learning from a forgotten project's new work", async () => {
    const history = new History().chatter(2);
    history.wonted = await openHome({ now: () => new Date('2026-03-03') });
    await history.learn();
    await history.wonted.forget({ project: 'shop' });
    await history.chatter(3).learn();
    expect(history.report.projects).toMatchObject([{ episodes: 3 }]);
  });

  test('erases and exports one owner, and no other', async () => {
    const wonted = await openHome();
    const [hers, his] = [wonted.forUser('her'), wonted.forUser('him')];
    for (let n = 0; n < 6; n++) {
      await hers.record({ ...refund(`${MARKER}${n}`), id: `${n}` });
      await his.record({ ...refund(`B${n}`), id: `${n}` });
    }
    await Promise.all([hers.learn(), his.learn()]);
    const [all, others] = [await hers.exportAll(), await his.exportAll()];
    expect(all.episodes).toHaveLength(6);
    expect(all.files).toContainEqual(
      expect.objectContaining({ path: 'SKILL.md', encoding: 'utf8' }),
    );
    expect(JSON.stringify(others)).not.toContain(MARKER);

    await hers.forget({ everything: true });
    expect(await hers.record({ ...refund(`${MARKER}0`), id: '0' })).toEqual({ episodes: 0 });
    expect(await hers.list()).toEqual([]);
    expect(traces(wonted.home)).toEqual([]);
    expect(await his.exportAll()).toEqual(others);
  });

  test.each([
    {},
    { session: '' },
    { session: 'a', everything: true },
    { before: '2026-02-31' },
    { before: 'last week' },
    { project: 'nowhere' },
  ])('refuses %o', async (options) => {
    await expect((await openHome()).forget(options)).rejects.toMatchObject({ code: 'bad-input' });
  });
});
