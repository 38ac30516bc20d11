import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import {
  benToMove,
  expectFullTurn,
  launchBot,
  OUTAGE,
  PATIENCE,
  servedBy,
  TURN,
} from '../discord/gateway/setup.js';
import { READY } from '../support/cli-bot.js';
import { spawnCli } from '../support/process.js';
import { startDuel, startWorld, winRound } from '../support/world.js';

/** Several shards and processes on one server. `newUrl` gives the address of an empty database. */
export function shardsSuite(newUrl) {
  /** A world with no bot running, and a channel in each of three servers: server n is on shard n % count. */
  async function setUp(sandbox = {}) {
    const url = await newUrl();
    const world = await startWorld({ databaseUrl: url, sandbox });
    await world.stopBot();
    const elsewhere = () => world.sandbox.addPlace({ guildId: world.sandbox.addServer() });

    async function startShards(shards?) {
      const store = await openStore(url);
      onTestFinished(store.close);
      return launchBot({ ...world, store }, { shards }).started;
    }
    async function startProcess(count, ids, turnSeconds) {
      const { token, apiUrl } = world.sandbox;
      const env = { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, DATABASE_URL: url };
      const shards = { RPS_SHARD_COUNT: count, RPS_SHARD_IDS: ids, RPS_TURN_SECONDS: turnSeconds };
      const bot = spawnCli(['start'], { env: { ...env, ...shards } });
      await bot.printed(READY);
      return bot;
    }
    return { world, places: [world.channel, elsewhere(), elsewhere()], startShards, startProcess };
  }

  test('by default one process runs as many shards as Discord recommends, and the clocks of all', async () => {
    const { world, places, startShards } = await setUp({ shards: 3 });
    const bot = await startShards();
    const boards = [];
    for (const place of places) boards.push(await benToMove(world, place));

    await servedBy(world, bot).wait(TURN);

    expect(world.sandbox.connectedShards().sort()).toEqual([0, 1, 2]);
    for (const board of boards) expect(board.text).toContain('ran out of time');
  });

  test('each runs only its own clocks, and one that is down forfeits nobody', async () => {
    const { world, places, startShards } = await setUp();
    const [first, second] = [
      await startShards({ count: 2, ids: [0] }),
      await startShards({ count: 2, ids: [1] }),
    ];
    const [onFirst, onSecond] = [await benToMove(world, places[0]), await benToMove(world, places[1])];

    await second.stop();
    await servedBy(world, first).wait(OUTAGE);
    expect(onFirst.text).toContain('ran out of time');
    expect(onSecond.text).toContain('Waiting for');

    await expectFullTurn(servedBy(world, first, await startShards({ count: 2, ids: [1] })), onSecond);
  });

  test('changing the count loses no match and no clock', async () => {
    const { world, places, startShards } = await setUp();
    const { ann, ben } = world;
    const before = await startShards({ count: 2 });
    const boards = [];
    for (const place of places) boards.push(await benToMove(world, place));
    await before.stop();

    const after = [await startShards({ count: 3, ids: [0, 1] }), await startShards({ count: 3, ids: [2] })];
    for (const board of boards) {
      await ben.press(board, 'Scissors');
      await ann.press(board, 'Rock');
      expect(board.score).toBe('(2-0)');
    }
    await servedBy(world, ...after).wait(TURN);

    for (const place of places) expect(await ben.record(place)).toBe('0 wins, 1 loss');
  });

  test('two real processes share the shards, and a match outlives the one that is killed', async () => {
    const { world, places, startProcess } = await setUp({ now: Date.now });
    const { ann, ben, sandbox } = world;
    const [, second] = await Promise.all([startProcess('3', '0-1', '5'), startProcess('3', '2', '5')]);
    expect(sandbox.connectedShards().sort()).toEqual([0, 1, 2]);
    const orphan = await startDuel(ann, ben, { points: 2 }, places[2]);
    await winRound(orphan, ann, ben);
    await ann.press(orphan, 'Paper');

    await second.stop('SIGKILL');
    const later = await benToMove(world, places[1]);
    await vi.waitUntil(() => later.text.includes('ran out of time'), PATIENCE);
    await startProcess('3', '2', '5');
    await ben.press(orphan, 'Rock');

    expect(orphan.score).toBe('(2-0)');
    expect(await ann.record(places[2])).toBe('1 win, 0 losses');
  });
}
