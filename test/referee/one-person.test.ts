// What one person can do to everyone else is bounded.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/base/time.js';
import { userIndex } from '../../src/referee/documents/indexes.js';
import { sqlitePath } from '../../src/store/open.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';

const forget = async (person) => person.press(await person.run('forget'), 'Confirm');

describe.each([
  { rateLimit: 1000, isOn: true },
  { rateLimit: 0, isOn: false },
])('with a rate limit of $rateLimit, the bound is on: $isOn', ({ rateLimit, isOn }) => {
  test('on a sixth challenge after five that were withdrawn, declined or left to lapse', async () => {
    const { ann, ben, cat, wait, now, latest } = await startWorld({ rateLimit, turnSeconds: 60 });
    const challenge = ({ user }) => ann.run('challenge', { opponent: user });
    const liftsAt = now() + 10 * MINUTE;
    for (let count = 0; count < 3; count++) await challenge(ben).then(() => ann.press(latest(), 'Withdraw'));
    await challenge(ben).then(() => ben.press(latest(), 'Decline'));
    await challenge(ben);
    await wait(MINUTE);
    await forget(ann);

    const sixth = await challenge(cat);
    expect(sixth.private).toBe(isOn);
    expect(cat.pings()).toHaveLength(isOn ? 0 : 1);
    if (!isOn) return;
    expect(Math.abs(Number(/<t:(\d+)/.exec(sixth.text)[1]) * 1000 - liftsAt)).toBeLessThan(MINUTE / 2);
    expect((await ben.run('open')).private).toBe(false);
    await wait(9.5 * MINUTE);
    expect((await challenge(cat)).pinged).toEqual([cat.id]);
  });

  test('on a fourth score, leaderboard or board in a minute in one channel', async () => {
    const { ann, ben, sandbox, skip } = await startWorld({ rateLimit });
    await startDuel(ann, ben);
    const names = ['score', 'leaderboard', 'board'];
    for (const name of names) expect((await ann.run(name)).private).toBe(false);
    for (const name of names) expect((await ann.run(name)).private).toBe(isOn);

    expect((await ben.run('score')).private).toBe(false);
    expect((await ann.run('score', {}, sandbox.addPlace())).private).toBe(false);
    skip(MINUTE);
    expect((await ann.run('score')).private).toBe(false);
  });
});

test('challenges that are played do not count toward the bound', async () => {
  const { ann, ben } = await startWorld({ rateLimit: 1000 });
  for (let count = 0; count < 6; count++) await beat(ann, ben);
  expect(await ann.record()).toBe('6 wins, 0 losses');
});

test('an erasure does not lift the limit on pinging someone', async () => {
  const { ann, ben, wait } = await startWorld();
  for (let loop = 0; loop < 3; loop++) {
    await ann.run('challenge', { opponent: ben.user });
    await forget(ann);
  }
  expect(ben.pings()).toHaveLength(1);
  await wait(10 * MINUTE);
  await ann.run('challenge', { opponent: ben.user });
  expect(ben.pings()).toHaveLength(2);
});

test('an onlooker’s board is private, and leaves the players theirs', async () => {
  const { ann, ben, cat, mod, latest } = await startWorld();
  const lobby = await ann.run('tournament', { points: 2 });
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  const board = latest();

  expect(await mod.run('board')).toMatchObject({ private: true, text: expect.stringContaining('watching') });
  await winRound(board, ben, cat);
  expect(latest()).toMatchObject({ id: board.id, score: '(1-0)' });
});

test('games past a person’s thirtieth in ten minutes are kept for minutes, and the others for a day', async () => {
  const { ann, store, wait } = await startWorld();
  const stored = async () => (await store.members(userIndex(ann.id), { prefix: 'game/', limit: 100 })).length;
  for (let loop = 0; loop < 35; loop++) {
    await ann.run('open');
    await ann.run('forfeit');
  }
  expect(await stored()).toBe(35);
  await wait(15 * MINUTE);
  expect(await stored()).toBe(30);
  await wait(DAY);
  expect(await stored()).toBe(0);
});

test('an erased user’s id and name are in none of SQLite’s files', async () => {
  const { ann, ben, cat, addPerson, latest, databaseUrl } = await startWorld({ rateLimit: 1000 });
  const zed = addPerson('Zedekiah');
  const traces = () =>
    ['', '-wal']
      .map((suffix) => sqlitePath(databaseUrl) + suffix)
      .filter(existsSync)
      .flatMap((file) => [zed.id, 'Zedekiah'].filter((trace) => readFileSync(file).includes(trace)));
  await zed.press(await zed.run('start', { points: 1, difficulty: 'hard' }), 'Paper');
  await beat(zed, ann);
  await ben.press(await zed.run('challenge', { opponent: ben.user }), 'Decline');
  await cat.run('challenge', { opponent: zed.user });
  const lobby = await zed.run('tournament', { points: 1 });
  for (const player of [ann, ben]) await player.press(lobby, 'Join');
  await zed.press(lobby, 'Start');
  expect(latest().text).toContain('Zedekiah');
  expect(traces()).toContain(zed.id);

  await forget(zed);
  expect(traces()).toEqual([]);
});
