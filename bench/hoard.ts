// One person's documents must not slow everyone else. The bot runs in this process, so that its event loop can be watched.
import assert from 'node:assert/strict';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { DAY, MINUTE } from '../src/base/time.js';
import { erasures } from '../src/referee/documents/erasure.js';
import { games } from '../src/referee/documents/game.js';
import { userIndex } from '../src/referee/documents/indexes.js';
import { Permission } from '../src/sandbox/constants.js';
import type { OptionValues } from '../src/sandbox/invocation.js';
import { type Message, textOf } from '../src/sandbox/message.js';
import { startBot } from '../src/standalone.js';
import { openStore } from '../src/store/open.js';
import type { Store } from '../src/store/types.js';
import { figure, printTarget } from './figures.js';
import { atEndOfPart, newDatabase, newSandbox } from './stage.js';

const DOCUMENTS = Number(process.env.HOARD_DOCUMENTS ?? 1_000_000);
const LONGEST_HOLD_MS = 100;
const BATCH = 10_000;

export async function benchHoard(): Promise<void> {
  console.log(`${figure(DOCUMENTS)} games of one user: the longest hold on the event loop`);
  const [sandbox, database] = [await newSandbox(), newDatabase()];
  const store = await openStore(database);
  atEndOfPart(() => store.close());
  let skipped = 0;
  const { token, apiUrl } = sandbox;
  const start = () =>
    startBot({
      token,
      apiUrl,
      store,
      log: pino({ level: 'warn' }),
      turnSeconds: 840,
      rateLimit: 0,
      now: () => Date.now() + skipped,
    });
  const user = sandbox.addUser({ name: 'Hoarder', permissions: Permission.manageServer });
  const place = sandbox.addPlace();
  const stored = () => store.count(userIndex(user.id));

  async function run(name: string, options?: OptionValues): Promise<Message> {
    const { message } = await sandbox.command(user, place, name, options).answer;
    assert(message, `/${name} got no answer.`);
    return message;
  }
  async function confirm(name: string, options?: OptionValues): Promise<string> {
    const press = sandbox.press(user, await run(name, options), 'Confirm');
    assert(!(await press.answer).failure, `/${name} could not be confirmed.`);
    await bot.idle();
    const answer = press.original();
    return answer ? textOf(answer) : '';
  }
  /** Counting the user's documents would itself hold the loop, so this looks for the first alone. */
  async function untilGone(prefix: string): Promise<void> {
    while ((await store.members(userIndex(user.id), { prefix, limit: 1 })).length > 0) await sleep(100);
  }

  let bot = await start();
  atEndOfPart(() => bot.stop());
  const model = await run('rps open');
  await run('rps forfeit');
  await bot.stop();
  // Half expire a day from now, and the rest stay for the erasure. An id's first digit tells which.
  const half = Math.ceil(DOCUMENTS / 2);
  await copyGame(store, model.origin?.id ?? '', { firstId: 8e14, count: half, endedAt: Date.now() });
  await copyGame(store, model.origin?.id ?? '', { firstId: 9e14, count: half, endedAt: Date.now() + DAY });
  assert((await stored()) > DOCUMENTS);
  bot = await start();
  await run('rps start', { points: 3 });

  await measure('score', async () => assert.match(textOf(await run('rps score')), /0 wins/));
  await measure('board', async () => assert.match(textOf(await run('rps board')), /Round 1/));
  await measure('reset player', async () =>
    assert.match(await confirm('rps-admin reset', { player: user }), /cleared/),
  );
  await measure("another's erasure, resumed", async () => {
    const { id } = sandbox.addUser({ name: 'Leaver' });
    await store.update(id, async (transaction) => {
      await transaction.discard(erasures, id);
      transaction.put(erasures, id, { resumeAt: Date.now() });
    });
    await bot.sweep();
    assert.equal(await store.get(erasures, id), undefined);
  });
  await measure('expiry of half', async () => {
    skipped = DAY + MINUTE;
    await bot.sweep();
    await untilGone('game/8');
  });
  await measure('forget, of the rest', async () => {
    assert.match(await confirm('rps forget'), /erased|finish by itself/);
    await untilGone('');
    await bot.sweep();
  });
  assert.equal(await stored(), 0);
}

async function measure(label: string, work: () => Promise<void>): Promise<void> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  // A hold is measured between two ticks, so one must come before the work and one after it.
  await sleep(10);
  const startedAt = performance.now();
  await work();
  const seconds = (performance.now() - startedAt) / 1000;
  await sleep(10);
  delays.disable();
  const longest = delays.max / 1e6;
  const measured = `${figure(longest)} ms, in ${figure(seconds, 1)} s`;
  printTarget(label, measured, `under ${LONGEST_HOLD_MS} ms`, longest < LONGEST_HOLD_MS);
}

async function copyGame(
  store: Store,
  gameId: string,
  { firstId, count, endedAt }: { firstId: number; count: number; endedAt: number },
): Promise<void> {
  const game = await store.get(games, gameId);
  assert(game?.endedAt, 'There is no finished game to copy.');
  for (let done = 0; done < count; done += BATCH) {
    const ids = Array.from({ length: Math.min(BATCH, count - done) }, (_, step) =>
      String(firstId + done + step),
    );
    await store.update('seed', async (transaction) => {
      await Promise.all(ids.map((id) => transaction.get(games, id)));
      for (const id of ids) transaction.put(games, id, { ...game, id, endedAt });
    });
  }
}
