import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';

test('each recorded match is announced once, winner first, however it ended', async () => {
  const { ann, ben, wait, events, channel } = await startWorld();
  await ann.press(await ann.run('start', { points: 1 }), 'Scissors');
  const played = await beat(ben, ann);
  await ann.press(played, 'Rematch');
  await ann.run('forfeit');
  // Until then, her next challenge would come with a private notice that it did not ping.
  await wait(10 * MINUTE);
  await winRound(await startDuel(ann, ben), ann, ben);
  await ann.run('forfeit');
  const slow = await startDuel(ann, ben);
  await winRound(slow, ann, ben);
  await ann.press(slow, 'Rock');
  await wait(5 * MINUTE);

  const place = { id: expect.any(String), guildId: channel.guildId, channelId: channel.id };
  const duel = { ...place, kind: 'duel', rated: true };
  const results = events.filter(([event]) => event === 'result').map(([, result]) => result);
  expect(results).toEqual([
    {
      ...place,
      kind: 'solo',
      winnerId: null,
      loserId: ann.id,
      score: [1, 0],
      ending: 'points',
      rated: false,
    },
    { ...duel, winnerId: ben.id, loserId: ann.id, score: [1, 0], ending: 'points' },
    { ...duel, winnerId: ben.id, loserId: ann.id, score: [0, 1], ending: 'forfeit' },
    { ...duel, winnerId: ann.id, loserId: ben.id, score: [1, 0], ending: 'timeout' },
  ]);
});

test('every bout of a tournament has a result of its own', async () => {
  const { ann, ben, cat, latest, events } = await startWorld();
  const lobby = await ann.run('tournament', { points: 1 });
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  await winRound(latest(), ben, cat);
  await winRound(latest(), ann, ben);
  const results = events.filter(([event]) => event === 'result').map(([, result]) => result);
  expect(results).toMatchObject([
    { kind: 'tournament', winnerId: ben.id },
    { kind: 'tournament', winnerId: ann.id },
  ]);
  expect(results[0].id).not.toBe(results[1].id);
});

test('the ladder names two people after their very first match', async () => {
  const { ann, ben, cat } = await startWorld();
  await beat(ann, ben);
  expect((await cat.run('leaderboard')).text).toMatch(/Ann.*\n.*Ben/);
});
