import { DefaultRestOptions } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { CHECKS, expectEveryGameEnded } from './checks.js';
import { EVERY_STEP, pass, takeStep } from './steps.js';
import { KINDS, kindName } from './stored.js';
import { startWalk } from './walk.js';

const SEEDS = (process.env.WALK_SEEDS ?? '1,2,3,4,5,6,7,8').split(',').map(Number);
const STEPS = Number(process.env.WALK_STEPS ?? 150);
/** A round that cannot be shown is given up after a day, a bracket has three stages, and a slow duel has 14 days. */
const UNTIL_ALL_IS_OVER = [MINUTE, 5 * MINUTE, HOUR, ...Array(8).fill(2 * DAY)];

const EVERYTHING = [
  ...EVERY_STEP,
  ...KINDS.map((kind) => `${kind} played to its end`),
  ...KINDS.filter((kind) => kind !== 'open challenge').map((kind) => `hidden move in ${kind}`),
  ...['solo', 'duel', 'tournament', 'arena'].map((kind) => `result in ${kind}`),
  'group',
  ...['duel', 'tournament', 'group', 'arena'].map((kind) => `unseen round in ${kind}`),
  'claim that comes too soon',
  'lone slow duel',
  'lone stake',
  'loss on time',
  'idle in a group',
  'idle in a tournament',
  'ping with a link',
  'ping with buttons',
  'announced ending',
  'question about a typed command',
];

/** Gives the sorts of thing that happened on the way. */
async function walkFrom(seed: number) {
  const walk = await startWalk(seed);
  const checks = CHECKS.map((check) => check(walk));
  const startedAs = new Map<string, string>();

  async function checked(step: () => Promise<void>) {
    walk.beginStep();
    await step();
    for (const check of checks) await check(walk.step);
    for (const game of walk.games) {
      if (!startedAs.has(game.id)) startedAs.set(game.id, kindName(game));
      if (game.phase === 'over') walk.reached.add(`${startedAs.get(game.id)} played to its end`);
    }
  }

  try {
    for (let step = 0; step < STEPS; step++) await checked(() => takeStep(walk));
    walk.log.push('everyone leaves');
    for (const pause of UNTIL_ALL_IS_OVER) await checked(() => pass(walk, pause).then(walk.settle));
    await expectEveryGameEnded(walk);
  } catch (error) {
    error.message += `\n\nWALK_SEEDS=${seed} WALK_STEPS=${STEPS} took these steps:\n${walk.log.join('\n')}`;
    throw error;
  }
  return [...walk.reached];
}

test('a random walk through every kind of game breaks no promise', {
  timeout: MINUTE + (SEEDS.length * STEPS * SECOND) / 5,
}, async () => {
  // Only the walk moves the clock, so a seed takes the same steps on a fast machine and a slow one.
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  // On a clock that stands still, discord.js would wait for ever once it had made a second's 50 calls.
  const callsASecond = vi.spyOn(DefaultRestOptions, 'globalRequestsPerSecond', 'get');
  callsASecond.mockReturnValue(Infinity);
  onTestFinished(() => callsASecond.mockRestore());
  // The walks run side by side, because the bot spends much of each in real pauses.
  const walks = await Promise.allSettled(SEEDS.map(walkFrom));
  const failures = walks.flatMap((walk) => (walk.status === 'rejected' ? [walk.reason] : []));
  if (failures.length > 0) throw new AggregateError(failures);
  const reached = walks.flatMap((walk) => (walk.status === 'fulfilled' ? walk.value : []));
  // Other seeds need not reach everything, and one that is run again to see its failure seldom will.
  if (process.env.WALK_SEEDS) return;
  expect(
    EVERYTHING.filter((thing) => !reached.includes(thing)),
    'The walks never got to these',
  ).toEqual([]);
});
