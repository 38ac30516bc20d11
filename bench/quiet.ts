// What a bot costs while hardly anybody plays. These parts are mostly waiting.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@redis/client';
import { MINUTE, SECOND } from '../src/base/time.js';
import { type Sandbox, startSandbox } from '../src/sandbox/sandbox.js';
import { freePort, startRedis } from '../test/support/redis.js';
import { figure, median, printRow, printTarget, spread } from './figures.js';
import { boardAfter, playDuel } from './load.js';
import { seatCouple } from './people.js';
import { atEndOfPart, newDatabase, newSandbox, startBareBot, startBot } from './stage.js';

const PAUSES = [8 * SECOND, 20 * SECOND, MINUTE];
const IDLE_MINUTES = 2;
/** What an idle Node process keeps differs by 10 MB from one start to the next. */
const MEMORY_TRIALS = 9;

export async function benchConnections(): Promise<void> {
  console.log('Commands 8, 20 and 60 seconds apart');
  const [patient, impatient] = [await newSandbox(), await startSandbox({ idleTimeoutMs: 5 * SECOND })];
  atEndOfPart(impatient.stop);
  const [kept, closed] = await Promise.all([sendWithPauses(patient), sendWithPauses(impatient)]);
  printTarget('new connections', figure(kept.opened), 'none', kept.opened === 0);
  printTarget('unanswered', figure(kept.unanswered), 'none', kept.unanswered === 0);
  console.log('  If Discord closes a connection after 5 idle seconds');
  printRow('  new connections', figure(closed.opened));
  printTarget('  unanswered', figure(closed.unanswered), 'none', closed.unanswered === 0);
}

async function sendWithPauses(sandbox: Sandbox): Promise<{ opened: number; unanswered: number }> {
  await startBot(sandbox, newDatabase());
  const { place, users } = seatCouple(sandbox, 0);
  const send = () => sandbox.command(users[0], place, 'rps rules');
  await boardAfter(send());
  const before = sandbox.connections.accepted;
  let unanswered = 0;
  for (const pause of PAUSES) {
    await sleep(pause);
    if ((await send().answer).failure) unanswered++;
  }
  return { opened: sandbox.connections.accepted - before, unanswered };
}

export async function benchIdleMemory(): Promise<void> {
  console.log('Resident memory after a duel and a score picture, child processes included');
  const trials = await Promise.all(
    Array.from({ length: MEMORY_TRIALS }, (_, nth) => sleep(nth * 7 * SECOND).then(measureIdleMemory)),
  );
  const of = (name: keyof IdleMemory) => trials.map((trial) => trial[name]);

  printRow(`median of ${MEMORY_TRIALS} trials`);
  printRow('the score was answered in, ms', spread(of('answerMs')));
  printRow('before the picture, MB', spread(of('before')));
  printRow('5 seconds after it', spread(of('soon')));
  printRow('a minute after it', spread(of('after')));
  printRow('a bare discord.js bot by then', spread(of('bare')));
  const ratios = trials.map(({ after, bare }) => after / bare);
  printTarget("memory over the bare bot's", spread(ratios, 2), '1.3 at most', median(ratios) <= 1.3);
}

type IdleMemory = Record<'answerMs' | 'before' | 'soon' | 'after' | 'bare', number>;

async function measureIdleMemory(): Promise<IdleMemory> {
  const bot = await startBot(await newSandbox(), newDatabase());
  const couple = seatCouple(bot.sandbox, 0);
  const bareBot = await startBareBot(await newSandbox(), await playDuel(bot.sandbox, couple));
  await playDuel(bareBot.sandbox, seatCouple(bareBot.sandbox, 0));
  const measure = async () => (await bot.usage()).megabytes + childrenMegabytes(bot.pid);

  const before = await measure();
  const answerMs: number[] = [];
  const score = await boardAfter(bot.sandbox.command(couple.users[0], couple.place, 'rps score'), answerMs);
  await sleep(5 * SECOND);
  assert(
    JSON.stringify(bot.sandbox.message(score.id).components).includes('.png'),
    'The score has no picture.',
  );
  const soon = await measure();
  await sleep(MINUTE - 5 * SECOND);
  const [after, bare] = [await measure(), (await bareBot.usage()).megabytes];
  return { answerMs: answerMs[0] ?? NaN, before, soon, after, bare };
}

/** Windows has no `ps`. */
function childrenMegabytes(pid: number | undefined): number {
  const lines = execFileSync('ps', ['-A', '-o', 'ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const rows = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const children = rows.filter(([parent]) => parent === pid);
  return children.reduce((sum, [, kibibytes = 0]) => sum + (kibibytes * 1024) / 1e6, 0);
}

export async function benchIdleRedis(): Promise<void> {
  console.log(`Redis commands in ${IDLE_MINUTES} idle minutes, with /healthz asked every second`);
  const redis = await startRedis();
  atEndOfPart(redis.stop);
  const port = await freePort();
  const { sandbox } = await startBot(await newSandbox(), redis.url, { RPS_HTTP_PORT: String(port) });
  await playDuel(sandbox, seatCouple(sandbox, 0));
  await sleep(SECOND);

  // MONITOR shows the commands inside scripts too.
  const monitor = await createClient({ url: redis.url }).connect();
  atEndOfPart(() => monitor.destroy());
  const names: string[] = [];
  await monitor.monitor((line) => names.push(/"(\w+)"/.exec(line)?.[1] ?? line));
  for (const end = Date.now() + IDLE_MINUTES * MINUTE; Date.now() < end; await sleep(SECOND)) {
    assert.equal(await (await fetch(`http://127.0.0.1:${port}/healthz`)).text(), 'ok\n');
  }

  for (const name of new Set(names)) printRow(name, figure(names.filter((one) => one === name).length));
  const perMinute = names.length / IDLE_MINUTES;
  printTarget('commands a minute', figure(perMinute, 1), '4 at most', perMinute <= 4);
}
