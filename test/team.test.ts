import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks, newCli } from './support/cli.ts';
import { holdsText, openHome, skillFile, writeFiles, writeReleases } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const SHIP = {
  'SKILL.md': skillFile('ship', 'Ships a release.', 'Check the log.\n\nTag it.\n\nTell the team.'),
  'scripts/tag.sh': 'git tag "$1"\n',
  'wonted.yaml': `# Keep this short.
parameters:
  base:
    default: main
steps:
  - run: npm test
  - run: git log {{base}}
`,
};

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const read = (...path) => readFileSync(join(...path), 'utf8');
const replaceIn = (path, before, after) => writeFileSync(path, read(path).replace(before, after));
const changesOf = ({ changes }) => changes.map(({ name, change }) => `${change} ${name}`);
const OF_OWN_WORK = /\d sessions|wonted:start|as in|intents/;
const agree = { confirm: async () => true };

/** A person's environment, with a home in which git knows them. */
function person(name, config = '') {
  const identity = `[user]\nname = ${name}\nemail = ${name}@example.com\n`;
  const HOME = writeFiles(scratch(), { '.gitconfig': identity + config });
  return { PATH: process.env.PATH, HOME, USERPROFILE: HOME };
}

/** A bare repository, and a maintainer's clone of it, who uses nothing but git. */
function newTeam(files?) {
  const [url, clone, env] = [join(scratch(), 'skills.git'), scratch(), person('maintainer')];
  const git = (...args) =>
    execFileSync('git', args, { cwd: clone, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '--bare', '--initial-branch=main', url);
  git('init', '--initial-branch=main');

  function publish(written = {}, ...options) {
    writeFiles(clone, written);
    git('add', '--all');
    git('commit', '--message=Change', ...options);
    git('push', '--force', url, 'main');
  }
  function merge(branch) {
    git('pull', '--no-rebase', '--no-edit', url, branch);
    git('push', url, 'main');
  }
  function change(path, before, after) {
    replaceIn(join(clone, path), before, after);
    publish();
  }
  const branches = () => git('--git-dir', url, 'branch', '--format=%(refname:short)');

  if (files) publish(files);
  return { url, clone, git, publish, merge, change, branches };
}

async function member({ url }, options = {}) {
  const wonted = await openHome({ env: person('member'), ...options });
  const joined = await wonted.team.join(url, agree);
  const copy = (name, path = 'SKILL.md') => join(wonted.home, 'skills', name, path);
  const states = async () => (await wonted.list()).map(({ name, state }) => `${name} ${state}`);
  return { wonted, team: wonted.team, joined, copy, states };
}

function cloneOf(remote) {
  return writeFiles(join(scratch(), 'shop'), {
    '.git/config': `[remote "origin"]\nurl = ${remote}`,
  });
}

describe.skipIf(lacks('git', '--version'))('a team', () => {
  test('shares, inherits, overlays, updates and conflicts, on the command line', () => {
    const team = newTeam();
    const [author, newcomer] = [newCli(person('author')), newCli(person('newcomer'))];
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const own = { 'references/ci.md': `Use ${key} in /home/sam/ci.\n`, '.env': 'A=1' };
    author.json('add', writeFiles(join(scratch(), 'ship'), { ...SHIP, ...own }));
    author.json('note', 'ship', 'The boss hates Fridays');
    expect(author.json('team', 'join', team.url).changes).toEqual([]);

    const shown = author.run('team', 'share', 'ship', '--yes');
    expect([shown.status, team.branches()]).toEqual([1, '']);
    expect(shown.stderr).toContain('author <author@example.com>');
    expect(shown.stderr).toContain('+Use <secret> in ~/ci.');
    expect(author.run('team', 'share', 'ship', '--push', 'main').status).toBe(1);
    const [, branch] = /--push (\S+)/.exec(shown.stderr);
    expect(author.json('team', 'share', 'ship', '--push', branch).outcome).toBe('pushed');
    expect(author.json('team', 'share', 'ship').outcome).toBe('waiting');
    expect(team.branches()).toBe(branch);
    team.merge(branch);
    expect(team.git('log', '--patch')).not.toMatch(/ghp_|Fridays|sam|\.env/);

    expect(author.json('team', 'sync').changes).toEqual([]);
    expect(author.json('team', 'status').skills).toMatchObject([{ standing: 'shared' }]);
    const inherited = newcomer.run('team', 'join', team.url, '--yes');
    expect(inherited.stderr).toMatch(/Ships a release.*scripts\/tag\.sh/s);
    const [{ path, state }] = newcomer.json('list');
    expect(state).toBe('active');

    replaceIn(join(path, 'wonted.yaml'), 'default: main', 'default: develop');
    appendFileSync(join(path, 'wonted.yaml'), '  - run: git status\nstyle:\n  tone: dry\n');
    appendFileSync(join(path, 'SKILL.md'), 'Thank the testers.\n');
    team.change('skills/ship/SKILL.md', 'Tell the team.', 'Tell everyone.');
    expect(changesOf(newcomer.json('team', 'sync'))).toEqual(['updated ship']);
    expect(read(path, 'SKILL.md')).toContain('Tell everyone.\nThank the testers.\n');
    expect(changesOf(author.json('team', 'sync'))).toEqual(['updated ship']);
    const [original, ...twins] = author.json('list');
    expect([read(original.path, 'references/ci.md'), twins]).toEqual([own['references/ci.md'], []]);

    team.change('skills/ship/wonted.yaml', 'git log', 'git shortlog');
    expect(newcomer.run('team', 'sync', '--yes').stdout).toContain('its code has changed');
    expect(read(path, 'wonted.yaml')).not.toContain('shortlog');
    expect(newcomer.run('review').stdout).toContain('+  - run: git shortlog');
    newcomer.json('review', '--approve', 'ship');
    expect(read(path, 'wonted.yaml')).toMatch(/Keep this.*develop.*shortlog.*status.*dry/s);

    replaceIn(join(path, 'SKILL.md'), 'Tag it.', 'Tag it twice.');
    team.change('skills/ship/SKILL.md', 'Tag it.', 'Sign the tag.');
    expect(newcomer.run('team', 'sync').stdout).toContain('both changed SKILL.md');
    expect(newcomer.json('recall', 'ship a release').matches[0].state).toBe('active');
    expect(read(path, 'SKILL.md')).toContain('Tag it twice.');
    expect(newcomer.run('team', 'status').stdout).toContain('waits for review, with your changes');
    newcomer.json('review', '--approve', 'ship');
    expect(read(path, 'SKILL.md')).toContain('Sign the tag.\n\nTell everyone.\nThank the testers.');
    expect(newcomer.json('team', 'sync').changes).toEqual([]);
  }, 180_000);

  test("keeps the team's line ends for a member whose git would change them", async () => {
    const team = newTeam(under('ship', SHIP));
    const joined = await member(team, { env: person('member', '[core]\nautocrlf = true\n') });
    expect(read(joined.copy('ship', 'scripts/tag.sh'))).toBe(SHIP['scripts/tag.sh']);
    team.change('ship/SKILL.md', 'Tag it.', 'Sign it.');
    expect(changesOf(await joined.team.sync())).toEqual(['updated ship']);
    expect(read(joined.copy('ship'))).toBe(SHIP['SKILL.md'].replace('Tag it.', 'Sign it.'));
    expect(await joined.states()).toEqual(['ship active']);
  });

  test.skipIf(lacks('script', '-qec', 'true', '/dev/null'))('asks at a terminal', async () => {
    const team = newTeam(under('ship', SHIP));
    const cli = newCli(person('member'));
    const answers = [
      ['Decide later', '\u001b[B\r'],
      ['they go active now', '\r'],
    ];
    const joined = await cli.atTerminal(['team', 'join', team.url], answers);
    expect(joined.screen).toContain('+git tag');
    appendFileSync(join(cli.json('list')[0].path, 'SKILL.md'), 'Thank the testers.\n');
    const { screen } = await cli.atTerminal(['team', 'share', 'ship'], [['Push wonted/', 'y']]);
    expect(screen).toContain('+Thank the testers.');
    expect(team.branches()).toMatch(/^main\nwonted\/ship-\w+$/);
  });

  test('holds what nobody has seen, and leaves alone what was dismissed', async () => {
    const team = newTeam(under('ship', SHIP));
    const wonted = await openHome({ env: person('member') });
    expect(changesOf(await wonted.team.join(team.url))).toEqual(['held ship']);
    expect(changesOf(await wonted.team.join(team.url, agree))).toEqual(['added ship']);
    await wonted.dismiss('ship');
    team.change('ship/SKILL.md', 'Tag it.', 'Tag it now.');
    expect((await wonted.team.sync(agree)).changes).toEqual([]);
    expect(await wonted.list()).toMatchObject([{ state: 'archived' }]);
  });

  test('knows its skills again in a repository that has moved', async () => {
    const team = newTeam(under('ship', SHIP));
    const { wonted, copy, states } = await member(team);
    appendFileSync(copy('ship'), 'Thank the testers.\n');
    await wonted.team.leave();
    const moved = newTeam(under('ship', SHIP));
    expect((await wonted.team.join(moved.url, agree)).changes).toEqual([]);

    moved.change('ship/SKILL.md', 'Tag it.', 'Tag it now.');
    expect(changesOf(await wonted.team.sync())).toEqual(['updated ship']);
    expect(await states()).toEqual(['ship active']);
    expect(read(copy('ship'))).toMatch(/Tag it now.*Thank the testers/s);
  });

  test('knows a repository over SSH and HTTPS, and tells it from another', async () => {
    const team = newTeam(under('ship', SHIP));
    const [ssh, https] = ['git@example.com:shop/skills.git', 'https://example.com/shop/skills'];
    const another = 'https://example.com/bank/skills';
    // Git itself turns each address into the folder, so no network is reached.
    const aliases = [ssh, https, another].map((url) => `insteadOf = ${url}\n`).join('');
    const env = person('member', `[url "${team.url}"]\n${aliases}`);
    const { wonted } = await member({ url: ssh }, { env });

    async function changeAndJoin(url, before, after) {
      await wonted.team.leave();
      team.change('ship/SKILL.md', before, after);
      return changesOf(await wonted.team.join(url, agree));
    }
    expect(await changeAndJoin(https, 'Tag it.', 'Sign it.')).toEqual(['updated ship']);
    expect(await changeAndJoin(another, 'Sign it.', 'Seal it.')).toEqual(['added ship-2']);
  });

  test('settles a conflict the way of the member, and takes the rest', async () => {
    const team = newTeam(under('ship', SHIP));
    const { wonted, copy } = await member(team);
    replaceIn(copy('ship'), 'Tag it.', 'Tag it twice.');
    team.change('ship/SKILL.md', /Check the log\.(\s+)Tag it\./, 'Read the log.$1Sign it.');
    expect(changesOf(await wonted.team.sync())).toEqual(['held ship']);
    await wonted.dismiss('ship');
    expect((await wonted.team.sync()).changes).toEqual([]);
    expect((await wonted.team.status()).skills).toMatchObject([{ standing: 'behind' }]);

    expect(changesOf(await wonted.team.sync({ keepMine: ['ship'] }))).toEqual(['updated ship']);
    team.change('ship/SKILL.md', 'Tell the team.', 'Tell everyone.');
    expect(changesOf(await wonted.team.sync())).toEqual(['updated ship']);
    expect(read(copy('ship'))).toContain('Read the log.\n\nTag it twice.\n\nTell everyone.');
  });

  test("shares only a member's change, over the team's latest, and not their taste", async () => {
    const contact = { 'references/help.md': 'Write to oncall@example.com.\n' };
    const team = newTeam(under('tools/ship', { ...SHIP, ...contact }));
    const { wonted, copy } = await member(team);
    replaceIn(copy('ship', 'wonted.yaml'), 'default: main', 'default: develop');
    appendFileSync(copy('ship', 'wonted.yaml'), 'style:\n  tone: dry\n');
    expect((await wonted.team.share('ship', agree)).outcome).toBe('unchanged');

    replaceIn(copy('ship', 'wonted.yaml'), 'npm test', 'npm run check');
    team.change('tools/ship/SKILL.md', 'Tag it.', 'Sign the tag.');
    const { branch, files, redacted } = await wonted.team.share('ship', agree);
    expect([files, redacted]).toEqual([['tools/ship/wonted.yaml'], []]);
    team.merge(branch);
    const shared = SHIP['wonted.yaml'].replace('npm test', 'npm run check');
    expect(read(team.clone, 'tools/ship/wonted.yaml')).toBe(shared);
    expect(changesOf(await wonted.team.sync())).toEqual(['updated ship']);
    expect(read(copy('ship', 'wonted.yaml'))).toMatch(/develop.*check.*dry/s);
  });

  test("never overwrites another's skill of the same name", async () => {
    const team = newTeam(under('tools/ship', SHIP));
    const wonted = await openHome({ env: person('member') });
    await wonted.add([writeFiles(scratch(), { 'SKILL.md': skillFile('ship', 'Sends a parcel.') })]);
    await wonted.team.join(team.url, agree);
    await expect(wonted.team.share('ship', agree)).rejects.toThrow('another skill called ship');
    const { branch, files } = await wonted.team.share('ship', { ...agree, as: 'post' });
    expect(files).toEqual(['tools/post/SKILL.md']);
    team.merge(branch);
    expect((await wonted.team.sync()).changes).toEqual([]);
  });

  test("brings a mined skill up in teammates' clones of its repository alone", async () => {
    const team = newTeam({ 'README.md': 'Our skills.\n' });
    const [author, mate] = [await member(team), await member(team)];
    const days = [1, 2, 3, 4, 5, 6];
    const history = writeReleases(scratch(), cloneOf('git@example.com:acme/shop.git'), days);
    await author.wonted.learn({ paths: [history] });
    const [{ name }] = await author.wonted.list();
    const { branch, diff } = await author.team.share(name, agree);
    expect(read(author.copy(name))).toMatch(OF_OWN_WORK);
    expect(diff).not.toMatch(OF_OWN_WORK);
    team.merge(branch);
    await mate.team.sync(agree);

    const recalledIn = async (cwd) =>
      (await mate.wonted.recall('npm publish the package', { cwd })).matches.map((it) => it.name);
    expect(await recalledIn(cloneOf('https://example.com/acme/shop'))).toEqual([name]);
    expect(await recalledIn(cloneOf('https://example.com/other/shop'))).toEqual([]);
    expect(await recalledIn(undefined)).toEqual([]);

    team.change(`repositories/example.com/acme/shop/${name}/SKILL.md`, /$/, '\nNever at night.\n');
    expect(changesOf(await author.team.sync())).toEqual([`updated ${name}`]);
    await author.wonted.learn({
      paths: [writeReleases(history, cloneOf('git@example.com:acme/shop.git'), [7, 8])],
    });
    expect(read(author.copy(name))).toContain('Never at night.');
    expect(await author.states()).toEqual([`${name} active`]);

    appendFileSync(author.copy(name), 'Thank the testers.\n');
    team.merge((await author.team.share(name, agree)).branch);
    expect(team.git('log', '--patch')).toContain('+Thank the testers.');
    expect(team.git('log', '--patch')).not.toMatch(OF_OWN_WORK);
  });

  async function withMined(team) {
    const author = await member(team);
    const shop = cloneOf('git@example.com:acme/shop.git');
    await author.wonted.learn({ paths: [writeReleases(scratch(), shop, [1, 2, 3, 4, 5, 6, 7])] });
    const [{ name }] = await author.wonted.list();
    return { ...author, name };
  }

  test('keeps a shared skill tied to the team when some of its work is forgotten', async () => {
    const team = newTeam({ 'README.md': 'Our skills.\n' });
    const { wonted, name, copy, states } = await withMined(team);
    team.merge((await wonted.team.share(name, agree)).branch);
    await wonted.forget({ before: '2026-03-02' });
    expect((await wonted.team.sync(agree)).changes).toEqual([]);
    expect(await states()).toEqual([`${name} active`]);

    appendFileSync(copy(name), 'Thank the testers.\n');
    const { message, diff } = await wonted.team.share(name, agree);
    expect([message, diff]).toEqual([`Update the skill ${name}`, expect.stringMatching(/\+Thank/)]);
  });

  test('sends no evidence of a mined skill whose past was forgotten', async () => {
    const { wonted, name, copy } = await withMined(newTeam());
    replaceIn(copy(name), '--access public', '--access restricted');
    await wonted.forget({ before: '2026-03-02' });
    const [kept] = await wonted.list();
    expect(read(copy(kept.name))).toMatch(/\d sessions/);
    const { diff } = await wonted.team.share(kept.name);
    expect(diff).toContain('restricted');
    expect(diff).not.toMatch(OF_OWN_WORK);
  });

  test('lets the first branches of an empty repository merge, also in a second team', async () => {
    const members = [];
    for (const name of ['ship', 'tidy']) {
      const wonted = await openHome({ env: person(name) });
      await wonted.add([writeFiles(scratch(), { 'SKILL.md': skillFile(name, `Does ${name}.`) })]);
      members.push({ name, team: wonted.team });
    }
    for (const { url, merge } of [newTeam(), newTeam()]) {
      const branches = [];
      for (const { name, team } of members) {
        await team.join(url);
        branches.push((await team.share(name, agree)).branch);
      }
      branches.forEach(merge);
      const { changes } = await members[0].team.sync();
      expect(changes).toMatchObject([{ name: expect.stringMatching(/^tidy/) }]);
      for (const { team } of members) await team.leave();
    }
  });

  test('keeps the overlay of a skill that is renamed, removed and brought back', async () => {
    const tidy = { 'tidy/SKILL.md': skillFile('tidy', 'Tidies a desk.') };
    const team = newTeam({ ...under('ship', SHIP), ...tidy });
    const { wonted, copy, states } = await member(team);
    appendFileSync(copy('ship'), 'Thank the testers.\n');
    renameSync(join(team.clone, 'ship'), join(team.clone, 'release'));
    team.change('release/SKILL.md', 'name: ship', 'name: release');
    expect(changesOf(await wonted.team.sync())).toEqual(['renamed release', 'updated release']);
    expect(read(copy('release'))).toMatch(/name: release.*Thank the testers/s);

    for (const name of ['release', 'tidy']) rmSync(join(team.clone, name), { recursive: true });
    team.publish({ 'README.md': 'History was rewritten.' }, '--amend');
    expect(changesOf(await wonted.team.sync())).toEqual(['kept release', 'archived tidy']);
    expect(await states()).toEqual(['release active', 'tidy archived']);

    team.publish({ ...tidy, ...under('ship', SHIP) });
    await wonted.team.sync();
    expect(await states()).toEqual(['ship active', 'tidy active']);
    expect(read(copy('ship'))).toContain('Thank the testers.');
  });

  test('goes on working offline, and says how old the last sync is', async () => {
    const team = newTeam(under('ship', SHIP));
    let now = new Date('2027-01-01T00:00Z');
    const { wonted, states } = await member(team, { now: () => now });
    rmSync(team.url, { recursive: true });
    now = new Date('2027-01-01T03:00Z');
    await expect(wonted.team.sync()).rejects.toThrow(`Cannot read ${team.url}`);
    const { minutesSinceSync, failure } = await wonted.team.status();
    expect([minutesSinceSync, failure]).toEqual([180, expect.stringContaining('Cannot read')]);
    await wonted.team.leave();
    expect(await states()).toEqual(['ship active']);
    await expect(wonted.team.status()).rejects.toThrow('no team');
  });

  test.skipIf(process.platform === 'win32')(
    'runs and follows nothing, and keeps no login',
    async () => {
      const team = newTeam({
        ...under('ship', SHIP),
        '.gitattributes': '* filter=mark export-ignore',
      });
      const outside = writeFiles(scratch(), { 'private.txt': 'not for skills' });
      symlinkSync(join(outside, 'private.txt'), join(team.clone, 'ship/link.txt'));
      team.git('init', 'ship/vendor');
      team.git('-C', 'ship/vendor', 'commit', '--allow-empty', '--message=Start');
      team.publish({ 'broken/SKILL.md': '' });

      // Git itself turns the address into the folder, so no network is reached.
      const url = 'https://sam:hunter2secret@example.com/skills.git';
      const config = `[url "${team.url}"]\ninsteadOf = ${url}
      [filter "mark"]\nsmudge = touch ${outside}/ran\n`;
      const { wonted, joined, states } = await member({ url }, { env: person('member', config) });
      expect(await states()).toEqual(['ship active']);
      const skipped = joined.problems.map(({ path }) => path.split('#')[1]);
      expect(skipped).toEqual(['ship/link.txt', 'ship/vendor', 'broken']);
      expect(existsSync(join(outside, 'ran'))).toBe(false);
      expect(JSON.stringify(joined)).not.toContain('hunter2');
      for (const text of ['hunter2', 'not for skills'])
        expect(holdsText(wonted.home, text)).toBe(false);
    },
  );

  test('loses no edit that is made while a sync waits for an answer', async () => {
    const team = newTeam(under('ship', SHIP));
    const { wonted, copy } = await member(team);
    writeFiles(team.clone, { 'tidy/SKILL.md': skillFile('tidy', 'Tidies a desk.') });
    team.change('ship/SKILL.md', 'Tag it.', 'Sign the tag.');
    async function confirm() {
      appendFileSync(copy('ship'), 'Thank the testers.\n');
      return true;
    }
    expect((await wonted.team.sync({ confirm })).problems).toMatchObject([{ path: 'ship' }]);
    await wonted.team.sync();
    expect(read(copy('ship'))).toMatch(/Sign the tag.*Thank the testers/s);
  });
});
