import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { StoreError } from '../../src/store/errors.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { everythingStored } from './setup.js';

/** Gives Ann every kind of thing that is stored, and leaves her in a duel that she leads. */
async function liveALife(world) {
  const { ann, ben, cat, sandbox } = world;
  await beat(ann, ben, sandbox.addPlace({ guildId: sandbox.addServer() }));
  await beat(ben, ann, sandbox.addPlace({ kind: 'dm' }));
  await ann.press(await ann.run('start', { points: 9, difficulty: 'hard' }), 'Rock');

  const lobby = await ann.run('tournament', { points: 1 });
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  await winRound(world.latest(), ben, cat);
  await winRound(world.latest(), ann, ben);

  await cat.run('challenge', { opponent: ann.user });
  const duel = await startDuel(ann, ben);
  await winRound(duel, ann, ben);
  return duel;
}

test('after Confirm the user is nowhere in the store, and others keep their totals', async () => {
  const world = await startWorld({ testing: false });
  const { ann, ben, cat } = world;
  const duel = await liveALife(world);
  const question = await ann.run('forget');
  expect(question.private).toBe(true);
  expect(await everythingStored(world)).toContain(ann.id);

  await ann.press(question, 'Confirm');
  expect(question).toMatchObject({ buttons: [], text: expect.stringContaining('is erased') });
  expect(await everythingStored(world)).not.toContain(ann.id);
  expect(duel.text).toContain(`${ann.mention} forfeited`);
  expect(await ben.record()).toBe('2 wins, 1 loss');
  expect((await ben.run('leaderboard')).text).not.toContain(ann.id);
  for (const player of [ann, ben, cat]) expect((await player.run('open')).private).toBe(false);
});

test('a running bracket shows a placeholder, and goes on', async () => {
  const { ann, ben, cat, latest } = await startWorld();
  const lobby = await ben.run('tournament', { points: 1 });
  for (const player of [ann, cat]) await player.press(lobby, 'Join');
  await ben.press(lobby, 'Start');

  await ann.press(await ann.run('forget'), 'Confirm');
  const final = latest();
  expect(final.text).toContain('Former player');
  expect(final.text).not.toContain(ann.id);
  await winRound(final, cat, ben);
  expect(final.text).toContain(`${cat.mention} wins the tournament`);
});

test.each([1, 3, 6])('an erasure that is cut off after %i commits finishes by itself', async (commits) => {
  let allowed = Infinity;
  const wrapBackend = (backend) => ({
    ...backend,
    commit: (commit) =>
      allowed-- > 0 ? backend.commit(commit) : Promise.reject(new StoreError('disk full')),
  });
  const world = await startWorld({ testing: false, wrapBackend });
  await liveALife(world);
  const question = await world.ann.run('forget');
  allowed = commits;
  expect((await world.ann.press(question, 'Confirm')).text).toContain('will finish by itself');

  await world.stopBot();
  allowed = Infinity;
  await world.startBot();
  await world.wait(MINUTE);
  expect(await everythingStored(world)).not.toContain(world.ann.id);
  expect(await world.ben.record()).toBe('2 wins, 1 loss');
});

test.each(['an entrant', 'no entrant'])(
  'the lobby of an erased host who was %s passes to the first entrant',
  async (role) => {
    const world = await startWorld();
    const { ann, ben, cat } = world;
    const lobby = await ann.run('tournament');
    for (const player of [ben, cat, world.addPerson('Dan')]) await player.press(lobby, 'Join');
    if (role === 'no entrant') await ann.press(lobby, 'Leave');

    await ann.press(await ann.run('forget'), 'Confirm');

    expect(lobby.text).toMatch(/Hosted by Ben\n.*3 of 32.*\nBen, Cat, Dan\n/);
    expect(await everythingStored(world)).not.toMatch(new RegExp(`${ann.id}|"Ann"`));
    expect((await cat.press(lobby, 'Start')).text).toContain('Only the host');
    await ben.press(lobby, 'Start');
    expect(world.latest().text).toContain('Semi-finals');
  },
);

test('a lobby that an erasure has emptied passes to the next to join', async () => {
  const { ann, ben } = await startWorld();
  const lobby = await ann.run('tournament');
  await ann.press(await ann.run('forget'), 'Confirm');
  await ben.press(lobby, 'Join');
  expect(lobby.text).toContain('Hosted by Ben');
});
