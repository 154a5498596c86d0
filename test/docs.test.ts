import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.ts';

const ROOT = join(import.meta.dirname, '..');
const PAGES = ['.', 'docs', 'examples', 'suites/everyday'].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join(folder, name)),
);

const BLOCK = /^ *(`{3,}).*\n([\s\S]*?)^ *\1 *$/gm;
const SPAN = /(`+)(.+?)\1/g;
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.at(-1));

function read(page) {
  const text = readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
  return { blocks: captures(text, BLOCK), prose: text.replace(BLOCK, '') };
}

/** As GitHub makes them of the headings. */
function anchorsOf(page) {
  return captures(read(page).prose, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page, link) {
  const [path, anchor] = decodeURI(link).split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

function localLinksIn(page) {
  const links = captures(read(page).prose.replace(SPAN, ''), /\]\(([^)\s]+)/g);
  return links.filter((link) => !URL.canParse(link));
}

/** The arguments of each `wonted …` in a code block or span, up to a pipe or a comment. */
function commandLinesIn(page) {
  const { blocks, prose } = read(page);
  const code = [...blocks, ...captures(prose, SPAN)].join('\n').replaceAll('\\\n', '');
  const unquoted = code.replace(/"[^"\n]*"|'[^'\n]*'/g, 'TEXT');
  const call = /(?:^|[|&(]) *(?:\$ |\w+=\S+ +)*(?:wonted|npm start --) +([^|&>#)\n]+)/gm;
  return captures(unquoted, call).map((line) => line.trim());
}

const program = createProgram();
const optionsOf = (command) =>
  command ? [...command.createHelp().visibleOptions(command), ...optionsOf(command.parent)] : [];

/** The first word that is no command or option. A placeholder, such as `NAME`, can be any. */
function unknownWordIn(line) {
  let command = program;
  const words = line.split(/ +/).map((word) => word.replace(/^\[|[\]=].*/g, ''));
  for (const word of words) {
    if (word === '--' || word === 'help') return;
    if (/^--?[a-z]/i.test(word)) {
      const option = optionsOf(command).find(({ long, short }) => [long, short].includes(word));
      if (!option) return word;
    } else if (command.commands.length > 0 && /^[a-z][a-z-]*$/.test(word)) {
      command = command.commands.find((inner) => inner.name() === word);
      if (!command) return word;
    }
  }
}

describe.each(PAGES)('%s', (page) => {
  test('links only to files and headings that are there', () => {
    expect(localLinksIn(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });

  test('names only real commands and options', () => {
    expect(commandLinesIn(page).filter(unknownWordIn)).toEqual([]);
  });
});

test('these checks find the commands, and tell right from wrong', () => {
  expect(commandLinesIn('README.md')).toContain('learn examples');
  const lines = ['team join URL --yes', 'teem', 'team enter', 'list --dry-run'];
  expect(lines.map(unknownWordIn)).toEqual([undefined, 'teem', 'enter', '--dry-run']);
  const links = ['docs/mcp.md#tools', 'docs/mcp.md#tool', 'mcp.md'];
  expect(links.map((link) => leadsSomewhere('README.md', link))).toEqual([true, false, false]);
});
