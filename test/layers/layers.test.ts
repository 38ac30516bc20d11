import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { checkLayers } from './layers.js';

test('the source keeps to its layers, and has no import loops', () => {
  const root = new URL('../../', import.meta.url);
  const files = ['bin', 'commands', 'src']
    .flatMap((folder) =>
      readdirSync(new URL(folder, root), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.[cm]?[jt]s$/.test(file));
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(new URL(file, root), 'utf8')]));

  expect(files).toContain('src/rules/duel.ts');
  expect(checkLayers(sources)).toEqual([]);
});

const checkImport = (file, target) =>
  checkLayers({ [file]: `import { a } from './${posix.relative(posix.dirname(file), target)}';` });

test.each([
  ['src/store/a.ts', 'src/rules/b.ts'],
  ['src/discord/a.ts', 'src/discord/interactions/b.ts'],
  ['src/referee/actions/a.ts', 'src/referee/match/b.ts'],
  ['src/demo/page/a.ts', 'src/sandbox/b.ts'],
])('%s may import %s, but not the other way round', (upper, lower) => {
  expect(checkImport(upper, lower)).toEqual([]);
  expect(checkImport(lower, upper)).toEqual([`${lower} may not import ${upper}`]);
});

test.each([
  ['src/referee/match/a.ts', 'src/referee/tournament/b.ts'],
  ['src/referee/arena/a.ts', 'src/referee/match/b.ts'],
  ['src/sandbox/a.ts', 'src/rules/b.ts'],
  ['src/demo/a.ts', 'src/text/b.ts'],
  ['bin/a.ts', 'test/b.ts'],
])('%s may not import %s', (file, target) => {
  expect(checkImport(file, target)).toEqual([`${file} may not import ${target}`]);
});

test.each([
  "import { Client } from 'discord.js';",
  "import type {\n  Client,\n} from 'discord.js';",
  "export * from '@discordjs/rest';",
  "import 'discord.js';",
  "const { Client } = await import('discord.js');",
])('%j is refused outside the Discord layers', (text) => {
  expect(checkLayers({ 'commands/a.ts': text, 'src/host/a.ts': text })).toEqual([
    'src/host/a.ts may not import discord.js',
  ]);
});

test('a loop is refused, even one of types', () => {
  const sources = {
    'src/rules/a.ts': "import { b } from './b.js';",
    'src/rules/b.ts': "export { c } from './c.js';",
    'src/rules/c.ts': "import type { A } from './a.js';",
  };
  expect(checkLayers(sources)).toEqual([
    'loop: src/rules/a.ts -> src/rules/b.ts -> src/rules/c.ts -> src/rules/a.ts',
  ]);
});

test.each(['src/new/a.ts', 'src/referee/a.ts', 'src/discord/new/a.ts'])('%s is in no layer', (file) => {
  expect(checkLayers({ [file]: '' })).toEqual([`${file} is in no layer`]);
});
