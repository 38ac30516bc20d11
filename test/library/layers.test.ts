import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { launch, ROOT, scratchFolder } from '../support/process.js';

const LAYERS = [
  'bin',
  'commands',
  ...'host demo sandbox terminal discord referee store computer rules text'
    .split(' ')
    .map((name) => `src/${name}`),
];

/** The files that Biome refuses for what they import, under the project's own configuration. */
async function refused(imports) {
  const cwd = scratchFolder();
  const { $schema, vcs, ...configuration } = JSON.parse(readFileSync(join(ROOT, 'biome.json'), 'utf8'));
  writeFileSync(join(cwd, 'biome.json'), JSON.stringify(configuration));
  for (const [file, source] of imports) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `export { thing } from '${source}';\n`);
  }
  const biome = [
    join(ROOT, 'node_modules/@biomejs/biome/bin/biome'),
    'lint',
    '--reporter=github',
    '--max-diagnostics=none',
  ];
  const { status, stdout } = await launch(process.execPath, biome, { cwd }).ended;
  const files = [...stdout.replaceAll('\\', '/').matchAll(/noRestrictedImports,file=([^,]+)/g)];
  return { status, files: files.map(([, file]) => file.replace(`${cwd.replaceAll('\\', '/')}/`, '')).sort() };
}

const importOf = (from, to) => [
  `${from}/uses-${posix.basename(to)}.ts`,
  `${posix.relative(from, to)}/thing.js`,
];

test('the linter refuses every import that points up the layers', async () => {
  const upward = LAYERS.flatMap((from, depth) => LAYERS.slice(0, depth).map((to) => importOf(from, to)));
  const downward = [importOf('bin', 'src/host'), importOf('src/referee', 'src/rules')];

  expect(await refused([...upward, ...downward])).toEqual({
    status: 1,
    files: upward.map(([file]) => file).sort(),
  });
});

test('only commands and src/discord may import discord.js', async () => {
  const { files } = await refused(LAYERS.map((layer) => [`${layer}/uses.ts`, 'discord.js']));

  expect(LAYERS.filter((layer) => !files.includes(`${layer}/uses.ts`))).toEqual(['commands', 'src/discord']);
});
