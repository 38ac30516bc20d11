import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { textOf } from '../../src/sandbox/message.js';
import { newPostgres } from '../postgres/servers.js';
import { discordForCli } from '../support/cli-bot.js';
import { launch, ROOT, scratchFolder } from '../support/process.js';
import { expectBotToPlay, expectDemoToServe, freshCheckout, npm, packInto } from './checkout.js';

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
    /^(dist\/(bin|commands|src)\/.+\.(js|d\.ts|html|css|svg|woff2|txt)|docs\/.+\.(md|png)|examples\/.+\.js|index\.js|scripts\/ready\.mjs|package\.json|README\.md|LICENSE|\.env\.example)$/;

  expect(paths.filter((path) => !wanted.test(path))).toEqual([]);
  expect(paths).toEqual(
    expect.arrayContaining(['LICENSE', '.env.example', 'docs/hosting.md', 'dist/src/rules/index.d.ts']),
  );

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

  const [, example] = /ten lines\s+```js\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'docs/library.md'), 'utf8'),
  );
  writeFileSync(
    join(cwd, 'match.ts'),
    `${example}// @ts-expect-error\nexport const wrong = () => playRound(match, 'well', 'rock');\n`,
  );
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'match.ts'];
  expect(await launch(process.execPath, tsc, { cwd }).ended).toMatchObject({ status: 0, stdout: '' });
  expect((await launch(process.execPath, ['match.js'], { cwd }).ended).stdout).toContain('wins');
});

test('the example runs from the tarball, and type-checks, beside an older discord.js of its own', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  await npm(['install', 'discord.js@14.22.1', '@keyv/postgres@2', 'keyv@5', packInto(cwd)], { cwd });
  copyFileSync(join(ROOT, 'examples/wager-bot.js'), join(cwd, 'bot.js'));
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--skipLibCheck'];

  expect(existsSync(join(cwd, 'node_modules/rps-bot/node_modules/discord.js'))).toBe(true);
  expect(
    await launch(
      process.execPath,
      [...tsc, '--module', 'nodenext', '--types', 'node', '--checkJs', 'bot.js'],
      { cwd },
    ).ended,
  ).toMatchObject({ status: 0, stdout: '' });

  const { sandbox, env } = await discordForCli();
  const [ann, ben, place] = [
    sandbox.addUser({ name: 'Ann' }),
    sandbox.addUser({ name: 'Ben' }),
    sandbox.addPlace(),
  ];
  const bot = launch(process.execPath, ['bot.js'], {
    cwd,
    env: { ...env, POSTGRES_URL: (await newPostgres()).url },
  });
  await expect
    .poll(() => sandbox.offeredCommands(ann, place).map(({ name }) => name), { timeout: 60_000 })
    .toEqual(expect.arrayContaining(['coins', 'rps challenge']));
  const { message } = await sandbox.command(ann, place, 'duel', { opponent: ben, coins: 5 }).answer;
  const press = (user, label) => sandbox.press(user, sandbox.message(message.id), label).answer;
  await press(ben, 'Accept');
  for (let round = 0; round < 3; round++) {
    await press(ann, 'Paper');
    await press(ben, 'Rock');
  }

  await expect
    .poll(async () => textOf((await sandbox.command(ann, place, 'coins').answer).message), {
      timeout: 10_000,
      interval: 500,
    })
    .toBe('Coins: 105');
  expect(sandbox.violations).toEqual([]);
  expect(await bot.stop('SIGTERM')).toMatchObject({ status: 0, stderr: '' });
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
