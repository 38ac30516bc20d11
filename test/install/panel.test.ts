import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discordForCli } from '../support/cli-bot.js';
import { launch, scratchFolder } from '../support/process.js';
import { expectBotToPlay, freshCheckout, npm, packInto, spawnNpm } from './checkout.js';

/** Node fails if its heap outgrows this, which leaves about 100 MB of a 256 MB plan for all but the heap. */
const SMALL_HOST = { NODE_OPTIONS: '--max-old-space-size=160' };

const runIndex = (cwd, env, ...args) => launch(process.execPath, ['index.js', ...args], { cwd, env });

async function expectPanelToRun(cwd) {
  expect(await runIndex(cwd, (await discordForCli()).env).ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^[^\n]+npm install --omit=dev`\.\n$/),
  });

  const { stdout, stderr } = await npm(['install', '--omit=dev'], { cwd, env: SMALL_HOST });
  expect(stdout + stderr).not.toMatch(/Building|Not built/);
  expect(existsSync(join(cwd, 'node_modules/esbuild'))).toBe(false);

  expect(await expectBotToPlay((env) => runIndex(cwd, { ...env, ...SMALL_HOST }))).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect((await runIndex(cwd, {}, 'backup', 'copy.jsonl').ended).stdout).toContain('Saved');
  const { stderr: steps } = await expectBotToPlay((env) => spawnNpm(['start'], { cwd, env }));
  expect(steps).not.toMatch(/Installing|Building/);
}

test('a panel runs the unpacked tarball', async () => {
  const cwd = scratchFolder();
  execFileSync('tar', ['-xzf', packInto(scratchFolder()), '--strip-components=1'], { cwd });

  await expectPanelToRun(cwd);
});

test('a panel runs a clone once it is built', async () => {
  const cwd = freshCheckout();
  expect(await runIndex(cwd, (await discordForCli()).env).ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not built'),
  });
  await npm(['run', 'build'], { cwd });
  rmSync(join(cwd, 'node_modules'), { recursive: true });

  await expectPanelToRun(cwd);
});
