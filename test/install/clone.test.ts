import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discordForCli } from '../support/cli-bot.js';
import { expectBotToPlay, expectDemoToServe, freshCheckout, git, npm, spawnNpm } from './checkout.js';

const steps = ({ stderr }) => stderr.match(/^(Installing|Building)/gm) ?? [];

test('npm start sets up a fresh clone, even in production, and afterwards does only what is needed', async () => {
  const cwd = freshCheckout();
  const start = async () =>
    steps(
      await expectBotToPlay((env) => spawnNpm(['start'], { cwd, env: { ...env, NODE_ENV: 'production' } })),
    );
  writeFileSync(join(cwd, 'src/retired.ts'), 'export const retired = true;');

  expect(await start()).toEqual(['Installing', 'Building']);
  expect(existsSync(join(cwd, 'dist/src/retired.js'))).toBe(true);

  // As after a pull that drops a module and asks for another version of a package.
  rmSync(join(cwd, 'src/retired.ts'));
  writeFileSync(join(cwd, 'node_modules/keyv/package.json'), '{ "name": "keyv", "version": "5.0.0" }');
  rmSync(join(cwd, 'node_modules/.package-lock.json'));
  expect(await start()).toEqual(['Installing', 'Building']);
  expect(existsSync(join(cwd, 'dist/src/retired.js'))).toBe(false);

  // As on a host that removes the development tools once it has built.
  await npm(['prune', '--omit=dev'], { cwd });
  expect(await start()).toEqual([]);
  expect(git(cwd, 'status', '--short')).toBe('');
});

test('npm test sets up a fresh clone', async () => {
  expect(steps(await npm(['test', '--', 'test/bin/games'], { cwd: freshCheckout() }))).toEqual([
    'Installing',
    'Building',
  ]);
});

test('npm run demo sets up a fresh clone', async () => {
  const cwd = freshCheckout();
  const demo = await expectDemoToServe((args) => spawnNpm(['run', 'demo', '--', ...args], { cwd }));

  expect(steps(await demo.stop())).toEqual(['Installing', 'Building']);
});

test('npm ci leaves it built', async () => {
  const cwd = freshCheckout();
  await npm(['ci', '--engine-strict'], { cwd });

  expect(existsSync(join(cwd, 'dist/bin/rps-bot.js'))).toBe(true);
  expect(steps(await npm(['run', 'build'], { cwd }))).toEqual([]);
});

test('npm start leaves alone what another package manager installed', async () => {
  const cwd = freshCheckout();
  await npm(['exec', '--yes', '--', 'pnpm@10', 'install', '--ignore-scripts'], { cwd });

  expect(steps(await expectBotToPlay((env) => spawnNpm(['start'], { cwd, env })))).toEqual(['Building']);

  rmSync(join(cwd, 'node_modules/keyv'), { recursive: true });
  expect(await spawnNpm(['start'], { cwd, env: (await discordForCli()).env }).ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^keyv is missing: install again with the package manager/m),
  });
});
