import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { textOf } from '../../src/sandbox/message.js';
import { PATIENCE } from '../discord/gateway/setup.js';
import { discordForCli, READY } from '../support/cli-bot.js';
import { spawnCli } from '../support/process.js';
import { newRedis } from './servers.js';

test('an arena keeps its scores and a hidden move across kill -9, and ends on time', async () => {
  const redis = await newRedis();
  const { sandbox, env } = await discordForCli({ answerWithinMs: PATIENCE.timeout });
  async function startBot() {
    const bot = spawnCli(['start'], { env: { ...env, DATABASE_URL: redis.url } });
    await bot.printed(READY);
    return bot;
  }
  const bot = await startBot();
  const place = sandbox.addPlace();
  const users = ['Ann', 'Ben', 'Cat', 'Dan'].map((name) => sandbox.addUser({ name }));
  const booking = sandbox.command(users[0], place, 'rps arena', { 'starts-in': 0, minutes: 1, points: 1 });
  await booking.answer;

  async function join(user) {
    const press = sandbox.press(user, booking.original(), 'Join');
    await press.answer;
    return {
      play: (move) => sandbox.press(user, press.original(), move).answer,
      sees: (words) => vi.waitFor(() => expect(textOf(press.original())).toContain(words), PATIENCE),
    };
  }
  const [ann, ben] = [await join(users[0]), await join(users[1])];
  await Promise.all([ann.sees('⚔️ Ben'), ben.sees('⚔️ Ann')]);
  const [cat, dan] = [await join(users[2]), await join(users[3])];
  await Promise.all([cat.sees('⚔️ Dan'), dan.sees('⚔️ Cat')]);
  await ann.play('Paper');
  await ben.play('Rock');
  await ann.sees('Score 2');
  await cat.play('Scissors');

  await bot.stop('SIGKILL');
  await startBot();

  await dan.play('Paper');
  await cat.sees('Beat Dan');
  await Promise.all([ann.sees('⚔️ Cat'), cat.sees('⚔️ Ann')]);
  await ann.play('Rock');
  await cat.play('Scissors');
  await vi.waitUntil(() => sandbox.pings(users[0]).length > 0, { timeout: 2 * MINUTE });

  const [result] = sandbox.pings(users[0]).map(textOf);
  expect(result).toMatch(/wins the arena.*Ann \*\*4\*\* 🥇.*Cat \*\*2\*\* 🥈\n-# For <@\d+>$/s);
  expect(users.map((user) => sandbox.pings(user).length)).toEqual([1, 0, 1, 0]);
  await ben.sees('The arena is over');
  expect(sandbox.violations).toEqual([]);
});
