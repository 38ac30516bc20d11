// The wager example, killed again and again while people bet.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import KeyvPostgres from '@keyv/postgres';
import { Keyv } from 'keyv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { Permission } from '../../src/sandbox/constants.js';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import { createChance } from '../chaos/chance.js';
import { discordForCli } from '../support/cli-bot.js';
import { launch, ROOT } from '../support/process.js';
import { newPostgres } from './servers.js';

const COINS = 7;
const ROUNDS = 3;
const PATIENCE = { timeout: 2 * MINUTE, interval: 200 };
/** What each way of ending pays the challenger. */
const PAYS = {
  points: COINS,
  forfeit: COINS,
  timeout: COINS,
  ban: COINS,
  erasure: COINS,
  noResult: 0,
  declined: 0,
  withdrawn: 0,
  lapsed: 0,
  tooPoor: 0,
};

test('every coin is accounted for, with every kind of ending, under kill -9', async () => {
  const { url } = await newPostgres();
  const { sandbox, env } = await discordForCli({ answerWithinMs: 3 * SECOND });
  const start = async () => {
    const bot = launch(process.execPath, [join(ROOT, 'examples/wager-bot.js')], {
      env: { ...env, POSTGRES_URL: url },
    });
    await bot.printed(/Ready/);
    return bot;
  };
  let bot = await start();
  const mod = sandbox.addUser({ name: 'Mod', permissions: Permission.manageServer });

  /** Does what a person would: tries again until the bot has answered, and gives the answer. */
  const insist = (send) =>
    vi.waitUntil(async () => {
      const interaction = send();
      return interaction === 'not needed' || (!(await interaction.answer).failure && interaction);
    }, PATIENCE);

  async function wager(ending) {
    const place = sandbox.addPlace({ guildId: sandbox.addServer() });
    const [ann, ben] = ['Ann', 'Ben'].map((name) => sandbox.addUser({ name }));
    const run = (user, command, values?) => insist(() => sandbox.command(user, place, command, values));
    const board = () =>
      sandbox.messages(sandbox.bot, place).findLast((message) => buttonsOf(message).length > 0);
    const has = (label) => buttonsOf(board() ?? { components: [] }).some((button) => button.label === label);
    const press = (user, label) =>
      insist(() => (has(label) ? sandbox.press(user, board(), label) : 'not needed'));
    const confirm = async (user, command, values?) => {
      const question = (await run(user, command, values)).original();
      await insist(() => sandbox.press(user, question, 'Confirm'));
    };
    const until = (isDone, step) => vi.waitUntil(async () => isDone() || void (await step()), PATIENCE);

    const isByClock = ending === 'timeout' || ending === 'lapsed';
    await run(mod, 'rps-admin settings', { points: 2, 'turn-seconds': isByClock ? 10 : 800 });
    // If a kill took the answer to a challenge that was stored, the next is refused and the board is asked for.
    await run(ann, 'duel', { opponent: ben, coins: ending === 'tooPoor' ? 101 : COINS });
    await until(
      () => has('Accept'),
      () => run(ann, 'rps board'),
    );
    const players = { ending, ann, ben, place };
    if (ending === 'lapsed') return players;
    if (ending === 'tooPoor') await press(ben, 'Accept');
    if (['declined', 'tooPoor'].includes(ending)) return press(ben, 'Decline').then(() => players);
    if (ending === 'withdrawn') return press(ann, 'Withdraw').then(() => players);

    await until(
      () => has('Rock'),
      () => press(ben, 'Accept'),
    );
    const winRound = (score) =>
      until(
        () => textOf(board()).includes(score),
        () => Promise.all([press(ann, 'Paper'), press(ben, 'Rock')]),
      );
    if (ending !== 'noResult') await winRound('(1-0)');
    if (ending === 'points') await winRound('(2-0)');
    if (ending === 'timeout') await press(ann, 'Paper');
    if (ending === 'forfeit' || ending === 'noResult') await run(ben, 'rps forfeit');
    if (ending === 'ban') await confirm(mod, 'rps-admin ban', { player: ben });
    if (ending === 'erasure') await confirm(ben, 'rps forget');
    return players;
  }

  const chance = createChance(1, 'kills');
  const endings = Array.from({ length: ROUNDS }, () => Object.keys(PAYS)).flat();
  let isPlaying = true;
  const playing = Promise.all(
    endings.map((ending, index) => sleep(index * 300).then(() => wager(ending))),
  ).finally(() => {
    isPlaying = false;
  });
  playing.catch(() => {});
  let kills = 0;
  for (; isPlaying && kills < 20; kills++) {
    await sleep(chance.between(100, 900));
    await bot.stop('SIGKILL');
    bot = await start();
  }
  const wagers = await playing;
  expect(kills).toBeGreaterThan(4);

  const keyv = new Keyv(new KeyvPostgres({ uri: url }), { throwOnErrors: true });
  onTestFinished(() => keyv.disconnect());
  await vi.waitFor(async () => expect((await keyv.get('bank')).holds).toEqual({}), PATIENCE);
  const { balances } = await keyv.get('bank');
  for (const { ending, ann, ben } of wagers) {
    expect([ending, balances[ann.id] ?? 100, balances[ben.id] ?? 100]).toEqual([
      ending,
      100 + PAYS[ending],
      100 - PAYS[ending],
    ]);
  }
  const [{ ann, place }] = wagers;
  expect(textOf((await sandbox.command(ann, place, 'coins').answer).message)).toBe(`Coins: ${100 + COINS}`);
});
