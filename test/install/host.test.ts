// Each way in which a host's project can differ from ours. They share one install, which is the slow part.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { discordForCli } from '../support/cli-bot.js';
import { launch, ROOT } from '../support/process.js';
import { npmSync, packInto } from './checkout.js';

const TOOLS = [
  'discord-14.11@npm:discord.js@14.11.0',
  'discord-14.12@npm:discord.js@14.12.0',
  // This is the last TypeScript in which "module": "commonjs" ignores a package's `exports`.
  'typescript@5.9',
  'bun@1.5.0',
];
const BUNDLING_ADVICE = '--external:rps-bot';

const [, manual] = /## Fitting your project\n(.*?)\n## /s.exec(
  readFileSync(join(ROOT, 'docs/library.md'), 'utf8'),
);
/** The manual's CommonJS bot, led to the sandbox. */
const BOT = /```js\n(.*?)```/s
  .exec(manual)[1]
  .replace('intents: []', 'intents: [], rest: { api: process.env.DISCORD_API_URL }');
const BOT_ON_KEYV = BOT.replace('createRps()', "createRps({ keyv: new (require('keyv').Keyv)() })");

let host: string;
let addedMegabytes: number;

beforeAll(() => {
  host = mkdtempSync(join(realpathSync(tmpdir()), 'rps-bot-'));
  write('package.json', '{}');
  // Bun's script would download its binary if that were missing, and nothing else needs one.
  const install = (...names) => npmSync(host, 'install', '--ignore-scripts', '--no-audit', ...names);
  const megabytes = () =>
    Number.parseInt(execFileSync('du', ['-sk', 'node_modules'], { cwd: host, encoding: 'utf8' }), 10) / 1024;

  install(
    `discord.js@${JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies['discord.js']}`,
  );
  const before = megabytes();
  install(packInto(host));
  addedMegabytes = megabytes() - before;
  install(...TOOLS);
});

afterAll(() => rmSync(host, { recursive: true, force: true }));

function write(name: string, text: string): string {
  writeFileSync(join(host, name), text);
  return join(host, name);
}

/** Each bot runs in an empty folder, and so has a database of its own. */
async function startBot(file: string, runtime = process.execPath) {
  const { sandbox, env } = await discordForCli();
  return { sandbox, bot: launch(runtime, [file], { env: { ...env, DO_NOT_TRACK: '1' } }) };
}

/** Plays a duel to its end, and gives a function that asks for the winner's score. */
async function playDuel({ sandbox, bot }) {
  const [ann, ben] = ['Ann', 'Ben'].map((name) => sandbox.addUser({ name }));
  const place = sandbox.addPlace();
  const offered = () => sandbox.offeredCommands(ann, place).map(({ name }) => name);
  await Promise.race([
    expect.poll(offered, { timeout: 60_000 }).toContain('rps challenge'),
    bot.ended.then(({ stderr }) => Promise.reject(new Error(`The bot ended.\n${stderr}`))),
  ]);
  const { message } = await sandbox.command(ann, place, 'rps challenge', { opponent: ben, points: 1 }).answer;
  const press = (user, label) => sandbox.press(user, sandbox.message(message.id), label).answer;
  await press(ben, 'Accept');
  await press(ann, 'Paper');
  await press(ben, 'Rock');
  return () => sandbox.command(ann, place, 'rps score');
}

/** The score picture is part of it, because that needs a child process, the canvas and a font. */
async function expectWholeGame(started) {
  const score = (await playDuel(started))();
  await expect.poll(() => score.original()?.attachments, { timeout: 20_000 }).toHaveLength(1);
  expect(started.sandbox.violations).toEqual([]);
  expect((await started.bot.stop()).stderr).toBe('');
}

async function bundle(source: string, options = {}): Promise<string> {
  const outfile = join(host, options.format === 'esm' ? 'out/bot.mjs' : 'out/bot.cjs');
  await build({
    entryPoints: [write('entry.js', source)],
    bundle: true,
    platform: 'node',
    outfile,
    ...options,
  });
  return outfile;
}

test("the manual's CommonJS bot plays", async () => {
  await expectWholeGame(await startBot(write('bot.js', BOT)));
});

test('discord.js 14.12 plays', async () => {
  await expectWholeGame(await startBot(write('oldest.js', BOT.replace('discord.js', 'discord-14.12'))));
});

test('discord.js 14.11 is refused, with the version that is needed', async () => {
  const { bot } = await startBot(write('too-old.js', BOT.replace('discord.js', 'discord-14.11')));

  expect(await bot.ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^TypeError: attach needs .+ 14\.12 or later/m),
  });
});

test.each([
  ['5', () => host],
  ['of this project', () => ROOT],
])('TypeScript %s types all three entry points for "module": "commonjs"', async (_, folder) => {
  write(
    'typed.ts',
    `import { Client } from 'discord.js';
    import { createRps } from 'rps-bot';
    import { createOpponent } from 'rps-bot/computer';
    import { judge } from 'rps-bot/rules';

    export const wrong = [
      // @ts-expect-error
      () => createRps({ turnSeconds: 'soon' }),
      // @ts-expect-error
      () => createOpponent('unbeatable'),
      // @ts-expect-error
      () => judge('classic', 'well', 'rock'),
    ];
    createRps().then(async (rps) => {
      rps.attach(new Client({ intents: [] }));
      await rps.close();
      console.log(judge('classic', 'rock', createOpponent('easy').choose()));
    });`,
  );
  const outDir = mkdtempSync(join(host, 'compiled-'));
  const flags = '--strict --skipLibCheck --module commonjs --target es2022 --types node'.split(' ');
  const tsc = [join(folder(), 'node_modules/typescript/bin/tsc'), ...flags, '--outDir', outDir, 'typed.ts'];

  expect(await launch(process.execPath, tsc, { cwd: host }).ended).toMatchObject({ status: 0, stdout: '' });
  expect(await launch(process.execPath, [join(outDir, 'typed.js')]).ended).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^(win|loss|tie)\n$/),
    stderr: '',
  });
});

test('a bundle plays with rps-bot marked external', async () => {
  await expectWholeGame(await startBot(await bundle(BOT, { external: ['rps-bot'] })));
});

test.each([
  { format: 'cjs' },
  // discord.js itself needs this banner in an ES module.
  {
    format: 'esm',
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  },
])('bundled whole as $format, SQLite names what to mark external', async (options) => {
  const { bot } = await startBot(await bundle(BOT, options));

  expect(await bot.ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`^\\w*Error: .+${BUNDLING_ADVICE}`, 'm')),
  });
});

test('bundled whole on another store, it plays, and the score picture names what to mark external', async () => {
  const started = await startBot(await bundle(BOT_ON_KEYV));
  const score = (await playDuel(started))();

  await expect.poll(() => score.original(), { timeout: 20_000 }).toMatchObject({ attachments: [] });
  await started.bot.printed(new RegExp(BUNDLING_ADVICE));
});

test('Bun plays', async () => {
  const [binary] = readdirSync(join(host, 'node_modules/@oven')).sort();

  await expectWholeGame(
    await startBot(write('bot.js', BOT), join(host, 'node_modules/@oven', binary, 'bin/bun')),
  );
});

test("a game on the host's Keyv needs neither the canvas nor any store's driver", async () => {
  const hooks = write(
    'hooks.mjs',
    `export function resolve(name, context, next) {
      if (/^(@napi-rs|@photostructure|@redis|pg$)/.test(name)) throw new Error(name + ' was loaded.');
      return next(name, context);
    }`,
  );
  const withoutDrivers = (source) =>
    write(
      'no-drivers.js',
      `require('node:module').register(require('node:url').pathToFileURL(${JSON.stringify(hooks)}));
      import('rps-bot').then(() => { ${source} });`,
    );

  await expectWholeGame(await startBot(withoutDrivers(BOT_ON_KEYV)));
  // This shows that the hook can tell.
  expect((await (await startBot(withoutDrivers(BOT))).bot.ended).stderr).toContain('sqlite was loaded.');
});

test('the package adds at most a tenth more to node_modules than the manual says', () => {
  const [, stated] = /adds\s+(\d+)\s+MB/.exec(manual);

  expect(addedMegabytes).toBeLessThan(stated * 1.1);
});
