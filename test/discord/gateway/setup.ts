import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { startBot } from '../../../src/standalone.js';
import { startDuel, winRound } from '../../support/world.js';

export const TURN = 300 * SECOND;
/** Past the deadline, yet with a further turn inside the 15 minutes in which a board can be edited. */
export const OUTAGE = 1.5 * TURN;
export const PATIENCE = { timeout: 20_000, interval: 10 };

/** Starts a bot that the test holds itself, with any of `startBot`'s options. */
export function launchBot({ sandbox, store, now }, options = {}) {
  const logs: string[] = [];
  const log = pino({ level: 'debug' }, { write: (line) => void logs.push(JSON.parse(line).msg) });
  const stopping = new AbortController();
  const { token, apiUrl } = sandbox;
  const settings = { token, apiUrl, turnSeconds: TURN / SECOND, testing: true, rateLimit: 0 };
  const started = startBot({ ...settings, store, log, now, signal: stopping.signal, ...options });
  const stop = () => {
    stopping.abort();
    return started.then(
      (bot) => bot.stop(),
      () => {},
    );
  };
  onTestFinished(stop);
  const logged = (words) => vi.waitUntil(() => logs.some((line) => line.includes(words)), PATIENCE);
  return { started, stop, logs, logged };
}

/** The world, with its time served by `bots` in place of its own. */
export function servedBy(world, ...bots) {
  async function wait(milliseconds) {
    world.skip(milliseconds);
    for (const bot of bots) await bot.sweep().then(bot.idle);
  }
  return { ...world, wait };
}

/** A duel at 1-0 in which Ann has moved, so that a time-out is Ben's loss. */
export async function benToMove({ ann, ben }, place?) {
  const board = await startDuel(ann, ben, { points: 3 }, place);
  await winRound(board, ann, ben);
  await ann.press(board, 'Rock');
  return board;
}

/** From now Ben has a whole turn, and no more. The margin is for the real time that a test takes. */
export async function expectFullTurn(world, board) {
  await world.wait(TURN - 30 * SECOND);
  expect(board.text).toContain(`Waiting for ${world.ben.mention}`);
  await world.wait(30 * SECOND);
  expect(board.text).toContain(`${world.ben.mention} ran out of time.`);
}

/** Moves the system's clock on without running a timer, as a machine finds it after sleeping. */
export function sleepMachine(milliseconds) {
  const before = Date.now;
  Date.now = () => before() + milliseconds;
  onTestFinished(() => {
    Date.now = before;
  });
}
