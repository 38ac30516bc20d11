import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, launch, ROOT, scratchFolder } from '../support/process.js';

// Inside the package, its own name resolves through `exports`, as it does for a user.
function evaluate(code, ...flags) {
  return launch(process.execPath, [...flags, '--input-type=module', '--eval', code], { cwd: ROOT }).ended;
}

/** A flag for Node that makes importing any of these packages an error. */
function forbidding(packages) {
  const script = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hook = `export function resolve(name, context, next) {
    if (${packages}.test(name)) throw new Error('forbidden: ' + name);
    return next(name, context);
  }`;
  return `--import=${script(`import { register } from 'node:module'; register(${JSON.stringify(script(hook))});`)}`;
}

const HEAVY = /^(discord\.js|@discordjs|keyv|@keyv|@photostructure|@redis|pg$)/;

test('the documented match is ten lines, and plays without discord.js or a database', async () => {
  const [, example] = /ten lines\s+```js\n(.*?)\n```/s.exec(
    readFileSync(join(ROOT, 'docs/library.md'), 'utf8'),
  );
  const { status, stdout } = await evaluate(example, forbidding(HEAVY));

  expect(example.split('\n')).toHaveLength(10);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^(Rock wins \[ 3, [0-2] \]|The computer wins \[ [0-2], 3 \])\n$/);
});

test('play loads neither of them, while doctor does', async () => {
  const run = (command) => launch(process.execPath, [forbidding(HEAVY), CLI, command]);
  const [play, doctor] = [run('play'), run('doctor')];
  play.child.stdin.end(`1\n${'rock\n'.repeat(100)}`);

  expect((await play.ended).status).toBe(0);
  expect((await doctor.ended).stderr).toContain('forbidden: ');
});

test.each([
  ["{ databaseUrl: 'sqlite://:memory:' }", /^(pg$|@redis)/],
  ["{ keyv: new (await import('keyv')).Keyv() }", /^(pg$|@redis|@photostructure)/],
])('a game with %s loads no other driver', async (options, others) => {
  const code = `await (await (await import('rps-bot')).createRps(${options})).close()`;
  expect(await evaluate(code, forbidding(others))).toMatchObject({ status: 0, stderr: '' });
});

test('these names, and no other module, are promised', async () => {
  const { stdout } = await evaluate(`
    for (const path of ['', '/rules', '/computer', '/dist/src/standalone.js']) {
      console.log(await import('rps-bot' + path).then((names) => Object.keys(names).join(), (error) => error.code));
    }`);

  expect(stdout.trim().split('\n')).toEqual([
    'createCommands,createRps',
    'createMatch,judge,movesOf,parseMove,playRound,winnerOf',
    'createOpponent',
    'ERR_PACKAGE_PATH_NOT_EXPORTED',
  ]);
});

test("the types of earlier releases are there, and leave a host's own i18next alone", async () => {
  const cwd = scratchFolder();
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  symlinkSync(join(ROOT, 'dist'), join(cwd, 'dist'), 'junction');
  writeFileSync(
    join(cwd, 'host.mts'),
    `import { Client } from 'discord.js';
    import i18next from 'i18next';
    import type * as rps from './dist/src/app.js';

    i18next.t('a.key.of.the.host');
    export function mount(game: rps.Rps, options: rps.AttachOptions) {
      const client: rps.DiscordClient = new Client({ intents: [] });
      game.attach(client, options);
      game.on('result', (result: rps.MatchResult) => result.winnerId);
      game.on('group', (result: rps.GroupResult) => result.foundId);
      game.on('champion', (result: rps.ChampionResult) => result.winnerId);
    }
    export const event: keyof rps.RpsEvents = 'result';
    export const options: rps.RpsOptions = { logger: console satisfies rps.Logger, turnSeconds: 60 };`,
  );
  const flags = '--noEmit --strict --module nodenext --types node host.mts'.split(' ');
  const tsc = launch(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags], { cwd });

  expect(await tsc.ended).toMatchObject({ status: 0, stdout: '' });
});
