import { once } from 'node:events';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { startWorld } from '../../support/world.js';
import { startRelay } from './relay.js';
import {
  benToMove,
  expectFullTurn,
  launchBot,
  OUTAGE,
  PATIENCE,
  servedBy,
  sleepMachine,
  TURN,
} from './setup.js';

/** How often discord.js sends a call that gets a 5xx. */
const TRIES = 4;

/** A world whose bot the test holds. `connect` gives it other options. */
async function heldWorld(options = {}, connect = async (_sandbox) => ({})) {
  const world = await startWorld(options);
  const board = await benToMove(world);
  await world.stopBot();
  const network = await connect(world.sandbox);
  const bot = await launchBot(world, { apiUrl: network.apiUrl ?? world.sandbox.apiUrl }).started;
  return { world: servedBy(world, bot), bot, board, network };
}

/** Gives a function that waits until the bot has seen its store take a write again. */
function watchStore(store) {
  const ping = vi.spyOn(store, 'ping');
  return () =>
    vi.waitUntil(() => ping.mock.settledResults.some(({ type }) => type === 'fulfilled'), PATIENCE);
}

function mending() {
  const controller = new AbortController();
  return { mend: () => controller.abort(), mended: once(controller.signal, 'abort') };
}

/** Has Discord call some answers late, and waits until the bot has heard. */
async function failAnswers(world, count) {
  const { sandbox, cat, channel, logs } = world;
  const expected = logs.length + count;
  sandbox.fault({ on: 'callback', status: 404, code: 10062, times: count });
  for (let sent = 0; sent < count; sent++) sandbox.command(cat.user, channel, 'rps rules');
  await vi.waitUntil(() => logs.length === expected, PATIENCE);
}

describe('everyone gets a full turn, and then the clock runs out', () => {
  test('after a start', async () => {
    const world = await startWorld();
    const board = await benToMove(world);

    await world.stopBot();
    world.skip(OUTAGE);
    await world.startBot();

    await expectFullTurn(world, board);
  });

  test('after a dropped gateway', async () => {
    const { world, bot, board } = await heldWorld();
    const admit = world.sandbox.refuseGateway();
    world.sandbox.dropGateway();
    await vi.waitUntil(() => !bot.connected(), PATIENCE);

    await world.wait(OUTAGE);
    admit();
    await vi.waitUntil(bot.connected, PATIENCE);

    await expectFullTurn(world, board);
  });

  test('after a connection that looked open and carried nothing, while new ones worked', async () => {
    const { world, bot, board, network } = await heldWorld({}, startRelay);
    network.silent = true;

    await world.wait(TURN);
    expect(bot.connected()).toBe(false);
    await world.wait(OUTAGE - TURN);
    network.silent = false;
    await world.cat.run('rules');

    await expectFullTurn(world, board);
  });

  test('after Discord took no answers', async () => {
    const { world, board } = await heldWorld({ allowViolations: true });
    const { sandbox } = world;
    const probes = () => sandbox.requests.filter(({ kind }) => kind === 'gateway').length;
    const before = probes();
    const { mend, mended } = mending();
    sandbox.fault({ on: 'callback', status: 503, times: 2 * TRIES });
    sandbox.fault({ on: 'gateway', status: 503, times: TRIES });
    sandbox.fault({ on: 'gateway', until: mended });
    sandbox.command(world.ben.user, world.channel, 'rps rules');
    await vi.waitUntil(() => probes() > before + TRIES, PATIENCE);

    await world.wait(OUTAGE);
    mend();
    await world.cat.run('rules');

    await expectFullTurn(world, board);
  });

  test('after answers that came too late, as those of an overloaded bot do', async () => {
    const world = await startWorld();
    const board = await benToMove(world);
    world.skip(TURN / 2);

    await failAnswers(world, 4);

    await expectFullTurn(world, board);
  });

  test('after a store that could not be read', async () => {
    let away = false;
    const { mend, mended } = mending();
    const world = await startWorld({
      wrapBackend: (backend) => ({
        ...backend,
        range: (...query) => (away ? Promise.reject(new Error('away')) : backend.range(...query)),
        ping: () => mended.then(backend.ping),
      }),
    });
    const board = await benToMove(world);
    const storeIsBack = watchStore(world.store);

    away = true;
    await world.wait(OUTAGE);
    away = false;
    mend();
    await storeIsBack();

    await expectFullTurn(world, board);
    expect(world.logs.map(({ msg }) => msg)).toEqual([]);
  });

  test('after a locked SQLite file, which could still be read', async () => {
    const world = await startWorld({ sandbox: { answerWithinMs: 20_000 } });
    const board = await benToMove(world);
    const storeIsBack = watchStore(world.store);
    const rival = new DatabaseSync(world.backend.location);
    onTestFinished(() => rival.close());

    rival.exec('BEGIN IMMEDIATE');
    expect((await world.ben.press(board, 'Paper')).text).toContain('nothing was changed');
    await world.wait(OUTAGE);
    rival.exec('ROLLBACK');
    await storeIsBack();

    await expectFullTurn(world, board);
  });

  test('after the machine slept', async () => {
    const world = await startWorld();
    const board = await benToMove(world);

    sleepMachine(OUTAGE);
    await world.wait(0);

    await expectFullTurn(world, board);
  });

  test('after an invalid session, which takes one new login', async () => {
    const { world, bot, board } = await heldWorld();
    const { sandbox } = world;
    const logins = sandbox.identifies.length;
    // Past the five seconds that discord.js keeps between logins.
    sleepMachine(10 * SECOND);
    await world.wait(0);
    world.skip(TURN / 2);

    // The sandbox forgets a session that timed out, and discord.js tries to resume it all the same.
    sandbox.dropGateway(4009);
    await once(sandbox.events, 'connect');
    await vi.waitUntil(bot.connected, PATIENCE);

    await expectFullTurn(world, board);
    expect(sandbox.identifies).toHaveLength(logins + 1);
    expect(sandbox.connectedShards()).toEqual([0]);
  });
});

test('an answer that fails now and then stops no clock', async () => {
  const world = await startWorld();
  const board = await benToMove(world);
  world.skip(TURN / 2);

  for (let round = 0; round < 4; round++) {
    await failAnswers(world, 1);
    await Promise.all([1, 2, 3, 4].map(() => world.cat.run('rules')));
  }
  await world.wait(TURN / 2);

  expect(board.text).toContain('ran out of time');
});

test('a move that comes after the old deadline, in the turn that an outage gave, counts', async () => {
  const world = await startWorld();
  const board = await benToMove(world);
  await world.stopBot();
  world.skip(OUTAGE);
  await world.startBot();

  await world.ben.press(board, 'Paper');

  expect(board.score).toBe('(1-1)');
});
