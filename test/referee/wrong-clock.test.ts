import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { TURN } from '../discord/gateway/setup.js';
import { startDuel, startWorld } from '../support/world.js';

test.each([90, -90])(
  'with the host’s clock %i s out, a typed move counts in a stage that a time-out opened',
  async (seconds) => {
    const { ann, ben, cat, wait, skip, latest, now } = await startWorld({ clockError: seconds * SECOND });
    const lobby = await ann.run('tournament', { points: 1 });
    for (const player of [ben, cat]) await player.press(lobby, 'Join');
    await ann.press(lobby, 'Start');
    await ben.press(latest(), 'Rock');
    await wait(MINUTE);

    const final = latest();
    const countdown = Number(/<t:(\d+):R>/.exec(final.text)[1]) * SECOND;
    expect(Math.abs(countdown - (now() - seconds * SECOND + MINUTE))).toBeLessThan(20 * SECOND);
    skip(2 * SECOND);
    await ann.run('throw', { move: 'paper' });
    await ben.run('throw', { move: 'rock' });
    expect(final.text).toContain(`${ann.mention} wins the tournament`);
  },
);

// Once its clock is set back the bot keeps time by itself, so these tests move its steady clock too.
function letTimePass(milliseconds) {
  const before = performance.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => before() + milliseconds);
  onTestFinished(() => spy.mockRestore());
}

test('with the host’s clock set back an hour, typed moves count and time still runs out', async () => {
  const { ann, ben, setClockBack, wait } = await startWorld();
  const board = await startDuel(ann, ben);
  setClockBack(HOUR);
  await ann.run('throw', { move: 'paper' });
  await ben.run('throw', { move: 'rock' });
  await ann.press(board, 'Rock');
  expect(board.text).toContain(`Waiting for ${ben.mention}`);

  letTimePass(TURN);
  await wait(TURN);
  expect(board.text).toContain(`${ben.mention} ran out of time.`);
});

test('with the host’s clock set back an hour, the rate limit still lifts', async () => {
  const { ann, setClockBack, skip } = await startWorld({ rateLimit: 1 });
  await ann.run('rules');
  setClockBack(HOUR);
  expect((await ann.run('rules')).text).toContain('too fast');

  letTimePass(MINUTE);
  skip(MINUTE);
  expect((await ann.run('rules')).text).toContain('Rock crushes scissors');
});
