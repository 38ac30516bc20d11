import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, launch, ROOT } from '../support/process.js';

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
