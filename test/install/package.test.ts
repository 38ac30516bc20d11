import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { launch, ROOT, scratchFolder } from '../support/process.js';
import { expectBotToPlay, expectDemoToServe, freshCheckout, npm } from './checkout.js';

async function expectCommandsToWork(executable) {
  const play = launch(executable, ['play', '--testing']);
  play.child.stdin.end('1\npaper\n');
  expect(await play.ended).toMatchObject({ status: 0, stdout: expect.stringContaining('You won!') });

  const spock = launch(executable, ['spock', '--testing']);
  spock.child.stdin.end('4\n1\n');
  expect(await spock.ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Spock vaporizes rock.'),
  });

  expect((await expectBotToPlay((env) => launch(executable, ['start'], { env }))).status).toBe(0);
  await expectDemoToServe((args) => launch(executable, ['demo', ...args]));
}

test('the tarball holds only what is needed, and works as a global install', async () => {
  const cwd = freshCheckout();
  writeFileSync(join(cwd, '.env'), 'LOG_LEVEL=info');
  const [{ filename, files }] = JSON.parse((await npm(['pack', '--json'], { cwd })).stdout);
  const paths = files.map(({ path }) => path);
  const wanted =
    /^(dist\/(bin|commands|src)\/.+\.(js|d\.ts|html|css|svg|woff2|txt)|package\.json|README\.md|LICENSE|\.env\.example)$/;

  expect(paths.filter((path) => !wanted.test(path))).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(['LICENSE', '.env.example', 'dist/src/rules/index.d.ts']));

  const prefix = scratchFolder();
  await npm(['install', '--global', '--engine-strict', '--prefix', prefix, join(cwd, filename)], {});

  expect(existsSync(join(prefix, 'lib/node_modules/rps-bot/node_modules/vitest'))).toBe(false);
  await expectCommandsToWork(join(prefix, 'bin/rps-bot'));
});

test('a git URL installs the commands, and a typed library', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  await npm(['install', `git+${pathToFileURL(freshCheckout())}`], { cwd });

  await expectCommandsToWork(join(cwd, 'node_modules/.bin/rps-bot'));

  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'));
  writeFileSync(
    join(cwd, 'match.ts'),
    `${example}// @ts-expect-error\nexport const wrong = () => playRound(match, 'well', 'rock');\n`,
  );
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'match.ts'];
  expect(await launch(process.execPath, tsc, { cwd }).ended).toMatchObject({ status: 0, stdout: '' });
  expect((await launch(process.execPath, ['match.js'], { cwd }).ended).stdout).toContain('wins');
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
